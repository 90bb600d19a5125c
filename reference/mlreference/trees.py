"""Decision trees as nested dicts: `{attribute: {branch: subtree}}`, with a label for a leaf.

A branch is a value of the attribute, as text, or one side of a threshold: `<= 2.5` or `> 2.5`.
"""

import operator
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from .mistakes import reference
from .tables import Label, Row, Table

Tree = Any
Path = tuple[tuple[str, str], ...]  # attributes and branches, from the root down

COMPARISONS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt}
_THRESHOLD = re.compile(r"(<=|>=|<|>) (-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")


def text(value: Any) -> str:
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def is_leaf(tree: Tree) -> bool:
    return not isinstance(tree, dict)


def root_of(tree: Tree) -> tuple[str, dict[str, Tree]]:
    if len(tree) != 1 or not isinstance(below := next(iter(tree.values())), dict) or not below:
        raise ValueError("this is not a tree. Write each test as {attribute: {value: subtree}}.")
    return next(iter(tree)), {text(branch): subtree for branch, subtree in below.items()}


@lru_cache(maxsize=4096)
def threshold_of(branch: str) -> tuple[str, float] | None:
    match = _THRESHOLD.fullmatch(branch)
    return (match[1], float(match[2])) if match else None


def leads_down(branch: str, value: Any) -> bool:
    if isinstance(value, (int, float)) and (side := threshold_of(branch)):
        return bool(COMPARISONS[side[0]](value, side[1]))
    return text(value) == branch


def condition(attribute: str, branch: str) -> str:
    return f"{attribute} {branch}" if threshold_of(branch) else f"{attribute} = {branch}"


def paths(tree: Tree, above: Path = ()) -> Iterator[tuple[Path, Label]]:
    """Each leaf, with the way to it."""
    if is_leaf(tree):
        yield above, tree
        return
    attribute, below = root_of(tree)
    for branch, subtree in below.items():
        yield from paths(subtree, (*above, (attribute, branch)))


@reference
def predict(tree: Tree, example: Row) -> Label:
    """The label at the leaf that the example reaches; none if no branch fits it."""
    if is_leaf(tree):
        return tree  # type: ignore[no-any-return]
    attribute, below = root_of(tree)
    return next(
        (predict(sub, example) for branch, sub in below.items() if leads_down(branch, example[attribute])), None
    )


@predict.mistake(
    "first-test-only",
    hint="You stopped after the first test. Keep following branches until you reach a leaf.",
    edge_case=True,
)
def the_subtree_below_the_root(tree: Tree, example: Row) -> Label:
    below = {} if is_leaf(tree) else root_of(tree)[1]
    reached = (sub for branch, sub in below.items() if leads_down(branch, example[root_of(tree)[0]]))
    return next(reached, tree if is_leaf(tree) else None)


@reference
def tree_error(tree: Tree, rows: Table, target: str) -> float:
    """The share of the rows that the tree gets wrong."""
    return sum(text(predict(tree, row)) != text(row[target]) for row in rows) / len(rows)


@tree_error.mistake("accuracy-for-error", hint="This is the share that is right. The error is the share that is wrong.")
def share_right(tree: Tree, rows: Table, target: str) -> float:
    return 1 - tree_error(tree, rows, target)


@reference
def leaf_count(tree: Tree) -> int:
    """The number of leaves."""
    return len(list(paths(tree)))


@reference
def tree_depth(tree: Tree) -> int:
    """The number of tests on the longest way from the root to a leaf."""
    return max(len(path) for path, _ in paths(tree))


@reference
def tree_lines(tree: Tree) -> str:
    """The tree as indented lines, as a student would write it."""
    if is_leaf(tree):
        return text(tree)
    attribute, below = root_of(tree)
    lines = []
    for branch, subtree in below.items():
        lines.append(condition(attribute, branch) + (f": {text(subtree)}" if is_leaf(subtree) else ""))
        lines += [] if is_leaf(subtree) else ["  " + line for line in tree_lines(subtree).split("\n")]
    return "\n".join(lines)


class TreeFormula(str):
    """The text of a formula, which remembers the tree that it came from, and so that tree's ties."""

    tree: Tree
    label: str


def _formula(tree: Tree, label: Label, between_tests: str, between_paths: str) -> str:
    ways = [path for path, leaf in paths(tree) if text(leaf) == text(label)]
    clauses = [between_tests.join(condition(*step) for step in way) or "true" for way in ways]
    bracketed = (
        f"({clause})" if len(way) > 1 < len(ways) else clause for clause, way in zip(clauses, ways, strict=True)
    )
    return between_paths.join(bracketed) or "false"


@reference
def tree_formula(tree: Tree, label: Label) -> str:
    """When the tree gives the label: an `or` of the ways to such a leaf, each an `and` of its tests."""
    formula = TreeFormula(_formula(tree, label, " and ", " or "))
    formula.tree, formula.label = tree, text(label)
    return formula


@tree_formula.mistake(
    "and-or-swapped",
    hint="You swapped `and` and `or`. All tests along one path must hold, and any one path is enough.",
    edge_case=True,
)
def formula_turned_inside_out(tree: Tree, label: Label) -> str:
    return _formula(tree, label, " or ", " and ")


@tree_formula.mistake(
    "last-test-only",
    hint="You kept only the last test of each path. A leaf is reached only if every test above it holds too.",
    edge_case=True,
)
def formula_of_last_tests(tree: Tree, label: Label) -> str:
    last = (condition(*path[-1]) if path else "true" for path, leaf in paths(tree) if text(leaf) == text(label))
    return " or ".join(dict.fromkeys(last)) or "false"
