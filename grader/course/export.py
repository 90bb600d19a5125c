"""Marks and feedback, out of the gradebook."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from grader.course.adjustments import full_name, voided_parts
from grader.course.coursework import Coursework
from grader.course.release import write_whole
from grader.course.standing import current_standings
from grader.marking.result import Result, Reveal
from grader.spreadsheets import csv_text

_COLUMNS = ["student", "name", "status", "score", "max_score", "penalty", "attempts", "handed_in", "email"]


def export_csv(work: Coursework, path: Path) -> Counter[str]:
    """Gives the number of students in each state. A score is empty unless the state is `marked`."""
    voided = voided_parts(work)
    parts = [name for name in work.parts if name not in voided]
    rows: list[list[object]] = [[*_COLUMNS, *parts]]
    for id, standing in current_standings(work, (student.id for student in work.roster.enrolled)):
        student, record = work.roster.students[id], standing.record
        scores = {full_name(part): part.score for part in standing.result.parts}
        penalty = standing.result.penalty if standing.state == "marked" else None
        handed_in = record.handed_in.isoformat() if record and record.handed_in else None
        marks = [standing.state, standing.score, standing.max_score, penalty, standing.attempts]
        rows.append([id, student.name, *marks, handed_in, student.email, *map(scores.get, parts)])
    write_whole(path, csv_text(rows))
    return Counter(str(row[2]) for row in rows[1:])


def export_pages(work: Coursework, folder: Path, render: Callable[[Result], str], reveal: Reveal) -> Counter[str]:
    states: Counter[str] = Counter()
    for id, standing in current_standings(work, (student.id for student in work.roster.enrolled)):
        write_whole(folder / f"{work.roster.students[id].file_name}.html", render(standing.result.at(reveal)))
        states[standing.state] += 1
    return states
