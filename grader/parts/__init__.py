"""The answer types. Each has one module, with its settings, its reading and its marking."""

from grader.parts.choice import ChoicePart, MultiPart
from grader.parts.code import CodePart
from grader.parts.essay import EssayPart
from grader.parts.formula import FormulaPart
from grader.parts.items import SetPart
from grader.parts.matrix import MatrixPart
from grader.parts.number import NumberPart
from grader.parts.text import TextPart
from grader.parts.tree import TreePart
from grader.problems.model import Part

TYPES: dict[str, type[Part]] = {
    kind.type: kind
    for kind in (
        NumberPart,
        ChoicePart,
        MultiPart,
        TextPart,
        MatrixPart,
        TreePart,
        FormulaPart,
        SetPart,
        EssayPart,
        CodePart,
    )
}
