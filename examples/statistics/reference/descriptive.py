"""Descriptive statistics, with the mistakes that learners make in it."""

from collections.abc import Sequence
from math import sqrt

from hypothesis import strategies

from mlreference import generator, randint, reference, strategy


@reference
def mean(values: Sequence[float]) -> float:
    """The sum over the count."""
    return sum(values) / len(values)


@reference
def median(values: Sequence[float]) -> float:
    """The middle value in order of size, or the mean of the two in the middle."""
    return middle(sorted(values))


@median.mistake("median-unsorted", hint="You took the middle of the list as it stands. Sort the values first.")
def middle(values: Sequence[float]) -> float:
    return (values[(len(values) - 1) // 2] + values[len(values) // 2]) / 2


@reference
def variance(values: Sequence[float]) -> float:
    """The sample variance: the squared deviations from the mean, summed and divided by n - 1."""
    centre = mean(values)
    return sum((value - centre) ** 2 for value in values) / (len(values) - 1)


@variance.mistake(
    "n-for-n-minus-one",
    hint="You divided by $n$. A sample's variance divides by $n - 1$, since its mean came from the same values.",
)
def variance_of_a_population(values: Sequence[float]) -> float:
    return variance(values) * (len(values) - 1) / len(values)


@reference
def standard_deviation(values: Sequence[float]) -> float:
    """The square root of the sample variance."""
    return sqrt(variance(values))


@standard_deviation.mistake("root-forgotten", hint="This is the variance. The standard deviation is its square root.")
def deviation_squared(values: Sequence[float]) -> float:
    return variance(values)


@generator
def measurements(count: int, low: int, high: int) -> list[int]:
    """So many whole numbers from low to high."""
    return [randint(low, high) for _ in range(count)]


@strategy
def samples() -> strategies.SearchStrategy[list[int]]:
    """From two to twelve whole numbers."""
    return strategies.lists(strategies.integers(-50, 50), min_size=2, max_size=12)
