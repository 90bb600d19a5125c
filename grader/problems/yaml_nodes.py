"""YAML as its author typed it: nodes that know their lines, with `Yes`, `1:30` and `007` left as text."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from grader.errors import Place, ProblemError, Slip
from grader.problems.limits import MOST_ITEMS
from grader.wording import shortened

DEEPEST = 40
NUMBER = re.compile(r"[-+]?(?:(?:0|[1-9][0-9]{0,300})(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
_WORDS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}
_NULLS = ("", "~", "null", "Null", "NULL")
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def compose(text: str, file: str) -> Node | None:
    try:
        _check_limits(text, file)
        return yaml.compose(text, _Loader)
    except yaml.YAMLError as error:
        raise ProblemError(_syntax_slip(error, text, file)) from None


def _check_limits(text: str, file: str) -> None:
    """Sizes the document as if every alias were written out, before anything is built from it."""
    sizes: dict[str, int] = {}
    opened: list[tuple[str, int]] = []
    total = 0
    for event in yaml.parse(text, _Loader):
        place = Place(file, event.start_mark.line + 1 if event.start_mark else 1)
        if (tag := getattr(event, "tag", None)) not in (None, "tag:yaml.org,2002:str"):
            raise ProblemError(Slip(place, f'the tag "{tag}" is not allowed. Put the text in quotes.'))
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor or "", total))
            sizes[event.anchor or ""] = MOST_ITEMS  # an alias inside its own anchor never ends
            total += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = total - before
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor or ""] = 1 + len(event.value)
            total += 1 + len(event.value)
        elif isinstance(event, yaml.AliasEvent):
            total += sizes.get(event.anchor or "", 0)
        if len(opened) > DEEPEST:
            raise ProblemError(Slip(place, f"this is nested past the limit of {DEEPEST} levels. Flatten it."))
        if total > MOST_ITEMS:
            raise ProblemError(
                Slip(
                    place,
                    f"with each alias written out, the file is over the limit of {MOST_ITEMS:,} items and characters. "
                    "Make it smaller, or use fewer aliases.",
                )
            )


def _syntax_slip(error: yaml.YAMLError, text: str, file: str) -> Slip:
    mark = getattr(error, "problem_mark", None)
    problem = getattr(error, "problem", None) or getattr(error, "reason", "unreadable")
    opening = getattr(error, "context_mark", None)
    if opening and re.search("flow|quoted|simple key", str(getattr(error, "context", ""))) and "escape" not in problem:
        mark = opening
    lines = text.split("\n")
    index = min(mark.line, len(lines) - 1) if mark else text.count("\n", 0, getattr(error, "position", 0))
    if "nesting" in problem:
        remedy = f"This is nested past the limit of {DEEPEST} levels. Flatten it."
    elif "escape" in problem or "hexdecimal" in problem or "hexadecimal" in problem:
        remedy = "Inside double quotes a backslash is special: use single quotes, or none."
    elif "\u00a0" in "".join(lines[max(0, index - 1) : index + 1]):
        remedy = "This line or the one above holds a no-break space, as pasted text may. Replace it with a plain one."
    elif "\t" in lines[index]:
        remedy = "Replace the tab with spaces."
    elif re.search(r"\[.*\w\[", lines[index]):
        remedy = "An expression that begins with [ and holds further brackets needs quotes around it."
    elif "mapping values" in problem or re.search(r":\s+[*{\[`@%\"']", lines[index]):
        remedy = "Text that holds ': ' or begins with a symbol needs quotes around it, or a `|` block."
    else:
        remedy = "Check the indentation, and that brackets and quotes are closed."
    return Slip(Place(file, index + 1), f'YAML cannot read "{shortened(lines[index].strip())}" ({problem}). {remedy}')


def is_null(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value in _NULLS


def number_in(text: str) -> int | float | None:
    if not NUMBER.fullmatch(text):
        return None
    return int(text) if text.lstrip("+-").isdigit() else float(text)


def scalar_value(node: ScalarNode) -> Any:
    if node.style:
        return node.value
    if is_null(node):
        return None
    number = number_in(node.value)
    return _WORDS.get(node.value, node.value) if number is None else number


def pairs(node: MappingNode) -> Iterator[tuple[Node, Node]]:
    """The mapping's own keys and values, then those that it merges in with `<<`."""
    own = [(key, value) for key, value in node.value if key.value != "<<"]
    yield from own
    seen = {str(key.value) for key, _ in own}
    for merged in (value for key, value in node.value if key.value == "<<"):
        for source in merged.value if isinstance(merged, SequenceNode) else [merged]:
            for key, value in pairs(source) if isinstance(source, MappingNode) else ():
                if str(key.value) not in seen:
                    seen.add(str(key.value))
                    yield key, value
