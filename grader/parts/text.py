"""`type: text`: a word or two, from a list of accepted answers."""

import re
from dataclasses import dataclass
from typing import Any

from grader.parts.typed import RIGHT, WRONG, Reading, TypedPart, Verdict, folded, undressed
from grader.problems.display import text_of
from grader.problems.variant import Variant


@dataclass(frozen=True, kw_only=True, eq=False)
class TextPart(TypedPart):
    type = "text"
    otherwise = "This is not among the accepted answers. Check the term, and its spelling."

    def candidates(self, lines: list[str]) -> list[str]:
        return [" ".join([lines[0], *(line for line in lines[1:] if line[0].isspace())])]

    def parse(self, text: str, variant: Variant) -> Reading:
        words = " ".join(text.split())
        return Reading(words, words)

    def expect(self, value: Any, variant: Variant) -> tuple[str, ...]:
        accepted = tuple(map(text_of, value if isinstance(value, (list, tuple)) else [value]))
        if not accepted or not all(text.strip() for text in accepted):
            raise ValueError("gives no text. It must give an accepted answer, or a list of them.")
        return accepted

    def judge(self, reading: Reading, expected: tuple[str, ...]) -> Verdict:
        # A gloss may follow, but not a second thought.
        term = re.sub(r" \((?!or\b|not\b)[^()]*\)$", "", undressed(reading.value))
        return WRONG if {_essence(reading.value), _essence(term)}.isdisjoint(map(_essence, expected)) else RIGHT

    def show(self, expected: tuple[str, ...]) -> str:
        return expected[0]

    def instructions(self, variant: Variant) -> str:
        return "Write a word or two. Capitals and hyphens do not matter."


def _essence(text: str) -> str:
    words = folded(text).split()
    if len(words) > 1 and words[0] in ("the", "a", "an") and len(words[1]) > 2:
        del words[0]
    return (" " if any(character.isdigit() for character in text) else "").join(words)
