"""Marks and records a class's submissions."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path, PurePosixPath

from grader.course.coursework import Coursework
from grader.course.intake import Download, Timing, contents_of
from grader.course.issuing import code_cases, issued_to
from grader.course.marker import Marked, Marker, Task
from grader.course.records import Record, add_record, digest_of, file_names, records_of, replace_result
from grader.course.standing import POLICY_CHANGED, Standing, current_standings, log_mark
from grader.course.workers import TASKS_PER_CHUNK, marked_in_chunks
from grader.errors import InputError
from grader.submissions.files import CODE_SUFFIXES
from grader.wording import listing


@dataclass
class Summary:
    new: int = 0
    identical: int = 0
    states: Counter[str] = field(default_factory=Counter)
    needs_a_person: dict[str, list[tuple[str, str]]] = field(default_factory=dict)

    def add(self, heading: str, who: str, what: str = "") -> None:
        self.needs_a_person.setdefault(heading, []).append((who, what))


@dataclass
class Batch:
    work: Coursework
    download: Download
    timings: dict[str, Timing]
    advance: Callable[[], None]
    summary: Summary = field(default_factory=Summary)

    def run(self, source: Path, unconfined: bool, jobs: int) -> Summary:
        work = self.work
        marker = Marker(work.catalog, work.id, code_cases(work, self.download.files, store=True), unconfined, [source])
        jobs = min(jobs, 1 + len(self.download.files) // TASKS_PER_CHUNK)
        for chunk in marked_in_chunks(marker, self._tasks(marker), jobs):
            with work.book.writing():
                for task, marked in chunk:
                    self._record(task, marked)
            for _ in chunk:
                self.advance()
        for name in self.download.unmatched:
            self.summary.add("Unmatched files", name)
        everyone = (
            student.id
            for student in work.roster.students.values()
            if student.enrolled or student.id in self.download.files
        )
        for student, standing in current_standings(work, everyone):
            self._review(student, standing)
        return self.summary

    def _tasks(self, marker: Marker) -> Iterator[Task]:
        for student, files in self.download.files.items():
            task = Task(student, issued_to(self.work, student), {})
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
                if student in self.timings:
                    with self.work.book.writing():
                        self._note_time(student, same)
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
            self._note_time(student, same)
            return
        self.summary.new += 1
        add_record(work, task, marked, self.timings.get(student, Timing()))
        work.book.log(work.id, student, f"handed in {listing(task.files)}")
        log_mark(work, student, "a submission was marked")

    def _note_time(self, student: str, record: Record) -> None:
        """The same files, sent again later, were still handed in at the earlier time."""
        handed_in, flag = self.timings.get(student, Timing())
        earlier = handed_in and (not record.handed_in or datetime.fromisoformat(handed_in) < record.handed_in)
        if earlier:
            self.work.book.run("UPDATE submissions SET handed_in = ? WHERE id = ?", handed_in, record.id)
            self.work.book.log(self.work.id, student, f"the time of handing in was given as {handed_in}")
        elif handed_in and datetime.fromisoformat(handed_in) != record.handed_in:
            self.summary.add("The same files with a later time, which was not taken", student)
        if flag is not None and record.flagged_late is not False:
            self.work.book.run("UPDATE submissions SET flagged_late = ? WHERE id = ?", flag, record.id)
        log_mark(self.work, student, "lateness was given")

    def _review(self, student: str, standing: Standing) -> None:
        work, summary, record = self.work, self.summary, standing.record
        summary.states[standing.state] += 1
        for heading, what in standing.concerns:
            summary.add(heading, student, what)
        if standing.state == "missing":
            summary.add("Missing students", student)
        if not work.roster.students[student].enrolled:
            summary.add("Work from withdrawn students, which is stored but not exported", student)
        if record is None:
            return
        if record.problems_digest != work.digest:
            summary.add(f"Marked before a problem was changed; run `grade regrade {work.id}`", student)
        late, due = work.assignment.late, work.assignment.due
        untimed = not record.handed_in and record.flagged_late is None
        if late and (late.once or late.per_day) and untimed and not (due and record.imported <= due):
            summary.add("No time of handing in, so no penalty was taken; give --times", student)
        if lacking := self._files_sent_earlier(student, record):
            summary.add("Resubmissions that lack a file sent earlier", student, listing(lacking))

    def _files_sent_earlier(self, student: str, record: Record) -> list[str]:
        """A file of the same kind under a new name stands in for the old one."""
        query = "SELECT max(id) FROM submissions WHERE assignment = ? AND student = ? AND id < ?"
        if not (before := self.work.book.value(query, self.work.id, student, record.id)):
            return []
        old, new = file_names(self.work, before), file_names(self.work, record.id)

        def kind(name: str) -> str:
            return "code" if (suffix := PurePosixPath(name).suffix.lower()) in CODE_SUFFIXES else suffix

        fewer = Counter(map(kind, old)) - Counter(map(kind, new))
        return [name for name in old if name not in new and kind(name) in fewer and kind(name) != ".html"]
