"""Marks the stored answers again, on the stored values."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import groupby

from grader.course.adjustments import full_name, voided_parts
from grader.course.coursework import Coursework
from grader.course.issuing import code_cases, issued_to
from grader.course.marker import Marked, Marker, Task
from grader.course.records import files_of, records_of, replace_result
from grader.course.standing import POLICY_CHANGED, Standing, log_mark, standing_of
from grader.course.workers import Workers
from grader.marking.result import PartResult


@dataclass(frozen=True)
class Change:
    student: str
    before: str
    after: str
    reasons: list[str]
    lowers: bool
    applied: bool


@dataclass(frozen=True)
class Regrade:
    work: Coursework
    void: list[str]
    apply: bool
    allow_lower: bool

    def submissions(self) -> list[tuple[str, int]]:
        query = "SELECT student, id FROM submissions WHERE assignment = ? ORDER BY student, id"
        return list(map(tuple, self.work.book.run(query, self.work.id)))

    def run(self, unconfined: bool, workers: Workers, advance: Callable[[], None]) -> list[Change]:
        work, stored = self.work, self.submissions()
        students = list(dict.fromkeys(student for student, _ in stored))
        marker = Marker(work.catalog, work.id, code_cases(work, students, store=self.apply), unconfined)
        before_voiding = {student: str(standing_of(work, student)) for student in students if self.void}
        if self.apply:
            self._record_voids(students)
        tasks = (Task(student, issued_to(work, student), files_of(work, id)) for student, id in stored)
        chunks = workers.marked(marker, tasks, len(stored))
        results = zip(stored, (pair for chunk in chunks for pair in chunk), strict=True)
        changes = []
        for student, theirs in groupby(results, key=lambda each: each[0][0]):
            # A submission that was too large to store has no files to mark again.
            marks = {id: marked for (_, id), (task, marked) in theirs if task.files}
            with work.book.writing() if self.apply else nullcontext():
                changes += self._regrade(student, marks, before_voiding.get(student))
            advance()
        return changes

    def _record_voids(self, students: list[str]) -> None:
        work = self.work
        with work.book.writing():
            for part in sorted(set(self.void) - voided_parts(work)):
                work.book.run("INSERT INTO voided VALUES (?, ?)", work.id, part)
                work.book.log(work.id, "", f"{part} was voided")
                for student in students:
                    log_mark(work, student, f"{part} was voided")

    def _regrade(self, student: str, marks: dict[int, Marked], before_voiding: str | None) -> list[Change]:
        work, records = self.work, records_of(self.work, student)
        again = [
            replace(r, result=marks[r.id].result, obstacle=marks[r.id].obstacle) if r.id in marks else r
            for r in records
        ]
        old, new = (standing_of(work, student, some, self.void) for some in (records, again))
        # By share, since the maximum changes with the parts. Losing a final mark to an error or a wait counts too.
        smaller = new.result.score * old.max_score < old.result.score * new.max_score - 1e-6
        lowers = smaller or (old.state == "marked" != new.state)
        differences = list(_differences(old, new))
        reasons = [*(f"{part} is dropped" for part in self.void), *differences]
        applied = self.apply and (self.allow_lower or not lowers)
        if applied:
            log_mark(work, student, POLICY_CHANGED)
            for id, marked in marks.items():
                replace_result(work, id, marked)
            for difference in differences:
                work.book.log(work.id, student, f"regraded {difference}")
            log_mark(work, student, "regrade")
        before = before_voiding or str(old)
        changed = before != str(new) or differences
        return [Change(student, before, str(new), reasons, lowers, applied)] if changed else []


def _differences(old: Standing, new: Standing) -> Iterator[str]:
    def mark(part: PartResult | None) -> str:
        return (
            "absent"
            if part is None
            else part.status + ("" if part.score is None else f" {part.score:g}/{part.max_score:g}")
        )

    if old.record and new.record and old.record.id != new.record.id:
        yield "another attempt counts now"
    was, now = ({full_name(part): part for part in standing.result.parts} for standing in (old, new))
    for name in {**was, **now}:
        a, b = was.get(name), now.get(name)
        if mark(a) != mark(b):
            answer = f"; answered {' '.join(b.typed.split())[:40]}" if b and b.typed else ""
            key = (
                f"; the key was {a.key[:40]} and is {b.key[:40]}"
                if a and b and a.key and b.key and a.key != b.key
                else ""
            )
            yield " ".join(f"{name}: {mark(a)} -> {mark(b)}{answer}{key}".split())
