"""How mixed a set of labels is."""

from collections.abc import Sequence
from math import log, log2, log10, nan

from .mistakes import reference
from .tables import Label, counts, proportions


@reference
def surprise(p: float) -> float:
    """The information, in bits, in an event of probability p."""
    return log2(1 / p)


@surprise.mistake("natural-log", hint="You used the natural logarithm. Bits need the logarithm to base 2.")
def surprise_in_nats(p: float) -> float:
    return log(1 / p)


@surprise.mistake(
    "log-base-ten",
    hint="You used the logarithm to base 10, a calculator's `log` key. Bits need base 2: divide by log(2).",
)
def surprise_in_digits(p: float) -> float:
    return log10(1 / p)


@reference
def entropy(labels: Sequence[Label]) -> float:
    """Impurity in bits; 0 when there are no labels."""
    return sum((p * surprise(p) for p in proportions(labels)), 0.0)


@entropy.mistake("term-per-row", hint="You added one term for each row. Entropy has one term for each class.")
def entropy_with_a_term_per_row(labels: Sequence[Label]) -> float:
    return sum(count * count / len(labels) * surprise(count / len(labels)) for count in counts(labels).values())


@entropy.mistake(
    "two-classes-only",
    hint="This works for two classes only. Entropy has a term for every class that occurs, however many there are.",
    edge_case=lambda labels: len(set(labels)) > 2,
)
def entropy_of_two_classes(labels: Sequence[Label]) -> float:
    return sum(p * surprise(p) for p in proportions(labels)[:2])


@entropy.mistake(
    "log-base-classes",
    hint="You took the number of classes as the base of the logarithm. Bits need base 2, whatever that number.",
    edge_case=True,
)
def entropy_scaled_to_one(labels: Sequence[Label]) -> float:
    return entropy(labels) / log2(max(2, len(set(labels))))


@entropy.mistake(
    "entropy-capped",
    hint="You stopped the entropy at 1. That is its peak for two classes; with more classes it can be higher.",
    edge_case=True,
)
def entropy_capped_at_one(labels: Sequence[Label]) -> float:
    return min(1.0, entropy(labels))


@entropy.mistake(
    "pure-node-as-one",
    hint="You scored a pure set as 1. When all labels agree nothing is uncertain, so the entropy is 0.",
    edge_case=True,
)
def entropy_of_one_when_pure(labels: Sequence[Label]) -> float:
    return 1.0 if len(set(labels)) == 1 else entropy(labels)


@entropy.mistake(
    "zero-log-zero",
    hint="This breaks down when all labels agree. A class that does not occur adds nothing: take 0 · log 0 as 0.",
    edge_case=True,
)
def entropy_undefined_when_pure(labels: Sequence[Label]) -> float:
    return nan if len(set(labels)) == 1 else entropy(labels)


@entropy.mistake(
    "missing-minus",
    hint="The sign is wrong: neither an entropy nor a gain is ever negative. Entropy begins with a minus sign, and "
    "a gain is the entropy before minus the entropy after.",
)
def entropy_without_its_minus(labels: Sequence[Label]) -> float:
    return -entropy(labels)


@reference
def gini(labels: Sequence[Label]) -> float:
    """The chance that two labels, drawn with replacement, differ; 0 when there are none."""
    return sum((p * (1 - p) for p in proportions(labels)), 0.0)


@gini.mistake(
    "gini-without-one-minus",
    hint="This is the sum of the squared proportions, which measures purity. Gini impurity is 1 minus that sum.",
)
def gini_as_purity(labels: Sequence[Label]) -> float:
    return 1 - gini(labels)
