"""Submissions in the gradebook: their bytes, their times and their results."""

import hashlib
import json
from dataclasses import dataclass
from datetime import datetime

from grader.course.coursework import Coursework
from grader.course.gradebook import now
from grader.course.intake import Timing
from grader.course.marker import Marked, Task
from grader.marking.result import PartResult, ProblemResult, Result


@dataclass(frozen=True)
class Record:
    id: int
    digest: str
    imported: datetime
    handed_in: datetime | None
    flagged_late: bool | None
    problems_digest: str
    obstacle: str | None
    result: Result

    @property
    def is_unfinished(self) -> bool:
        """Whether marking it again could get further, with nothing corrected."""
        return bool(self.obstacle) or any(part.score is None and part.type != "essay" for part in self.result.parts)


def digest_of(files: dict[str, bytes]) -> str:
    """Of the contents alone, since a second download renames files."""
    return hashlib.sha256(b"".join(sorted(hashlib.sha256(content).digest() for content in files.values()))).hexdigest()


def records_of(work: Coursework, student: str) -> list[Record]:
    """In the order in which they were handed in or, where that is not known of all, imported."""
    rows = work.book.run("SELECT * FROM submissions WHERE assignment = ? AND student = ? ORDER BY id", work.id, student)
    records = [
        Record(
            row["id"],
            row["digest"],
            datetime.fromisoformat(row["imported"]),
            datetime.fromisoformat(row["handed_in"]) if row["handed_in"] else None,
            None if row["flagged_late"] is None else bool(row["flagged_late"]),
            row["problems_digest"],
            row["obstacle"],
            _loaded(row["result"]),
        )
        for row in rows
    ]
    if all(record.handed_in for record in records):
        records.sort(key=lambda record: record.handed_in or record.imported)
    return records


def files_of(work: Coursework, submission: int) -> dict[str, bytes]:
    query = "SELECT name, content FROM files JOIN contents USING (digest) WHERE submission = ? ORDER BY name"
    return dict(map(tuple, work.book.run(query, submission)))


def file_names(work: Coursework, submission: int) -> list[str]:
    return [row[0] for row in work.book.run("SELECT name FROM files WHERE submission = ? ORDER BY name", submission)]


def add_record(work: Coursework, task: Task, marked: Marked, timing: Timing) -> None:
    values = (
        work.id,
        task.student,
        digest_of(task.files),
        now(),
        *timing,
        work.digest,
        marked.obstacle,
        _stored(marked.result),
    )
    submission = work.book.run("INSERT INTO submissions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *values).lastrowid
    for name, content in task.files.items():
        digest = hashlib.sha256(content).hexdigest()
        work.book.run("INSERT OR IGNORE INTO contents VALUES (?, ?)", digest, content)
        work.book.run("INSERT INTO files VALUES (?, ?, ?)", submission, name, digest)


def replace_result(work: Coursework, submission: int, marked: Marked) -> None:
    values = work.digest, marked.obstacle, _stored(marked.result), submission
    work.book.run("UPDATE submissions SET problems_digest = ?, obstacle = ?, result = ? WHERE id = ?", *values)


def _stored(result: Result) -> str:
    """Fields by name: one that is added later needs a default, and one that is renamed a migration."""
    problems = [{**vars(problem), "parts": [vars(part) for part in problem.parts]} for problem in result.problems]
    return json.dumps(
        {"problems": problems, "warnings": result.warnings, "assignment": result.assignment, "student": result.student}
    )


def _loaded(text: str) -> Result:
    stored = json.loads(text)
    problems = []
    for problem in stored["problems"]:
        parts = tuple(PartResult(**part | {"mistakes": tuple(part["mistakes"])}) for part in problem["parts"])
        problems.append(ProblemResult(**problem | {"parts": parts}))
    return Result(tuple(problems), "solutions", tuple(stored["warnings"]), stored["assignment"], stored["student"])
