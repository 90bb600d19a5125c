"""The one page that a whole class gets. It holds each student's questions, but no key, name or readable id."""

import unicodedata
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from grader.problems.variant import Variant
from grader.reports.handout import handout_of, starter_code
from grader.reports.pages import render


def id_code(student: str) -> str:
    """64-bit FNV-1a, as `class_handout.js` works it out. It hides nothing from a determined reader, and need not."""
    code = 0xCBF29CE484222325
    for byte in unicodedata.normalize("NFC", student).encode():
        code = (code ^ byte) * 0x100000001B3 % 2**64
    return f"{code:x}"


class ClassHandout:
    def __init__(self, assignment: str, title: str, due: datetime | None) -> None:
        self.assignment, self.title, self.due = assignment, title, due
        self._pieces: dict[str, int] = {}  # most questions are the same for everyone, and are kept once
        self._students: dict[str, dict[str, Any]] = {}

    def _piece(self, text: str) -> int:
        return self._pieces.setdefault(text, len(self._pieces))

    def add(self, student: str, variants: Sequence[Variant]) -> None:
        problems = []
        for variant in variants:
            handout = handout_of(variant)
            blocks = [render("form.html", handout=handout, question=None)]
            blocks += (render("form.html", handout=handout, question=each) for each in handout.questions)
            problems.append({"id": handout.id, "variant": handout.variant, "pieces": list(map(self._piece, blocks))})
        code = starter_code(variants)
        self._students[student] = {"problems": problems, "code": self._piece(code) if code else None}

    def html(self) -> str:
        students = {id_code(id): entry for id, entry in self._students.items()}
        # An id may be typed in another letter case, unless that could be someone else's.
        alike: dict[str, list[str]] = {}
        for id in self._students:
            alike.setdefault(id_code(id.lower()), []).append(id_code(id))
        aliases = {code: codes[0] for code, codes in alike.items() if len(codes) == 1 and code not in students}
        data = {"assignment": self.assignment, "pieces": list(self._pieces), "students": students, "aliases": aliases}
        return render("class_handout.html", title=self.title, due=self.due, data=data)
