"""The answer types. Each has one module, with its settings, its reading and its marking."""

from grader.parts.choice import ChoicePart, MultiPart
from grader.parts.code import CodePart
from grader.parts.number import NumberPart
from grader.parts.text import TextPart
from grader.problems.model import Part

TYPES: dict[str, type[Part]] = {kind.type: kind for kind in (NumberPart, ChoicePart, MultiPart, TextPart, CodePart)}
