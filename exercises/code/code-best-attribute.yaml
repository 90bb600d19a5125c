title: The best attribute in Python
topics: [decision-trees, entropy, code]
difficulty: medium
data:
  two_classes: {Sky: [Sunny, Rainy, Cloudy], Wind: [Weak, Strong], Day: [Mon, Tue, Wed], Play: [Yes, No]}
  four_classes: {Drink: [Tea, Coffee, Juice, Milk], Time: [Early, Late], Place: [Home, Work, Train]}
text: |
  At each node, ID3 tests the attribute with the highest information gain. With $p_i$ the share of class $i$, and $S_v$
  the rows in which attribute $A$ has the value $v$:

  $$H(S) = -\sum_i p_i \log_2 p_i$$

  $$\text{Gain}(S, A) = H(S) - \sum_v \frac{|S_v|}{|S|} H(S_v)$$

  A table is a list of dicts with the same keys, and is never empty. The key `target` holds the label. Every other key
  is an attribute, and there is at least one. All values are strings, and there can be any number of classes.
parts:
  - id: best
    type: code
    ask: >
      Write `best_attribute(rows, target)`, which returns the name of the attribute with the highest gain.
      If several tie, even at a gain of 0, return any one of them.
    function: best_attribute(rows, target)
    answer: best_attributes(rows, target)[0]
    accept: response in best_attributes(rows, target)
    examples:
      - rows:
          - {Sky: Sunny, Wind: Weak, Play: Yes}
          - {Sky: Sunny, Wind: Strong, Play: No}
          - {Sky: Rainy, Wind: Weak, Play: Yes}
        target: Play
    cases:
      - name: two classes
        points: 2
        args:
          target: just('Play')
          rows: lists(sampled_from(all_examples(two_classes)), min_size=3, max_size=16)
      - name: other tables, with up to four classes
        args:
          target: just('Drink')
          rows: lists(sampled_from(all_examples(four_classes)), min_size=1, max_size=16)
    solution: |
      The entropy before the split is the same for every attribute, so the highest gain goes with the lowest weighted
      entropy after it. Leave the target out of the contest: it would always win.

      ```python
      from collections import Counter
      from math import log2

      def entropy(labels):
          shares = [count / len(labels) for count in Counter(labels).values()]
          return -sum(p * log2(p) for p in shares)

      def remainder(rows, attribute, target):
          branches = {}
          for row in rows:
              branches.setdefault(row[attribute], []).append(row[target])
          return sum(len(labels) / len(rows) * entropy(labels) for labels in branches.values())

      def best_attribute(rows, target):
          names = [name for name in rows[0] if name != target]
          return min(names, key=lambda name: remainder(rows, name, target))
      ```
