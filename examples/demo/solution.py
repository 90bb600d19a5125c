"""A sample submission. Both functions hold a typical mistake."""

from math import log2


def entropy(labels):
    p = labels.count(labels[0]) / len(labels)
    if p == 1:
        return 0.0
    return -p * log2(p) - (1 - p) * log2(1 - p)


def information_gain(rows, attribute, target):
    values = {row[attribute] for row in rows}
    branches = [[row[target] for row in rows if row[attribute] == value] for value in values]
    remaining = sum(entropy(branch) for branch in branches) / len(branches)
    return entropy([row[target] for row in rows]) - remaining
