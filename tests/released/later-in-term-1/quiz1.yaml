title: Quiz 1
problems: [sample, plus]
minutes: 20
