"""Testing for a rare condition."""

from .metrics import ratio
from .mistakes import reference


@reference
def chance_ill_if_positive(prevalence: float, sensitivity: float, false_positive_rate: float) -> float:
    """Bayes's rule: the share of all positive tests that come from people who are ill."""
    ill_and_positive = prevalence * sensitivity
    healthy_and_positive = (1 - prevalence) * false_positive_rate
    return ratio(ill_and_positive, ill_and_positive + healthy_and_positive)


@chance_ill_if_positive.mistake(
    "base-rate-neglect",
    hint="This is the sensitivity: the chance of a positive test for someone who is ill. The question runs the other "
    "way. Count the positive tests among the many healthy people as well.",
)
def the_sensitivity_itself(prevalence: float, sensitivity: float, false_positive_rate: float) -> float:
    return sensitivity
