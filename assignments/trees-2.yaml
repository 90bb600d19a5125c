title: Decision trees 2. ID3 and its bias
problems: [build-the-tree, formula-to-tree, best-threshold, smaller-tree, id3-and-version-space, inductive-bias, code-id3]
