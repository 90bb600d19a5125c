"""What a student has typed and attached on the server so far."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.course.coursework import Coursework
from grader.course.gradebook import now
from grader.course.marker import FORM_SHEET
from grader.problems.variant import Variant


@dataclass
class Draft:
    answers: dict[str, str] = field(default_factory=dict)  # by the part's full name
    code: str = ""
    files: dict[str, bytes] = field(default_factory=dict)  # which take the typed code's place
    handed_in: bool = field(default=False, compare=False)

    def answers_to(self, variant: Variant) -> dict[str, str]:
        names = {part.id: f"{variant.problem.id}.{part.id}" for part in variant.problem.parts}
        return {id: self.answers[name] for id, name in names.items() if name in self.answers}

    def code_files(self) -> dict[str, bytes]:
        return self.files or ({"solution.py": self.code.encode(errors="replace")} if self.code.strip() else {})

    def as_files(self, variants: Sequence[Variant]) -> dict[str, bytes]:
        """The sheet is JSON, in which no answer can pass for the start of the next."""
        sheet = {each.problem.id: {"variant": each.label, **self.answers_to(each)} for each in variants}
        text = json.dumps(sheet, indent=1, ensure_ascii=False)
        return {**self.code_files(), FORM_SHEET: text.encode(errors="replace")}


def draft_of(work: Coursework, student: str) -> Draft:
    mine = "WHERE assignment = ? AND student = ?"
    if not (row := work.book.run(f"SELECT typed, handed_in FROM drafts {mine}", work.id, student).fetchone()):
        return Draft()
    files = dict(map(tuple, work.book.run(f"SELECT name, content FROM draft_files {mine}", work.id, student)))
    return Draft(**json.loads(row["typed"]), files=files, handed_in=bool(row["handed_in"]))


def save_draft(work: Coursework, student: str, draft: Draft, handed_in: bool = False) -> None:
    """Call it while writing."""
    if (before := draft_of(work, student)) == draft and not handed_in:
        return
    book, typed = work.book, json.dumps({"answers": draft.answers, "code": draft.code})
    book.run("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)", work.id, student, typed, now(), handed_in)
    if before.files != draft.files:
        book.run("DELETE FROM draft_files WHERE assignment = ? AND student = ?", work.id, student)
        for name, content in draft.files.items():
            book.run("INSERT INTO draft_files VALUES (?, ?, ?, ?)", work.id, student, name, content)
