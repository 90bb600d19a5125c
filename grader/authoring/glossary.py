"""What a problem can use, from the docstrings."""

import inspect
from collections.abc import Callable
from typing import Any

from grader.marking.mistakes import PERCENT, PERCENT_HINT
from grader.problems import display, pictures
from grader.problems.library import BASICS, Library, close, role_of


def glossary(library: Library) -> dict[str, list[dict[str, Any]]]:
    def having(role: str) -> list[dict[str, Any]]:
        return [_entry(name, each) for name, each in sorted(library.functions.items()) if role_of(each) == role]

    mistakes = [
        {"id": each.id, "function": each.replaces.__name__, "hint": each.hint, "edge_case": bool(each.edge_case)}
        for each in library.mistakes
    ]
    return {
        "functions": [*having("function"), _entry("close", close)],
        "generators": having("generator"),
        "strategies": having("strategy"),
        "filters": [_entry(name, function, skip=1) for name, function in (display.FILTERS | pictures.FILTERS).items()],
        "mistakes": [*mistakes, {"id": PERCENT, "function": "any share", "hint": PERCENT_HINT, "edge_case": True}],
        "basics": [{"name": name} for name in sorted(BASICS.keys() - {"close"})],
    }


def _entry(name: str, function: Callable[..., Any], skip: int = 0) -> dict[str, Any]:
    parameters = list(inspect.signature(function).parameters.values())[skip:]
    bare = inspect.Signature([parameter.replace(annotation=inspect.Parameter.empty) for parameter in parameters])
    doc = " ".join((inspect.getdoc(function) or "").split())
    return {"name": name, "signature": f"{name}{bare}".replace(", /", ""), "doc": doc}
