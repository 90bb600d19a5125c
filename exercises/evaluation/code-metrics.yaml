title: Precision, recall and F1 in Python
topics: [evaluation, metrics, code]
difficulty: easy
text: |
  Each function takes `y_true` and `y_pred`: two lists of the same length, which hold 0 and 1. The positive class is 1.

  $$P = \frac{TP}{TP + FP} \qquad R = \frac{TP}{TP + FN} \qquad F_1 = \frac{2PR}{P + R}$$

  Where a denominator is zero, return `0.0`.
parts:
  - id: precision
    type: code
    ask: Write `precision(y_true, y_pred)`.
    function: precision(y_true, y_pred)
    answer: precision(tally(y_true, y_pred))
    examples: &examples
      - {y_true: [1, 1, 1, 0, 0], y_pred: [1, 0, 0, 1, 0]}
    cases: &cases
      - name: at least one true positive
        args:
          y_true: lists(integers(0, 1), min_size=1, max_size=16)
          y_pred: lists(integers(0, 1), min_size=len(y_true), max_size=len(y_true))
        require: tally(y_true, y_pred).tp > 0
      - name: no true positive
        count: 30
        args:
          y_true: lists(integers(0, 1), min_size=1, max_size=4)
          y_pred: lists(integers(0, 1), min_size=len(y_true), max_size=len(y_true))
        require: tally(y_true, y_pred).tp == 0
    properties: &properties
      - name: the order of the cases does not matter
        holds: close(f(y_true, y_pred), f(y_true | reverse | list, y_pred | reverse | list))
    solution: |
      Of the cases predicted positive, count those that really are.

      ```python
      def precision(y_true, y_pred):
          hits = sum(t == 1 and p == 1 for t, p in zip(y_true, y_pred))
          return hits / sum(y_pred) if sum(y_pred) else 0.0
      ```
  - id: recall
    type: code
    ask: Write `recall(y_true, y_pred)`.
    function: recall(y_true, y_pred)
    answer: recall(tally(y_true, y_pred))
    examples: *examples
    cases: *cases
    properties: *properties
    solution: |
      Of the cases that are positive, count those that were found.

      ```python
      def recall(y_true, y_pred):
          hits = sum(t == 1 and p == 1 for t, p in zip(y_true, y_pred))
          return hits / sum(y_true) if sum(y_true) else 0.0
      ```
  - id: f1
    type: code
    ask: Write `f1(y_true, y_pred)`.
    function: f1(y_true, y_pred)
    answer: f1(tally(y_true, y_pred))
    examples: *examples
    cases: *cases
    properties: *properties
    solution: |
      With no true positive, precision and recall are both zero, and so is their sum.

      ```python
      def f1(y_true, y_pred):
          p, r = precision(y_true, y_pred), recall(y_true, y_pred)
          return 2 * p * r / (p + r) if p + r else 0.0
      ```
