"""Candidate-Elimination, for hypotheses that give each attribute one value or `?`."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from .mistakes import reference
from .tables import Label, Row, Table, attributes, column

Hypothesis = list[Any]
ANY, NOTHING = "?", "∅"
MOST_ATTRIBUTES = 12


@reference
def covers(hypothesis: Sequence[Any], other: Sequence[Any]) -> bool:
    """Whether the hypothesis says yes to an example's values, or to all that another hypothesis does."""
    return NOTHING in other or all(mine in (ANY, theirs) for mine, theirs in zip(hypothesis, other, strict=True))


def _examples(rows: Table, target: str, positive: Label) -> tuple[list[Hypothesis], list[Hypothesis]]:
    names = attributes(rows, target)
    if len(names) > MOST_ATTRIBUTES:
        raise ValueError(f"{len(names)} attributes are over the limit of {MOST_ATTRIBUTES}. Use fewer.")

    def values(row: Row) -> Hypothesis:
        return [row[name] for name in names]

    return [values(r) for r in rows if r[target] == positive], [values(r) for r in rows if r[target] != positive]


def _generalised(examples: list[Hypothesis], width: int) -> Hypothesis:
    return [values[0] if len(set(values)) == 1 else ANY for values in zip(*examples, strict=True)] or [NOTHING] * width


@reference
def specific_boundary(rows: Table, target: str, positive: Label = "Yes") -> list[Hypothesis]:
    """S: the most specific hypothesis that fits the rows, in a list; an empty list if none fits."""
    yes, no = _examples(rows, target, positive)
    specific = _generalised(yes, len(rows[0]) - 1)
    return [] if any(covers(specific, example) for example in no) else [specific]


@specific_boundary.mistake(
    "negatives-generalise",
    hint="You widened S for the negative examples too. Only a positive example makes S more general.",
)
def specific_from_all_rows(rows: Table, target: str, positive: Label = "Yes") -> list[Hypothesis]:
    yes, no = _examples(rows, target, positive)
    return [_generalised(yes + no, len(rows[0]) - 1)]


def _excluding(negatives: list[Hypothesis], values: Sequence[Sequence[Any]]) -> list[Hypothesis]:
    """The most general hypotheses, made of these values, that cover no negative example."""
    general = [[ANY] * len(values)]
    for example in negatives:
        narrowed = [hypothesis for hypothesis in general if not covers.function(hypothesis, example)]
        narrowed += [
            [*hypothesis[:index], value, *hypothesis[index + 1 :]]
            for hypothesis in general
            if covers.function(hypothesis, example)
            for index, choices in enumerate(values)
            for value in choices
            if hypothesis[index] == ANY and value != example[index]
        ]
        distinct = [list(hypothesis) for hypothesis in dict.fromkeys(map(tuple, narrowed))]
        if len(distinct) > 1000:
            raise ValueError("G is over the limit of 1,000 hypotheses. Use fewer attributes or values.")
        general = [h for h in distinct if not any(other != h and covers.function(other, h) for other in distinct)]
    return general


def _domains(rows: Table, target: str, domains: Mapping[str, Sequence[Any]] | None) -> list[Sequence[Any]]:
    return [domains[name] if domains else list(dict.fromkeys(column(rows, name))) for name in attributes(rows, target)]


@reference
def general_boundary(
    rows: Table, target: str, positive: Label = "Yes", domains: Mapping[str, Sequence[Any]] | None = None
) -> list[Hypothesis]:
    """G: the most general hypotheses that fit the rows. `domains` matters only while no row is positive."""
    yes, no = _examples(rows, target, positive)
    if not yes:
        return _excluding(no, _domains(rows, target, domains))
    return _excluding(no, [[] if value == ANY else [value] for value in _generalised(yes, 0)])


@general_boundary.mistake(
    "general-not-pruned",
    hint="Your G holds hypotheses that reject a positive example. Keep only those at least as general as S.",
)
def general_from_negatives_alone(
    rows: Table, target: str, positive: Label = "Yes", domains: Mapping[str, Sequence[Any]] | None = None
) -> list[Hypothesis]:
    return _excluding(_examples(rows, target, positive)[1], _domains(rows, target, domains))


@reference
def version_space(rows: Table, target: str, positive: Label = "Yes") -> list[Hypothesis]:
    """Every hypothesis that fits the rows, at least one of which is positive."""
    yes, no = _examples(rows, target, positive)
    if not yes:
        raise ValueError(f'no row is "{positive}". Rule that out under `require`.')
    between = product(*(dict.fromkeys([value, ANY]) for value in _generalised(yes, 0)))
    return [list(hypothesis) for hypothesis in between if not any(covers(hypothesis, example) for example in no)]


@version_space.mistake(
    "boundaries-only",
    hint="You counted only S and G. Every hypothesis between them is in the version space too.",
    edge_case=True,
)
def the_boundaries_alone(rows: Table, target: str, positive: Label = "Yes") -> list[Hypothesis]:
    ends = [*specific_boundary(rows, target, positive), *general_boundary(rows, target, positive)]
    return [hypothesis for hypothesis in version_space(rows, target, positive) if hypothesis in ends]
