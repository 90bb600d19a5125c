title: Evaluating models 1. Beyond accuracy
problems: [matrix-from-predictions, error-types, cost-of-errors, rare-disease, accurate-but-useless, code-metrics]
