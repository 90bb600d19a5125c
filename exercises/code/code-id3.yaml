title: ID3 in Python
topics: [decision-trees, id3, code]
difficulty: hard
data:
  two_classes: {Sky: [Sunny, Rainy, Cloudy], Wind: [Weak, Strong], Day: [Mon, Tue, Wed], Play: [Yes, No]}
  four_classes: {Drink: [Tea, Coffee, Juice, Milk], Time: [Early, Late], Place: [Home, Work, Train]}
tables:
  # Gini impurity and the gain ratio would each put another attribute at the root.
  close_call: |
    Sky,Wind,Day,Play
    Cloudy,Strong,Mon,Yes
    Cloudy,Strong,Tue,No
    Rainy,Strong,Tue,Yes
    Rainy,Strong,Wed,Yes
    Rainy,Weak,Tue,No
    Sunny,Strong,Tue,Yes
    Sunny,Strong,Mon,Yes
    Rainy,Strong,Mon,Yes
text: |
  ID3 tests the attribute with the highest information gain, splits the rows by its values, and does the same in each
  branch with the attributes that are left.

  A table is a list of dicts with the same keys, and is never empty. The key `target` holds the label, and every other
  key is an attribute. All values are strings. A tree is either a label, or a dict `{attribute: {value: subtree}}`.

  - **One label.** If all rows have the same label, the tree is that label.
  - **Contradictory rows.** If the labels differ but the rows agree on every attribute that is left, or none is left,
    the tree is their most common label.
  - **No gain.** In every other case, split, even if the highest gain is 0.
  - **Ties.** Break a tie between attributes, or between most common labels, as you like.
  - **Empty branches.** If no row at a node has some value, leave that branch out, or give it the most common label of
    the rows at that node.
parts:
  - id: id3
    type: code
    ask: Write `id3(rows, target)`, which returns the tree.
    function: id3(rows, target)
    answer: id3(rows, target)
    accept: is_id3_tree(response, rows, target)
    examples:
      - rows:
          - {Sky: Sunny, Wind: Weak, Play: Yes}
          - {Sky: Sunny, Wind: Strong, Play: No}
          - {Sky: Rainy, Wind: Weak, Play: No}
          - {Sky: Cloudy, Wind: Strong, Play: Yes}
        target: Play
      - rows: [{Sky: Sunny, Play: Yes}, {Sky: Rainy, Play: Yes}]
        target: Play
    cases:
      - name: rows that a tree can fit
        points: 2.5
        count: 50
        args:
          target: just('Play')
          drawn: lists(sampled_from(all_examples(two_classes)), min_size=2, max_size=14)
          rows: just(labelled_by(id3(drawn, target), drawn, target))
      - name: a close call between attributes
        points: 0.5
        count: 3
        args:
          target: just('Play')
          rows: permutations(close_call)
      - name: no gain at the root
        points: 0.5
        count: 8
        args:
          target: just('Play')
          labels: permutations(['Yes', 'No'])
          square: "just(all_examples({'Sky': ['Sunny', 'Rainy'], 'Wind': ['Weak', 'Strong']}))"
          rows: permutations(with_column(square, target, labels + labels[::-1]))
      - name: contradictory rows
        points: 0.5
        count: 25
        args:
          target: just('Play')
          rows: "lists(sampled_from(all_examples({'Wind': ['Weak', 'Strong'], 'Play': ['Yes', 'No']})), min_size=3, max_size=9)"
        require: tree_error(id3(rows, target), rows, target) > 0
      - name: other tables, with up to four classes
        count: 40
        args:
          target: just('Drink')
          rows: lists(sampled_from(all_examples(four_classes)), min_size=1, max_size=14)
    solution: |
      Deal with the leaves first. An attribute on which all rows agree cannot split them, so keep only the others: that
      drops those already tested, and finds contradictory rows too. The highest gain goes with the lowest weighted
      entropy after the split. Then recurse on each branch's rows.

      ```python
      from collections import Counter
      from math import log2

      def entropy(labels):
          shares = [count / len(labels) for count in Counter(labels).values()]
          return -sum(p * log2(p) for p in shares)

      def split(rows, attribute):
          branches = {}
          for row in rows:
              branches.setdefault(row[attribute], []).append(row)
          return branches

      def remainder(rows, attribute, target):
          parts = split(rows, attribute).values()
          return sum(len(part) / len(rows) * entropy([row[target] for row in part]) for part in parts)

      def id3(rows, target):
          labels = Counter(row[target] for row in rows)
          names = [name for name in rows[0] if name != target and len(split(rows, name)) > 1]
          if len(labels) == 1 or not names:
              return labels.most_common(1)[0][0]
          best = min(names, key=lambda name: remainder(rows, name, target))
          return {best: {value: id3(part, target) for value, part in split(rows, best).items()}}
      ```
