"""A student's mark on an assignment. It is worked out from the records each time, so it follows every policy change."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import timedelta, timezone

from grader.course.adjustments import TOTAL, Adjustments, answer_digest, full_name
from grader.course.coursework import Coursework
from grader.course.issuing import issued_to
from grader.course.records import Record, records_of
from grader.marking.result import Result, State
from grader.problems.display import literal
from grader.wording import counted, listing

STUDENTS_PER_COMMIT = 200
POLICY_CHANGED = "the assignment's file was changed"


@dataclass(frozen=True)
class Standing:
    state: State
    max_score: float
    result: Result  # with the penalty and the staff's decisions
    record: Record | None = None  # the submission that it comes from
    attempts: int = 0
    concerns: tuple[tuple[str, str], ...] = ()  # what needs a person, each under a heading

    @property
    def score(self) -> float | None:
        return self.result.score if self.state == "marked" else None

    def __str__(self) -> str:
        if self.state == "missing":
            return "missing"
        marks = f"{self.result.score:g}/{self.max_score:g}"
        return marks if self.state == "marked" else f"{self.state} ({marks} so far)"


def standing_of(
    work: Coursework, student: str, records: list[Record] | None = None, also_void: Collection[str] = ()
) -> Standing:
    """`records` and `also_void` show what a regrade would give."""
    records = records_of(work, student) if records is None else records
    decided = Adjustments(work, student, also_void)
    if records:
        standing = _from_attempts(work, records, decided)
    else:
        given = [each.problem for each in issued_to(work, student)]
        given = given or [name for pool in work.assignment.problems for name in pool.problems[: pool.pick]]
        parts = (p for name in given for p in work.problems[name].parts if f"{name}.{p.id}" not in decided.voided)
        nothing = Result((), "solutions", (), work.id, student, state="missing")
        standing = Standing("missing", round(sum(part.max_score for part in parts), 6), nothing)
    if total := decided.overrides.get((TOTAL, "")):
        remarks = (f"Staff set the total: {literal(total[1])}",)
        maximum = standing.max_score or sum(problem.points for problem in work.problems.values())
        result = replace(standing.result, state="marked", penalty=0.0, final=(total[0], maximum), remarks=remarks)
        return replace(standing, state="marked", max_score=maximum, result=result, concerns=())
    return standing


def _from_attempts(work: Coursework, records: list[Record], decided: Adjustments) -> Standing:
    allowed, over = work.assignment.attempts or len(records), 0
    used: list[Standing] = []
    unmarked: Standing | None = None  # the latest submission, if it could not be marked
    for record in records:
        if len(used) == allowed:
            over += 1
            continue
        standing = _of_one(work, record, decided)
        unmarked = standing if standing.state == "error" or (record.obstacle and standing.state != "marked") else None
        if not unmarked:
            used.append(standing)
    if unmarked or work.assignment.counts == "last":
        chosen = unmarked or used[-1]
    else:
        # An attempt that waits for a mark may yet turn out the best.
        chosen = max(reversed(used), key=lambda each: each.result.score + each.result.unmarked_points)
    concerns, remarks = list(chosen.concerns), list(chosen.result.remarks)
    if over:
        remarks.append(
            f"{counted(over, 'later submission')} did not count: the limit is {counted(allowed, 'attempt')}."
        )
        concerns.append(("Past the limit on attempts", remarks[-1]))
    elif len(used) > 1 and not unmarked:
        remarks.append(f"This is attempt {used.index(chosen) + 1} of {len(used)}; the {work.assignment.counts} counts.")
    concerns += _overrides_left_behind(chosen, decided)
    return replace(
        chosen, result=replace(chosen.result, remarks=tuple(remarks)), attempts=len(used), concerns=tuple(concerns)
    )


def _of_one(work: Coursework, record: Record, decided: Adjustments) -> Standing:
    result = decided.applied_to(record)
    share, doubt = _late_share(work, record, decided)
    statuses = {part.status for part in result.parts} or ({"pending"} if record.obstacle else set())
    state: State = "error" if "error" in statuses else "pending" if "pending" in statuses or doubt else "marked"
    remarks = [f"Handed in late: {share:.0%} of the score is taken off."] if share else []
    remarks += ["Staff have yet to settle whether this was late."] if doubt else []
    result = replace(result, state=state, penalty=round(share * result.score, 6), remarks=tuple(remarks))
    concerns = [*_concerns(record, result), *([("Lateness to settle", doubt)] if doubt else [])]
    return Standing(state, result.max_score, result, record, concerns=tuple(concerns))


def _late_share(work: Coursework, record: Record, decided: Adjustments) -> tuple[float, str | None]:
    """The share of the score to take off; or why that cannot be told."""
    late, due = work.assignment.late, decided.due
    if not late or not (late.once or late.per_day):
        return 0, None
    if record.handed_in and due:
        return late.share(record.handed_in - due.astimezone(timezone.utc)), None
    if not record.flagged_late or (due and record.imported <= due):
        return 0, None
    if late.per_day or decided.extension:
        return 0, "Flagged late, but the penalty depends on the time. Import it again with that in --times."
    return late.share(timedelta(seconds=1)), None


def _concerns(record: Record, result: Result) -> Iterator[tuple[str, str]]:
    headings = {"error": "Errors", "pending": "Waiting for staff", "unreadable": "Unreadable answers"}
    for status, heading in headings.items():
        parts = [part for part in result.parts if part.status == status and part.type != "essay"]
        if record.obstacle and (parts or (status == "pending" and not result.parts)):
            yield heading, record.obstacle
        elif parts:
            reason = "" if status == "unreadable" else ": " + parts[0].message
            yield heading, listing(map(full_name, parts)) + reason
    if not record.obstacle and any(part.status == "pending" and part.type == "essay" for part in result.parts):
        yield "Essays to mark", ""
    yield from (
        ("Sheets to look at", text)
        for text in result.warnings
        if text.startswith(("The sheet names", "No answer sheet")) or text.endswith("holds no answers.")
    )


def _overrides_left_behind(chosen: Standing, decided: Adjustments) -> Iterator[tuple[str, str]]:
    for part in chosen.result.parts if chosen.record and decided.overrides else ():
        assert chosen.record
        answers = {answer for name, answer in decided.overrides if name == full_name(part)}
        if answers and answer_digest(part, chosen.record) not in answers:
            yield (
                "Overrides of an earlier answer",
                f"{full_name(part)} was answered anew, so its override does not apply.",
            )


def log_mark(work: Coursework, student: str, cause: str) -> Standing:
    """Logs the mark if it is not the one logged last. Call it while writing."""
    standing = standing_of(work, student)
    before = work.book.value("SELECT mark FROM logged_marks WHERE assignment = ? AND student = ?", work.id, student)
    if str(standing) != (before or "missing"):
        work.book.log(work.id, student, f"mark {before or 'missing'} -> {standing} ({cause})")
        work.book.run("INSERT OR REPLACE INTO logged_marks VALUES (?, ?, ?)", work.id, student, str(standing))
    return standing


def current_standings(work: Coursework, students: Iterable[str]) -> Iterator[tuple[str, Standing]]:
    """An edit of the assignment's file changes marks without any command, so whatever reads them logs that."""
    waiting = list(students)
    for start in range(0, len(waiting), STUDENTS_PER_COMMIT):
        with work.book.writing():
            some = [
                (each, log_mark(work, each, POLICY_CHANGED)) for each in waiting[start : start + STUDENTS_PER_COMMIT]
            ]
        yield from some
