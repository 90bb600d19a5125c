"""What staff are told after a batch: the counts, and all that needs a person."""

from collections import Counter
from dataclasses import dataclass, field

from grader.course.coursework import Coursework
from grader.course.issuing import issued_to
from grader.course.records import Record, file_names
from grader.course.standing import Standing
from grader.submissions.files import kind_of
from grader.wording import listing


@dataclass
class Summary:
    new: int = 0
    identical: int = 0
    states: Counter[str] = field(default_factory=Counter)
    needs_a_person: dict[str, list[tuple[str, str]]] = field(default_factory=dict)

    def add(self, heading: str, who: str, what: str = "") -> None:
        self.needs_a_person.setdefault(heading, []).append((who, what))


def review(work: Coursework, student: str, standing: Standing, summary: Summary) -> None:
    record = standing.record
    summary.states[standing.state] += 1
    for heading, what in standing.concerns:
        summary.add(heading, student, what)
    if standing.state == "missing":
        summary.add("Missing students", student)
    if not work.roster.students[student].enrolled:
        summary.add("Work from withdrawn students, which is stored but not exported", student)
    if len(issued_to(work, student)) < sum(pool.pick for pool in work.assignment.problems):
        summary.add(f"Not given every problem yet; run `grade release {work.id}`", student)
    if record is None:
        return
    if record.problems_digest != work.digest:
        summary.add(f"Marked before a problem was changed; run `grade regrade {work.id}`", student)
    if standing.lacks_a_time:
        summary.add("No time of handing in, so no penalty was taken; give --times, or Moodle's --worksheet", student)
    if lacking := _files_sent_earlier(work, student, record):
        summary.add("Resubmissions that lack a file sent earlier", student, listing(lacking))


def _files_sent_earlier(work: Coursework, student: str, record: Record) -> list[str]:
    """A file of the same kind under a new name stands in for the old one."""
    query = "SELECT max(id) FROM submissions WHERE assignment = ? AND student = ? AND id < ? AND obstacle IS NULL"
    if not (before := work.book.value(query, work.id, student, record.id)):
        return []
    old, new = file_names(work, before), file_names(work, record.id)
    fewer = Counter(map(kind_of, old)) - Counter(map(kind_of, new))
    return [name for name in old if name not in new and kind_of(name) in fewer.keys() - {".html"}]
