"""A table is a list of rows, and a row is a dict."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from .mistakes import reference

Label = Hashable
Row = Mapping[str, Any]
Table = Sequence[Row]


@reference
def column(rows: Table, name: str) -> list[Any]:
    """The values in one column, from top to bottom."""
    try:
        return [row[name] for row in rows]
    except KeyError:
        names = list(rows[0])
        nearest = get_close_matches(str(name), names, 1, 0.5)
        remedy = f'Did you mean "{nearest[0]}"?' if nearest else f"The columns are {', '.join(names)}."
        raise ValueError(f'unknown column "{name}". {remedy}') from None


@reference
def where(rows: Table, /, **wanted: Any) -> list[Row]:
    """The rows that have these values, as in `where(rows, Sky='Cloudy')`."""
    for name, value in wanted.items():
        rows = [row for row, cell in zip(rows, column(rows, name), strict=True) if cell == value]
    return list(rows)


@reference
def attributes(rows: Table, target: str) -> list[str]:
    """The names of all columns but the target."""
    column(rows[:1], target)  # a misspelt target would otherwise pass for an attribute
    return [name for name in rows[0] if name != target]


@reference
def branches(rows: Table, attribute: str) -> dict[Any, list[Row]]:
    """The rows, grouped by their value of the attribute."""
    groups: dict[Any, list[Row]] = {}
    for row, value in zip(rows, column(rows, attribute), strict=True):
        groups.setdefault(value, []).append(row)
    return groups


@reference
def counts(labels: Sequence[Label]) -> dict[Label, int]:
    """How often each label occurs, in order of first appearance."""
    return dict(Counter(labels))


@reference
def proportions(labels: Sequence[Label]) -> list[float]:
    """The share of each class, in order of first appearance."""
    return [count / len(labels) for count in Counter(labels).values()]
