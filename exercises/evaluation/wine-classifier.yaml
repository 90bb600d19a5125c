title: The wine classifier
topics: [evaluation, metrics]
difficulty: easy
let:
  m: confusion(tp=46, fn=31, fp=21, tn=102)
text: |
  A classifier labels a wine *good* or *ordinary* from its chemistry. Here is how it did on 200 wines that it had not
  seen in training. *Good* is the positive class.

  {{ m | heatmap(['good', 'ordinary']) }}
parts:
  - id: accuracy
    type: number
    ask: What is the classifier's accuracy?
    answer: accuracy(m)
    proportion: true
    solution: |
      It is right about 46 good wines and 102 ordinary ones, the two cells on the diagonal:

      $$\frac{TP + TN}{\text{all}} = \frac{46 + 102}{200} = {{ parts.accuracy | fixed }}$$

      That is {{ parts.accuracy | percent(1) }}.
  - id: precision
    type: number
    ask: What is its precision?
    answer: precision(m)
    proportion: true
    solution: |
      It calls 46 + 21 = 67 wines good, and 46 of them are:

      $$P = \frac{TP}{TP + FP} = \frac{46}{67} = {{ parts.precision | fixed }}$$

      That is {{ parts.precision | percent(1) }}.
  - id: recall
    type: number
    ask: What is its recall?
    answer: recall(m)
    proportion: true
    solution: |
      There are 46 + 31 = 77 good wines, and it finds 46 of them:

      $$R = \frac{TP}{TP + FN} = \frac{46}{77} = {{ parts.recall | fixed }}$$

      That is {{ parts.recall | percent(1) }}.
  - id: f1
    type: number
    ask: What is its $F_1$ score?
    answer: f1(m)
    follows: f1_from(parts.precision, parts.recall)
    proportion: true
    solution: |
      $F_1$ is the harmonic mean of precision and recall:

      $$\frac{2PR}{P + R} = \frac{2 \times 0.6866 \times 0.5974}{0.6866 + 0.5974} = {{ parts.f1 | fixed }}$$

      That is {{ parts.f1 | percent(1) }}. It lies below the plain mean, 64.2%, because a harmonic mean leans towards
      the smaller of two numbers.
