"""An assignment's sheet, tried by someone who has the gradebook. Nothing is stored."""

from collections.abc import Sequence
from pathlib import Path

from grader.catalog.assignments import assignment_files
from grader.catalog.lookup import Catalog
from grader.course.coursework import gradebook_path, open_coursework
from grader.course.issuing import code_cases, issued_to
from grader.course.marker import Marker, Task
from grader.marking.result import Result
from grader.submissions.files import gather


def marked_as_issued(read: Result, paths: Sequence[Path], catalog: Catalog, unconfined: bool) -> Result | None:
    """None if the gradebook does not know the assignment and the student that the sheet names."""
    if not gradebook_path(catalog).is_file() or read.assignment not in assignment_files(catalog):
        return None
    with open_coursework(catalog, str(read.assignment), released=False) as work:
        if not (student := work.roster.find(str(read.student))) or not (issued := issued_to(work, student.id)):
            return None
        marker = Marker(catalog, work.id, code_cases(work, [student.id], store=False), unconfined, paths)
    with marker.sandbox() as sandbox:
        return marker.mark_files(Task(student.id, issued, {}), gather(paths), sandbox).result.at(read.reveal)
