"""Places where YAML is valid but does not say what its author meant."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from yaml import ScalarNode, SequenceNode

from grader.errors import Slip
from grader.problems.tex import MATHS
from grader.wording import shortened

if TYPE_CHECKING:
    from grader.problems.settings import SettingsReader

_CLAUSE = re.compile(r"(and|as|because|but|if|not|or|since|so|then|though|although|unless|when|which|while) ")


def check_text(reader: SettingsReader, node: ScalarNode, prose: bool) -> None:
    if node.style == '"':
        _check_backslashes(reader, node)
    elif prose and not node.style and node.end_mark.line < len(reader.lines):
        _check_hash(reader, node)


def _check_backslashes(reader: SettingsReader, node: ScalarNode) -> None:
    typed = reader.typed(node).replace("\\\\", "")
    maths = " ".join(MATHS.findall(typed))
    if command := re.search(r"\\[abefrtvLP][a-zA-Z]+", typed) or re.search(r"\\[nN][a-z]+", maths):
        reader.note(
            node,
            f'inside double quotes, YAML reads the start of "{command[0]}" as a control character, such as a tab. '
            "Use single quotes, or none.",
        )


def _check_hash(reader: SettingsReader, node: ScalarNode) -> None:
    rest = reader.lines[node.end_mark.line][node.end_mark.column :].rstrip()
    ends_a_sentence = node.value.endswith((".", "?", "!"))
    if not rest.startswith(" #") or (ends_a_sentence and re.match(r" # (?!of |\d)", rest)):
        return
    message = (
        f'the text ends at "{node.value[-40:]}", because YAML takes "{shortened(rest.strip(), 40)}" for a comment. '
        "Put the text in quotes; or, if that is a comment, put two spaces before it."
    )
    cut_short = re.match(r" #(\S| of | \d|.*[.?]$)", rest) or re.search(r"\b(the|a|of|is|and|in|by)$", node.value, re.I)
    (reader.slips if cut_short else reader.doubts).append(Slip(reader.place(node), message))


def check_commas(reader: SettingsReader, node: SequenceNode) -> None:
    if not node.flow_style or not all(isinstance(item, ScalarNode) for item in node.value):
        return
    for left, right in pairwise(node.value):
        if left.style or right.style:
            continue
        touching = (right.start_mark.line, right.start_mark.column) == (left.end_mark.line, left.end_mark.column + 1)
        thousands = touching and left.value[-1:].isdigit() and right.value[:1].isdigit() and ", " in reader.typed(node)
        capitalised = re.match("[A-Z][a-z]", left.value) and re.match(r"[a-z]{2,}( |$)", right.value)
        unclosed = left.value.count("(") > left.value.count(")") or (left.value.count("$") % 2 and "\\" in left.value)
        certain = thousands or unclosed or (capitalised and _CLAUSE.match(right.value))
        if certain or capitalised:
            whole = f"{left.value},{'' if touching else ' '}{right.value}"
            message = f'the comma splits "{whole}" into two options. Put each option in quotes, or on its own line.'
            (reader.slips if certain else reader.doubts).append(Slip(reader.place(left), message))
