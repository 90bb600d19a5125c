"""Marks and records a class's submissions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from grader.course.coursework import Coursework
from grader.course.intake import Download, contents_of
from grader.course.issuing import code_cases, issued_to
from grader.course.marker import Marked, Marker, Task, Timing
from grader.course.records import (
    Record,
    add_record,
    digest_of,
    latest_first,
    note_sent_again,
    records_of,
    replace_result,
)
from grader.course.review import Summary, review
from grader.course.standing import POLICY_CHANGED, current_standings, log_mark
from grader.course.workers import Workers
from grader.errors import InputError


@dataclass
class Batch:
    work: Coursework
    download: Download
    advance: Callable[[], None]
    replace_times: bool = False
    summary: Summary = field(default_factory=Summary)
    _repeats: list[tuple[str, Timing, int]] = field(default_factory=list)

    def run(self, source: Path, unconfined: bool, workers: Workers) -> Summary:
        work = self.work
        students = self.download.hand_ins
        marker = Marker(work.catalog, work.id, code_cases(work, students, store=True), unconfined, [source])
        for chunk in workers.marked(marker, self._tasks(marker), len(students)):
            with work.book.writing():
                for task, marked in chunk:
                    self._record(task, marked)
            for _ in chunk:
                self.advance()
        # Last, since a download may hold new work that came between two copies of the same files.
        for student, timing, submission in sorted(self._repeats, key=lambda each: each[1].handed_in or ""):
            with work.book.writing():
                self._seen_before(student, timing, next(r for r in records_of(work, student) if r.id == submission))
        for note in self.download.notes:
            self.summary.add(*note)
        everyone = (
            student.id for student in work.roster.students.values() if student.enrolled or student.id in students
        )
        for student, standing in current_standings(work, everyone):
            review(work, student, standing, self.summary)
        return self.summary

    def _tasks(self, marker: Marker) -> Iterator[Task]:
        waiting = ((student, *each) for student, theirs in self.download.hand_ins.items() for each in theirs)
        for student, files, timing in waiting:
            task = Task(student, issued_to(self.work, student), {}, timing)
            try:
                task = task._replace(files=contents_of(files))
            except InputError as error:
                with self.work.book.writing():
                    self._record(task, marker.not_marked(task, "error", f"The files could not be stored: {error}"))
            else:
                if not (same := self._same(task)) or same.is_unfinished:
                    yield task
                    continue
                self.summary.identical += 1
                self._repeats.append((student, timing, same.id))
            self.advance()

    def _same(self, task: Task) -> Record | None:
        digest = digest_of(task.files)
        return next((record for record in records_of(self.work, task.student) if record.digest == digest), None)

    def _record(self, task: Task, marked: Marked) -> None:
        """Looks again for the same files, which another batch may have recorded meanwhile."""
        work, student = self.work, task.student
        log_mark(work, student, POLICY_CHANGED)
        if same := self._same(task):
            self.summary.identical += 1
            if same.is_unfinished:
                replace_result(work, same.id, marked)
                log_mark(work, student, "marked again")
            self._repeats.append((student, task.timing, same.id))
            return
        self.summary.new += 1
        is_old = self.download.is_newest.get(student) is False and not task.timing.handed_in
        newer = latest_first(records_of(work, student))[:1] if is_old else []
        add_record(work, task, marked)
        for record in newer:
            note_sent_again(work, student, record.id)
            self.summary.add("From an older download than one imported before, whose work still counts", student)
        log_mark(work, student, "a submission was marked")

    def _seen_before(self, student: str, timing: Timing, record: Record) -> None:
        """The same files may be an old download imported again, or a student going back to an earlier version."""
        work = self.work
        given = datetime.fromisoformat(timing.handed_in) if timing.handed_in else None
        log_mark(work, student, POLICY_CHANGED)
        if (latest := latest_first(records_of(work, student))[0]).id == record.id or self.replace_times:
            self._correct_timing(student, record, timing, given)
        elif not record.obstacle and self._came_after(student, given, latest):
            note_sent_again(work, student, record.id)
        elif given and not record.handed_in and latest.handed_in and given < latest.handed_in:
            self._correct_timing(student, record, timing, given)
        elif not record.obstacle and not (given and latest.handed_in) and student not in self.download.is_newest:
            self.summary.add(
                "The same files as an older submission, not the newest; --times can tell which is meant", student
            )
        log_mark(work, student, "imported again")

    def _came_after(self, student: str, given: datetime | None, latest: Record) -> bool:
        if given and latest.handed_in:
            return given > latest.handed_in
        return self.download.is_newest.get(student, bool(latest.obstacle))

    def _correct_timing(self, student: str, record: Record, timing: Timing, given: datetime | None) -> None:
        """Work that is sent again later was still handed in at the earlier time."""
        changes = (
            ("handed_in", timing.handed_in, given, record.handed_in),
            ("flagged_late", timing.flagged_late, timing.flagged_late, record.flagged_late),
        )
        for column, stored, new, old in changes:
            if new is None or new == old:
                continue
            if old is None or new < old or self.replace_times:  # type: ignore[operator]
                self.work.book.run(f"UPDATE submissions SET {column} = ? WHERE id = ?", stored, record.id)
                self.work.book.log(self.work.id, student, f"{column.replace('_', ' ')}: {stored}")
            else:
                self.summary.add(
                    "The same files, said to be later than before; only --replace-times takes that", student
                )
