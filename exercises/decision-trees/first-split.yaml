title: Choosing the first split
topics: [decision-trees, entropy]
difficulty: easy
data:
  weather: {Sky: [Sunny, Cloudy, Rainy], Wind: [Weak, Strong], Play: [Yes, No]}
draw:
  days: random_table(weather, rows=randint(8, 12))
let:
  labels: column(days, 'Play')
require:
  - entropy(labels) > 0.5
  - branches(days, 'Sky') | length == 3
  - branches(days, 'Wind') | length == 2
text: |
  For {{ days | length }} days you noted the weather, and whether you went out to play.

  {{ days | table }}

  ID3 builds a tree that predicts *Play*. It starts with the attribute that removes the most entropy,
  $H = -\sum_i p_i \log_2 p_i$.
parts:
  - id: before
    type: number
    ask: What is the entropy of *Play*, in bits?
    answer: entropy(labels)
    solution: |
      {% set n, yes, no = labels | length, labels.count('Yes'), labels.count('No') %}
      Of the {{ n }} days, {{ yes }} are Yes and {{ no }} are No.

      $$H = -\frac{{ yes }}{{ n }} \log_2 \frac{{ yes }}{{ n }} - \frac{{ no }}{{ n }} \log_2 \frac{{ no }}{{ n }} = {{ parts.before | fixed }}$$
  - id: after
    type: number
    ask: What entropy remains after splitting on *Sky*?
    answer: remainder(days, 'Sky', 'Play')
    points: 2
    solution: |
      Take each branch's entropy, and weight it by the branch's share of the days.

      | Sky | Yes | No | Entropy | Share |
      |---|--:|--:|--:|--:|
      {% for sky, rows in branches(days, 'Sky').items() -%}
      {% set play = column(rows, 'Play') -%}
      | {{ sky }} | {{ play.count('Yes') }} | {{ play.count('No') }} | {{ entropy(play) | fixed }} | {{ rows | length }}/{{ days | length }} |
      {% endfor %}
      The weighted sum is {{ parts.after | fixed }}.
  - id: gain
    type: number
    ask: What is the information gain of *Sky*?
    answer: information_gain(days, 'Sky', 'Play')
    follows: parts.before - parts.after
    solution: |
      Subtract what remains from what you began with:
      ${{ parts.before | fixed(5) }} - {{ parts.after | fixed(5) }} \approx {{ parts.gain | fixed }}$.
  - id: root
    type: choice
    ask: Which attribute does ID3 put at the root? If they tie, either is right.
    options: [Sky, Wind]
    answer: best_attributes(days, 'Play')
    explain:
      Sky: Work out the gain of *Wind* in the same way, and compare. More branches need not mean more gain.
      Wind: Work out the gain of *Wind* in the same way, and compare. ID3 takes the higher gain.
    solution: |
      The gain of *Sky* is {{ parts.gain | fixed }}, and that of *Wind* is
      {{ information_gain(days, 'Wind', 'Play') | fixed }}. ID3 takes the higher.
