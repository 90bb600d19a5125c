"""Essays go out to markers as spreadsheets, and come back as marks."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from grader.authoring.scaffold import write_new
from grader.course.adjustments import COMMENT, answer_digest, criteria_of, full_name
from grader.course.coursework import Coursework
from grader.course.issuing import variants_of
from grader.course.records import records_of
from grader.course.standing import POLICY_CHANGED, current_standings, log_mark
from grader.errors import InputError
from grader.parts.essay import EssayPart
from grader.problems.yaml_nodes import number_in
from grader.reports.plain_text import to_text
from grader.spreadsheets import csv_text, find_columns, read_spreadsheet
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


def write_sheets(work: Coursework, folder: Path, markers: list[str]) -> dict[Path, int]:
    """One file for each essay question and marker, with the essays that still wait; and how many each holds."""
    rows: dict[str, list[list[str]]] = {}
    for student, standing in current_standings(work, (each.id for each in work.roster.enrolled)):
        for part in standing.result.parts if standing.record and not standing.record.obstacle else ():
            essay = work.parts.get(full_name(part))
            if part.status == "pending" and isinstance(essay, EssayPart) and standing.record:
                variant = next(each for each in variants_of(work, student) if each.problem.id == part.problem)
                reference = Essay(student, full_name(part), answer_digest(part, standing.record)).reference(work.id)
                texts = (to_text(text, 10_000) for text in (part.ask, essay.criteria(variant)))
                rows.setdefault(full_name(part), []).append([reference, student, *texts, part.typed])
    files, sizes, turn = {}, {}, 0
    for name, waiting in rows.items():
        essay = work.parts[name]
        assert isinstance(essay, EssayPart)
        criteria = [f"{id} (0 to {most:g})" for id, most in criteria_of(essay).items()]
        header = ["ref", "student", "question", "rubric", "answer", *criteria, "comment", "marker"]
        for index, marker in enumerate(markers):
            if share := waiting[(index - turn) % len(markers) :: len(markers)]:
                path = folder / f"{name}-{index + 1}-{re.sub(r'[^A-Za-z0-9_-]', '_', marker)[:40]}.csv"
                table = [header, *([*row, *[""] * len(criteria), "", marker] for row in share)]
                files[path], sizes[path] = csv_text(table).encode("utf-8-sig", errors="replace"), len(share)
        turn += len(waiting)
    write_new(files)
    return sizes


def read_sheets(work: Coursework, paths: list[Path], replace: bool) -> Returned:
    """A blank cell changes nothing. A marker may change their own mark; another's only with `replace`."""
    essays = {essay.reference(work.id): essay for essay in _all_essays(work)}
    given: dict[tuple[Essay, str], list[Cell]] = {}
    for path in paths:
        for essay, criterion, cell in _cells(work, path, essays):
            given.setdefault((essay, criterion), []).append(cell)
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


def _all_essays(work: Coursework) -> Iterator[Essay]:
    for student in work.roster.students:
        for record in records_of(work, student):
            written = (
                part
                for part in record.result.parts
                if part.typed and isinstance(work.parts.get(full_name(part)), EssayPart)
            )
            yield from (Essay(student, full_name(part), answer_digest(part, record)) for part in written)


def _cells(work: Coursework, path: Path, essays: dict[str, Essay]) -> Iterator[tuple[Essay, str, Cell]]:
    lines = read_spreadsheet(path)
    if not (found := find_columns(lines, {"ref": "ref", "comment": "comment comments", "marker": "marker"}, "ref")):
        raise InputError(
            f'{path}:1: no column is named "ref". Give a file that `grade essays {work.id} --out DIR` wrote.'
        )
    columns, rows = found
    header = [
        re.fullmatch(r"(.*?)\s*\(0 to .*\)", cell, re.IGNORECASE) for cell in lines[len(lines) - len(rows) - 1][1]
    ]
    scored = {match[1].casefold(): index for index, match in enumerate(header) if match}
    for line, cells in rows:
        row, place = dict(enumerate(cells)), f"{path}:{line}"
        if not (reference := row.get(columns["ref"], "")) and not any(row.get(index) for index in scored.values()):
            continue
        if not (essay := essays.get(reference.lower())):
            raise InputError(
                f'{place}: "{shortened(reference)}" is no essay of {work.id}. Leave the ref column as it was written.'
            )
        part, marker = work.parts[essay.part], row.get(columns.get("marker", -1)) or path.stem
        assert isinstance(part, EssayPart)
        for criterion, most in criteria_of(part).items():
            if text := row.get(scored.get(criterion.casefold(), -1), ""):
                if (points := number_in(text.replace(",", "."))) is None or not 0 <= points <= most:
                    raise InputError(
                        f'{place}: "{shortened(text)}" under {criterion} is not a mark. Give 0 to {most:g}, or nothing.'
                    )
                yield essay, criterion, Cell(float(points), marker, place)
        if comment := row.get(columns.get("comment", -1)):
            yield essay, COMMENT, Cell(comment, marker, place)
