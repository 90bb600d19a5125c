"""Overrides and extensions for one student."""

from collections.abc import Iterator
from contextlib import contextmanager

from grader.catalog.policies import read_moment
from grader.course.adjustments import answer_digest, full_name
from grader.course.coursework import Coursework
from grader.course.gradebook import Gradebook
from grader.course.records import records_of
from grader.course.standing import POLICY_CHANGED, Standing, log_mark
from grader.errors import InputError
from grader.wording import counted


@contextmanager
def _logged(work: Coursework, student: str, event: str, cause: str) -> Iterator[Standing]:
    with work.book.writing():
        yield log_mark(work, student, POLICY_CHANGED)
        work.book.log(work.id, student, event)
        log_mark(work, student, cause)


def override(work: Coursework, student: str, part: str | None, score: float | None, reason: str) -> None:
    """Sets a part's mark, or with no part the total, penalty and all. No score takes the override back."""
    name = work.part_named(part) if part else None
    if not reason.strip():
        raise InputError("the reason is empty. Say why with --reason: it is logged, and the student sees it.")
    what, book = name or "the total", work.book
    event = f"override of {what} taken back: {reason}" if score is None else f"{what} set to {score:g}: {reason}"
    with _logged(work, student, event, "override") as standing:
        if score is None:
            mine = "WHERE assignment = ? AND student = ?"
            query = [f"DELETE FROM overrides {mine} AND part = ?", name] if name else [f"DELETE FROM totals {mine}"]
            if not book.run(query[0], work.id, student, *query[1:]).rowcount:
                raise InputError(f"{student} has no override of {what}. `grade show {work.id} {student}` lists them.")
        elif name is None:
            _check_range(score, standing.max_score, what)
            values = score, standing.max_score, len(records_of(work, student)), reason
            book.run("INSERT OR REPLACE INTO totals VALUES (?, ?, ?, ?, ?, ?)", work.id, student, *values)
        else:
            marked = next((each for each in standing.result.parts if full_name(each) == name), None)
            if marked is None or standing.record is None:
                raise InputError(f"{student} has handed in no {name}. Leave the part out to set the total.")
            _check_range(score, marked.max_score, what)
            answer = answer_digest(marked, standing.record)
            book.run(
                "INSERT OR REPLACE INTO overrides VALUES (?, ?, ?, ?, ?, ?)",
                work.id,
                student,
                name,
                answer,
                score,
                reason,
            )


def _check_range(score: float, most: float, what: str) -> None:
    if not 0 <= score <= most:
        raise InputError(f"{score:g} is not a possible score for {what}. Give 0 to {most:g}.")


def extend(work: Coursework, student: str, until: str | None, days: float | None, reason: str) -> None:
    """With neither a moment nor a number of days, takes the extension back."""
    due = work.assignment.due
    if days is not None and due is None:
        raise InputError(f"{work.id} has no `due` to count days from. Add one, or give --until.")
    try:
        moment = read_moment(until, due.tzinfo if due else None, whole_day=True) if until else None
    except ValueError as remedy:
        raise InputError(f'cannot use --until "{until}". {remedy}') from None
    if moment and due and moment <= due:
        raise InputError(f"{moment:%Y-%m-%d %H:%M} is not after the deadline, {due:%Y-%m-%d %H:%M}. Give a later time.")
    event = (
        f"extended until {moment.isoformat()}"
        if moment
        else f"extended by {counted(days, 'day')}"
        if days
        else "extension taken back"
    )
    with _logged(work, student, f"{event}: {reason}" if reason else event, "extension"):
        work.book.run("DELETE FROM extensions WHERE assignment = ? AND student = ?", work.id, student)
        if moment or days:
            work.book.run(
                "INSERT INTO extensions VALUES (?, ?, ?, ?)", work.id, student, moment and moment.isoformat(), days
            )


def give_extra_time(book: Gradebook, student: str, factor: float, reason: str) -> None:
    """On every timed quiz. A factor of 1 takes it back."""
    with book.writing():
        book.run("INSERT OR REPLACE INTO time_factors VALUES (?, ?)", student, factor)
        book.log("", student, f"given {factor:g} times the minutes of each quiz" + f": {reason}" * bool(reason))
