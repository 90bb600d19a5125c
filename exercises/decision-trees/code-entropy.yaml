title: Entropy and gain in Python
topics: [decision-trees, entropy, code]
difficulty: medium
text: |
  These two functions are all the mathematics that ID3 needs. With $p_i$ the share of class $i$, and $S_v$ the rows
  in which the attribute has the value $v$:

  $$H(S) = -\sum_i p_i \log_2 p_i$$

  $$\text{Gain}(S, A) = H(S) - \sum_v \frac{|S_v|}{|S|} H(S_v)$$

  Work in bits. There can be any number of classes, and no list is ever empty.
parts:
  - id: entropy
    type: code
    ask: Write `entropy(labels)`, where `labels` is a list of strings.
    function: entropy(labels)
    answer: entropy(labels)
    examples:
      - labels: [Yes, Yes, Yes, No]
    cases:
      - name: two classes
        args:
          labels: label_lists(classes=2, min_classes=2)
      - name: one class
        points: 0.5
        count: 5
        args:
          labels: label_lists(classes=1)
      - name: more classes
        points: 0.5
        count: 40
        args:
          labels: label_lists(classes=6, min_classes=3)
    properties:
      - name: the order of the labels does not matter
        holds: close(f(labels), f(labels | reverse | list))
      - name: the names of the classes do not matter
        holds: close(f(labels), f(labels | map('lower') | map('reverse') | list))
    solution: |
      Count each class, turn the counts into shares, and add one term for each class.

      ```python
      from collections import Counter
      from math import log2

      def entropy(labels):
          shares = [count / len(labels) for count in Counter(labels).values()]
          return -sum(p * log2(p) for p in shares)
      ```
  - id: gain
    type: code
    ask: >
      Write `information_gain(rows, attribute, target)`. `rows` is a list of dicts, `attribute` is the key to split
      on, and `target` is the key that holds the label.
    function: information_gain(rows, attribute, target)
    answer: information_gain(rows, attribute, target)
    examples:
      - rows: [{Sky: Sunny, Play: Yes}, {Sky: Sunny, Play: No}, {Sky: Rainy, Play: No}]
        attribute: Sky
        target: Play
    cases:
      - name: one or two classes
        points: 2
        args:
          target: sampled_from(['Play', 'Go'])
          rows: tables(classes=2, target=target)
          attribute: sampled_from(attributes(rows, target))
      - name: more classes
        count: 40
        args:
          target: sampled_from(['Play', 'Go'])
          rows: tables(classes=4, min_classes=3, target=target)
          attribute: sampled_from(attributes(rows, target))
    properties:
      - name: the order of the rows does not matter
        holds: close(f(rows, attribute, target), f(rows | reverse | list, attribute, target))
    solution: |
      Start from the entropy of all labels. For each value of the attribute, take away that branch's entropy,
      weighted by its share of the rows.

      ```python
      def information_gain(rows, attribute, target):
          gain = entropy([row[target] for row in rows])
          for value in {row[attribute] for row in rows}:
              labels = [row[target] for row in rows if row[attribute] == value]
              gain -= len(labels) / len(rows) * entropy(labels)
          return gain
      ```
