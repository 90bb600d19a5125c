title: Cutting folds in Python
topics: [evaluation, cross-validation, code]
difficulty: medium
text: |
  In $k$-fold cross-validation, the rows are cut into $k$ folds. Each fold is held out once for validation, while a
  model is trained on all the others. Here the $n$ rows are known by their numbers, from 0 to $n - 1$, and
  $2 \le k \le n$.
parts:
  - id: folds
    type: code
    ask: >
      Write `make_folds(n, k)`, which returns a list of `k` folds, each a list of row numbers. Every row must be in
      exactly one fold, and no two folds may differ in size by more than 1. Which row goes where is up to you, so you
      may shuffle.
    function: make_folds(n, k)
    answer: folds(n, k)
    accept: are_folds(response, n, k)
    examples:
      - {n: 6, k: 3}
      - {n: 8, k: 3}
    cases:
      - name: k divides n
        count: 25
        args:
          k: integers(2, 10)
          size: integers(1, 6)
          n: just(k * size)
      - name: rows left over
        count: 40
        args:
          k: integers(2, 10)
          n: integers(k + 1, 50)
        require: n % k > 0
    solution: |
      Deal the rows out like cards: row 0 to the first fold, row 1 to the second, and round again after the last.
      No row is left over, and no fold gets more than one ahead. If real data are sorted in some way, shuffle them first.

      ```python
      def make_folds(n, k):
          return [list(range(first, n, k)) for first in range(k)]
      ```
  - id: training
    type: code
    ask: >
      Write `training_rows(folds, i)`. `folds` is a list of folds as above, perhaps shuffled. Return one flat list of
      the row numbers to train on while `folds[i]` is held out, in any order.
    function: training_rows(folds, i)
    answer: range(folds | map('length') | sum) | reject('in', folds[i]) | list
    accept: sorted(response) == range(folds | map('length') | sum) | reject('in', folds[i]) | list
    examples:
      - {folds: [[0, 3], [1, 4], [2]], i: 1}
    mistakes:
      - id: held-out-rows-trained-on
        answer: (folds | map('join', ' ') | join(' ')).split() | map('int') | list
        hint: The held-out fold is among your training rows, so the model would be scored on rows that it has seen.
      - id: held-out-fold-returned
        answer: folds[i]
        hint: These are the rows to validate on. The model is trained on all the others.
    cases:
      - name: shuffled folds
        count: 40
        args:
          k: integers(2, 4)
          n: integers(k, 14)
          order: permutations(range(n) | list)
          folds: just([order[0::k], order[1::k], order[2::k], order[3::k]][:k])
          i: integers(0, k - 1)
    solution: |
      Join every fold but the one that is held out.

      ```python
      def training_rows(folds, i):
          return [row for j, fold in enumerate(folds) if j != i for row in fold]
      ```
