title: How much do the seedlings differ?
topics: [statistics]
draw:
  heights: measurements(randint(5, 7), 8, 25)
text: |
  You measured a sample of {{ heights | length }} seedlings, in centimetres: {{ heights | join(', ') }}.
parts:
  - id: median
    type: number
    ask: What is their median height?
    answer: median(heights)
    places: 1
  - id: variance
    type: number
    ask: What is the sample variance?
    answer: variance(heights)
    places: 2
  - id: deviation
    type: number
    ask: What is the sample standard deviation?
    answer: standard_deviation(heights)
    follows: sqrt(parts.variance)
    places: 2
  - id: code
    type: code
    ask: Write `variance(values)`, the sample variance of a list of at least two numbers.
    function: variance(values)
    answer: variance(values)
    forbid_imports: [statistics, numpy, pandas]
    cases:
      - name: whole numbers
        points: 2
        args: {values: samples()}
    properties:
      - name: the order of the values does not matter
        holds: close(f(values), f(values | reverse | list))
