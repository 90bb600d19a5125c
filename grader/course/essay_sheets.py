"""Essays go out to markers as spreadsheets, and come back as marks."""

import re
from collections.abc import Iterator
from pathlib import Path

from grader.authoring.scaffold import write_new
from grader.course.adjustments import COMMENT, answer_digest, criteria_of, full_name
from grader.course.coursework import Coursework
from grader.course.essays import Cell, Essay, Returned, read_mark, record_marks, variant_for, waiting_essays
from grader.course.records import records_of
from grader.errors import InputError
from grader.parts.essay import EssayPart
from grader.reports.plain_text import to_text
from grader.spreadsheets import csv_text, find_columns, read_spreadsheet
from grader.wording import shortened


def write_sheets(work: Coursework, folder: Path, markers: list[str]) -> dict[Path, int]:
    """One file for each essay question and marker, with the essays that still wait; and how many each holds."""
    rows: dict[str, list[list[str]]] = {}
    for waits, part in waiting_essays(work):
        essay = work.parts[waits.part]
        assert isinstance(essay, EssayPart)
        texts = (to_text(text, 10_000) for text in (part.ask, essay.criteria(variant_for(work, waits))))
        rows.setdefault(waits.part, []).append([waits.reference(work.id), waits.student, *texts, part.typed])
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
    """A blank cell changes nothing."""
    essays = {essay.reference(work.id): essay for essay in _all_essays(work)}
    given: dict[tuple[Essay, str], list[Cell]] = {}
    for path in paths:
        for essay, criterion, cell in _cells(work, path, essays):
            given.setdefault((essay, criterion), []).append(cell)
    return record_marks(work, given, replace)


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
                try:
                    yield essay, criterion, Cell(read_mark(text, criterion, most), marker, place)
                except ValueError as remedy:
                    raise InputError(f"{place}: {remedy}") from None
        if comment := row.get(columns.get("comment", -1)):
            yield essay, COMMENT, Cell(comment, marker, place)
