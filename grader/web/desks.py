"""What handing in from a form and from a terminal have in common."""

from flask import abort

from grader.course import sittings
from grader.course.desk import Desk
from grader.course.issuing import secret_seed
from grader.course.records import Record
from grader.marking.result import Result
from grader.web.context import Visit, arrived, site


def desk_for(visit: Visit, name: str) -> Desk:
    work = visit.work(name)
    if work.assignment.opens and arrived() < work.assignment.opens:
        abort(403, f"This opens on {work.assignment.opens:%A %d %B %Y at %H:%M %Z}.")
    desk = site().desk(work, visit.holder.id)
    if work.assignment.minutes:
        desk.settle(arrived())
    return desk


def shown(desk: Desk, result: Result) -> Result | None:
    """None while the results are held."""
    if sittings.results_are_held(desk.work, arrived()):
        return None
    return result.at(desk.sitting().reveal(arrived()))


def receipt_code(desk: Desk, record: Record) -> str:
    return f"{secret_seed(desk.work, desk.student, 'receipt', record.digest):032x}"[:12]
