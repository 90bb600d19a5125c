"""When a student may see an assignment on the server, hand it in, and learn how they did."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from grader.catalog.assignments import Assignment
from grader.catalog.policies import Extension
from grader.course.adjustments import extensions_of
from grader.course.coursework import Coursework
from grader.marking.result import Reveal

GRACE = timedelta(seconds=2)  # for what was sent at a quiz's last moment
Phase = Literal["early", "ready", "open", "closed"]


@dataclass(frozen=True)
class Sitting:
    assignment: Assignment
    student: str
    extension: Extension
    started: datetime | None = None
    attempts: int = 0

    @property
    def due(self) -> datetime | None:
        return self.assignment.due_for(self.extension)

    @property
    def minutes(self) -> float | None:
        return self.assignment.minutes and self.assignment.minutes * self.extension.factor

    @property
    def closes(self) -> datetime | None:
        """The last moment for handing in."""
        assignment, due = self.assignment, self.due
        last: datetime | None = None if assignment.late else due
        if assignment.closes:
            extra = timedelta(minutes=(self.minutes or 0) - (assignment.minutes or 0))
            last = max(filter(None, (assignment.closes + extra, due)))
        if due and self.attempts and assignment.reveal == "solutions":  # which are shown from then on
            last = due
        timed_out = self.started + timedelta(minutes=self.minutes) if self.started and self.minutes else None
        return min(filter(None, (last, timed_out)), default=None)

    def phase(self, moment: datetime) -> Phase:
        assignment, closes = self.assignment, self.closes
        if assignment.opens and moment < assignment.opens:
            return "early"
        grace = GRACE if self.started and self.minutes else timedelta()
        if (closes and moment > closes + grace) or (assignment.attempts and self.attempts >= assignment.attempts):
            return "closed"
        return "ready" if self.minutes and not self.started else "open"

    def is_over(self, moment: datetime) -> bool:
        """Someone who could still hand in late does not hold up the class's results."""
        phase = self.phase(moment)
        is_sitting_now = phase == "open" and self.minutes
        return phase == "closed" or bool(self.due and moment > self.due and not is_sitting_now)

    def reveal(self, moment: datetime) -> Reveal:
        """No key shows to a student who could still use it, unless nothing ever closes the assignment."""
        assignment = self.assignment
        ends = assignment.attempts or self.due or self.closes
        return (
            "hints"
            if assignment.reveal == "solutions" and ends and self.phase(moment) != "closed"
            else assignment.reveal
        )


def sitting_of(work: Coursework, student: str, attempts: int) -> Sitting:
    started = work.book.value("SELECT started FROM sittings WHERE assignment = ? AND student = ?", work.id, student)
    extension = extensions_of(work, student).get(student, Extension())
    return Sitting(work.assignment, student, extension, started and datetime.fromisoformat(started), attempts)


def all_sittings(work: Coursework) -> Iterator[Sitting]:
    """Of the enrolled students to whom it was issued, with the attempts that they used on the server."""
    extensions = extensions_of(work)
    query = """
        SELECT id, started, attempts FROM students LEFT JOIN sittings ON student = id AND assignment = ?
        WHERE enrolled AND EXISTS (SELECT 1 FROM issued WHERE issued.student = id AND issued.assignment = ?)"""
    for id, started, attempts in work.book.run(query, work.id, work.id).fetchall():
        moment = started and datetime.fromisoformat(started)
        yield Sitting(work.assignment, id, extensions.get(id, Extension()), moment, attempts or 0)


def results_are_held(work: Coursework, moment: datetime) -> bool:
    return work.assignment.hold_results and not all(each.is_over(moment) for each in all_sittings(work))


def note(work: Coursework, student: str, column: str, value: object) -> None:
    """Call it while writing."""
    statement = (
        f"INSERT INTO sittings (assignment, student, {column}) VALUES (?, ?, ?) ON CONFLICT (assignment, student)"
    )
    work.book.run(f"{statement} DO UPDATE SET {column} = excluded.{column}", work.id, student, value)


def start(work: Coursework, student: str, moment: datetime) -> None:
    """The clock runs once."""
    with work.book.writing():
        if not sitting_of(work, student, 0).started:
            note(work, student, "started", moment.isoformat())
            work.book.log(work.id, student, "started the quiz")


def is_unsettled(work: Coursework, sitting: Sitting, moment: datetime) -> bool:
    """Whether a quiz's time has ended with nothing done about the draft. Extra time can make it end again."""
    if not (sitting.started and sitting.minutes and sitting.closes and moment > sitting.closes + GRACE):
        return False
    query = "SELECT settled_until FROM sittings WHERE assignment = ? AND student = ?"
    settled = work.book.value(query, work.id, sitting.student)
    return not settled or datetime.fromisoformat(settled) < sitting.closes
