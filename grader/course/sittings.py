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
    ended: datetime | None = None  # for good, since the keys may have been shown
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
        return min(filter(None, (last, timed_out, self.ended)), default=None)

    def phase(self, moment: datetime) -> Phase:
        assignment, closes = self.assignment, self.closes
        if assignment.opens and moment < assignment.opens:
            return "early"
        grace = GRACE if self.started and self.minutes else timedelta()
        if (closes and moment > closes + grace) or (assignment.attempts and self.attempts >= assignment.attempts):
            return "closed"
        return "ready" if self.minutes and not self.started else "open"

    def reveal(self, moment: datetime) -> Reveal:
        """No key shows to a student who could still use it, unless nothing ever closes the assignment."""
        assignment = self.assignment
        ends = assignment.attempts or self.due or self.closes
        return (
            "hints"
            if assignment.reveal == "solutions" and ends and self.phase(moment) != "closed"
            else assignment.reveal
        )


def _moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def sitting_of(work: Coursework, student: str, attempts: int) -> Sitting:
    query = "SELECT started, ended FROM sittings WHERE assignment = ? AND student = ?"
    started, ended = map(_moment, work.book.run(query, work.id, student).fetchone() or (None, None))
    extension = extensions_of(work, student).get(student, Extension())
    return Sitting(work.assignment, student, extension, started, ended, attempts)


def all_sittings(work: Coursework) -> Iterator[Sitting]:
    """Of the enrolled students to whom it was issued, with the attempts that they used on the server."""
    extensions = extensions_of(work)
    query = """
        SELECT id, started, ended, attempts FROM students LEFT JOIN sittings ON student = id AND assignment = ?
        WHERE enrolled AND EXISTS (SELECT 1 FROM issued WHERE issued.student = id AND issued.assignment = ?)"""
    for id, started, ended, attempts in work.book.run(query, work.id, work.id).fetchall():
        yield Sitting(
            work.assignment, id, extensions.get(id, Extension()), _moment(started), _moment(ended), attempts or 0
        )


def results_are_held(work: Coursework, moment: datetime) -> bool:
    return work.assignment.hold_results and not all(each.phase(moment) == "closed" for each in all_sittings(work))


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


def is_unsettled(sitting: Sitting, moment: datetime) -> bool:
    """Whether a quiz's time has ended with nothing done about the draft."""
    is_running = sitting.started and sitting.minutes and not sitting.ended
    return bool(is_running and sitting.closes and moment > sitting.closes + GRACE)
