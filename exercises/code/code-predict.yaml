title: Following a tree in Python
topics: [decision-trees, code]
difficulty: easy
data:
  shown: {Sky: {Sunny: Yes, Rainy: No, Cloudy: {Wind: {Weak: Yes, Strong: No}}}}
text: |
  In Python, a tree is either a label, which is a string, or a dict `{attribute: {value: subtree}}`. So this tree

  {{ shown | tree }}

  is written `{{ shown }}`.

  An example is a dict that gives a value for every attribute, such as `{'Sky': 'Cloudy', 'Wind': 'Weak'}`.
parts:
  - id: predict
    type: code
    ask: >
      Write `predict(tree, example)`, which returns the label of the leaf that the example reaches. If it comes to a
      test that has no branch for its value, return `None`. The whole tree may be a single leaf.
    function: predict(tree, example)
    answer: predict(tree, example)
    examples:
      - tree: &tree {Sky: {Sunny: Yes, Rainy: No, Cloudy: {Wind: {Weak: Yes, Strong: No}}}}
        example: {Sky: Cloudy, Wind: Strong}
      - tree: *tree
        example: {Sky: Foggy, Wind: Weak}
    mistakes:
      - id: first-test-only
        answer: tree if tree is string else tree[tree | first].get(example[tree | first])
        hint: You stopped after the first test. Keep following branches until you reach a leaf.
    cases:
      - name: trees with tests
        points: 2
        args:
          rows: &rows tables(classes=3, min_classes=2, target='Play', max_rows=16)
          tree: just(id3(rows, 'Play'))
          row: sampled_from(rows)
          example: &unlabelled just(dict(row | items | rejectattr(0, 'eq', 'Play')))
        require: tree_depth(tree) > 0
      - name: a single leaf
        points: 0.5
        count: 6
        args:
          tree: sampled_from(['Yes', 'No', 'Maybe'])
          example: "fixed_dictionaries({'Sky': sampled_from(['Sunny', 'Rainy'])})"
      - name: a value with no branch
        points: 0.5
        count: 25
        args:
          rows: *rows
          tree: just(id3(rows, 'Play'))
          changed: sampled_from(attributes(rows, 'Play'))
          row: sampled_from(with_column(rows, changed, ['Unknown'] * len(rows)))
          example: *unlabelled
        require: predict(tree, example) is none
    solution: |
      While the tree is a dict, its one key is the attribute to test. Step into the branch for the example's value.
      `get` gives `None` if there is no such branch, which ends the loop just as a label does.

      ```python
      def predict(tree, example):
          while isinstance(tree, dict):
              attribute = next(iter(tree))
              tree = tree[attribute].get(example[attribute])
          return tree
      ```
