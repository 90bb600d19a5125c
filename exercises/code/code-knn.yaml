title: Nearest neighbours in Python
topics: [evaluation, knn, code]
difficulty: medium
text: |
  To label a new point, $k$-NN finds the $k$ training points nearest to it and lets them vote, with one vote each.
  A point is a list of numbers, and all points in one call have the same length. Use the Euclidean distance:

  $$d(a, b) = \sqrt{\sum_i (a_i - b_i)^2}$$
parts:
  - id: distance
    type: code
    ask: Write `distance(a, b)`, for points with any number of coordinates.
    function: distance(a, b)
    answer: distance(a, b)
    examples:
      - {a: [1, 2], b: [4, 6]}
    cases:
      - name: one to four coordinates
        count: 40
        args:
          a: lists(integers(-9, 9), min_size=1, max_size=4)
          b: lists(integers(-9, 9), min_size=len(a), max_size=len(a))
    solution: |
      Square the difference in each coordinate, add the squares, and take the root.

      ```python
      from math import sqrt

      def distance(a, b):
          return sqrt(sum((x - y) ** 2 for x, y in zip(a, b)))
      ```
  - id: knn
    type: code
    ask: >
      Write `knn_predict(points, labels, query, k)`, which returns the most common label among the `k` points nearest to
      `query`. `labels[i]` is the label of `points[i]`, a string, and `k` is from 1 to the number of points. Exactly `k`
      points vote. Break a tie in distance, or in the vote, as you like.
    function: knn_predict(points, labels, query, k)
    answer: knn(points, labels, query, k)[0]
    accept: response in knn(points, labels, query, k)
    examples:
      - {points: &points [[1, 1], [3, 1], [1, 4], [8, 8]], labels: &labels [oak, ash, ash, oak], query: [1, 2], k: 1}
      - {points: *points, labels: *labels, query: [1, 2], k: 3}
    cases:
      - name: two classes in the plane
        points: 2
        args:
          n: integers(5, 10)
          points: lists(tuples(integers(0, 9), integers(0, 9)), min_size=n, max_size=n)
          labels: permutations((['oak', 'ash'] * 5)[:n])
          query: tuples(integers(0, 9), integers(0, 9))
          k: sampled_from([1, 3, 5])
      - name: more classes, more coordinates and ties
        args:
          query: lists(integers(-4, 4), min_size=1, max_size=4)
          n: integers(3, 9)
          points: lists(lists(integers(-4, 4), min_size=len(query), max_size=len(query)), min_size=n, max_size=n)
          labels: permutations((['oak', 'ash', 'elm'] * 3)[:n])
          k: integers(1, n)
    solution: |
      Sort the points' positions by distance from the query, keep the first `k`, and count their labels.

      ```python
      from collections import Counter

      def knn_predict(points, labels, query, k):
          nearest = sorted(range(len(points)), key=lambda i: distance(points[i], query))[:k]
          return Counter(labels[i] for i in nearest).most_common(1)[0][0]
      ```
