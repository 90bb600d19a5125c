"""Essays, and the marks that people give them."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.course.adjustments import answer_digest, full_name
from grader.course.coursework import Coursework
from grader.course.issuing import variants_of
from grader.course.standing import POLICY_CHANGED, Standing, current_standings, log_mark
from grader.marking.result import PartResult
from grader.parts.essay import EssayPart
from grader.problems.variant import Variant
from grader.problems.yaml_nodes import number_in
from grader.wording import shortened


class Essay(NamedTuple):
    student: str
    part: str
    answer: str  # its digest

    def reference(self, assignment: str) -> str:
        """Names the row in a way that no spreadsheet reformats, as it would the id 007."""
        return "e-" + hashlib.sha256(json.dumps([assignment, *self]).encode()).hexdigest()[:12]


class Cell(NamedTuple):
    value: float | str
    marker: str
    place: str


@dataclass
class Returned:
    recorded: int = 0
    clashes: list[str] = field(default_factory=list)


def essays_in(work: Coursework, student: str, standing: Standing) -> Iterator[tuple[Essay, PartResult]]:
    """Those that are written, in the attempt that counts."""
    record = standing.record
    for part in standing.result.parts if record and not record.obstacle else ():
        if record and part.typed and isinstance(work.parts.get(full_name(part)), EssayPart):
            yield Essay(student, full_name(part), answer_digest(part, record)), part


def waiting_essays(work: Coursework) -> Iterator[tuple[Essay, PartResult]]:
    for student, standing in current_standings(work, (each.id for each in work.roster.enrolled)):
        yield from (pair for pair in essays_in(work, student, standing) if pair[1].status == "pending")


def variant_for(work: Coursework, essay: Essay) -> Variant:
    return next(each for each in variants_of(work, essay.student) if each.problem.id == essay.part.rpartition(".")[0])


def read_mark(text: str, criterion: str, most: float) -> float:
    """Raises ValueError with the remedy."""
    if (points := number_in(text.replace(",", "."))) is None or not 0 <= points <= most:
        raise ValueError(f'"{shortened(text)}" under {criterion} is not a mark. Give 0 to {most:g}, or nothing.')
    return float(points)


def record_marks(work: Coursework, given: dict[tuple[Essay, str], list[Cell]], replace: bool) -> Returned:
    """By essay and criterion. A marker may change their own mark; another's only with `replace`."""
    returned, book = Returned(), work.book
    query = (
        "SELECT value, marker FROM essay_marks WHERE (assignment, student, part, answer, criterion) = (?, ?, ?, ?, ?)"
    )
    with book.writing():
        for (essay, criterion), cells in given.items():
            what, cell = f"{essay.part}, {criterion or 'comment'}", cells[0]
            old = book.run(query, work.id, *essay, criterion).fetchone()
            if old and old["marker"] not in (each.marker for each in cells) and not replace:
                cells = [Cell(old["value"], old["marker"], "recorded earlier"), *cells]
            if len({each.value for each in cells}) > 1:
                sides = "; ".join(f"{_shown(each.value)} from {each.marker} ({each.place})" for each in cells)
                returned.clashes.append(f"{essay.student}: {what}: {sides}")
            elif not old or old["value"] != cell.value:
                log_mark(work, essay.student, POLICY_CHANGED)
                book.run(
                    "INSERT OR REPLACE INTO essay_marks VALUES (?, ?, ?, ?, ?, ?, ?)",
                    work.id,
                    *essay,
                    criterion,
                    *cell[:2],
                )
                book.log(work.id, essay.student, f"{what}: {_shown(cell.value)} from {cell.marker}")
                log_mark(work, essay.student, "essay marked")
                returned.recorded += 1
    return returned


def _shown(value: float | str) -> str:
    return f'"{shortened(value)}"' if isinstance(value, str) else f"{value:g}"
