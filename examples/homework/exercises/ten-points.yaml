title: Entropy, gain and a classifier's scores
data:
  weather: {Sky: [Sunny, Rainy, Cloudy], Play: [Yes, No]}
draw:
  days: random_table(weather, rows=10)
let:
  m: confusion(tp=46, fp=21, fn=31, tn=102)
require:
  - branches(days, 'Sky') | length == 3
  - column(days, 'Play').count('Yes') in [3, 4, 6, 7]
text: |
  Here is your diary. {{ days | table }}
  And here is how a classifier did on 200 wines. {{ m | matrix }}
parts:
  - {id: H, type: number, ask: "The entropy of *Play*, in bits?", answer: "entropy(column(days, 'Play'))"}
  - id: gain
    type: number
    ask: The information gain of *Sky*?
    answer: information_gain(days, 'Sky', 'Play')
    follows: parts.H - remainder(days, 'Sky', 'Play')
    points: 2
  - {id: precision, type: number, ask: "The classifier's precision?", answer: precision(m)}
  - {id: recall, type: number, ask: "Its recall?", answer: recall(m)}
  - {id: f1, type: number, ask: "Its F1?", answer: f1(m), follows: "f1_from(parts.precision, parts.recall)"}
  - id: entropy
    type: code
    ask: Write `entropy(labels)`, in bits.
    function: entropy(labels)
    answer: entropy(labels)
    cases:
      - {name: two classes, args: {labels: label_lists(classes=2)}}
      - {name: more classes, args: {labels: "label_lists(classes=5, min_classes=3)"}}
  - id: information_gain
    type: code
    ask: Write `information_gain(rows, attribute, target)`, for a list of dicts.
    function: information_gain(rows, attribute, target)
    answer: information_gain(rows, attribute, target)
    cases:
      - points: 2
        args:
          target: just('y')
          rows: tables(classes=2, target=target)
          attribute: sampled_from(attributes(rows, target))
