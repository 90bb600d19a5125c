title: Decision trees 1. Reading trees, entropy and gain
problems: [read-a-tree, tree-to-formula, entropy-curve, several-classes, first-split, code-entropy]
