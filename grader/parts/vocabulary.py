"""The attributes and values that a problem speaks of, for reading trees and formulas in whatever spelling."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from grader.parts.typed import Unreadable, folded
from grader.problems.variant import Variant
from grader.problems.yaml_nodes import number_in
from grader.wording import nearest, quoted
from mlreference.trees import paths, text, threshold_of

TRUE, FALSE = "true", "false"
_TRUTH = {
    **dict.fromkeys(["true", "t", "yes", "y", "1", "+", "⊤"], TRUE),
    **dict.fromkeys(["false", "f", "no", "n", "0", "-", "⊥"], FALSE),
}
Domains = dict[str, list[Any]]


def truth(word: Any) -> str | None:
    return _TRUTH.get(folded(text(word)))


def spelling(word: Any) -> str:
    number = number_in(text(word))
    return text(float(number)) if number is not None else re.sub(r"(?<=\D) | (?=\D)", "", folded(text(word)))


def among(word: Any, known: Iterable[Any], truths: bool = True) -> str | None:
    """The known word that is meant. `Y`, `+` and `true` all mean Yes, unless that would be ambiguous."""
    words = list(dict.fromkeys(map(text, known)))
    if text(word) in words:
        return text(word)
    same = [each for each in words if spelling(each) == spelling(word)]
    same = same or [each for each in words if truths and truth(word) and truth(each) == truth(word)]
    return same[0] if len(same) == 1 else None


def misspelt(word: str, known: Iterable[Any], what: str) -> Unreadable:
    meant = nearest(word, map(text, known))
    return Unreadable(f"{quoted(word, 40)} is not {what}." + (f" Did you mean {quoted(meant)}?" if meant else ""))


def domains_in(value: Any) -> Domains:
    """From a table, a tree, or a dict of each attribute's values."""
    pairs: list[tuple[str, Any]] = []
    if growth := getattr(getattr(value, "tree", value), "growth", None):
        return domains_in(list(growth.rows))
    value = getattr(value, "tree", value)
    if isinstance(value, list) and all(isinstance(row, dict) for row in value):
        pairs = [pair for row in value for pair in row.items()]
    elif isinstance(value, dict) and all(isinstance(values, list) for values in value.values()):
        pairs = [(name, each) for name, values in value.items() for each in values]
    elif isinstance(value, dict):
        with suppress(ValueError):
            steps = [step for path, _ in paths(value) for step in path]
            pairs = [(name, (threshold_of(branch) or (None, branch))[1]) for name, branch in steps]
    return merged({name: [each]} for name, each in pairs if isinstance(each, (str, int, float)))


def merged(several: Iterable[Domains]) -> Domains:
    found: dict[str, dict[str, Any]] = {}
    for domains in several:
        for name, values in domains.items():
            for value in values:
                found.setdefault(str(name), {}).setdefault(text(value), value)
    return {name: list(values.values()) for name, values in found.items()}


def problem_domains(variant: Variant) -> Domains:
    """From all that the problem gives the student to work with. Derived values may be keys, and are left out."""
    problem = variant.problem
    given = [*problem.data.values(), *problem.tables.values(), *variant.drawn.values()]
    return variant.once("domains", lambda: merged(map(domains_in, given)))
