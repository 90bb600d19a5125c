"""The staff's pages, behind a link of their own."""

from contextlib import suppress
from datetime import datetime
from urllib.parse import quote

from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue

from grader.course.adjustments import COMMENT, Adjustments, criteria_of
from grader.course.coursework import Coursework
from grader.course.essays import Cell, Essay, essays_in, read_mark, record_marks, variant_for, waiting_essays
from grader.course.history import history_of
from grader.course.roster import Student
from grader.course.sittings import all_sittings
from grader.course.standing import current_standings, standing_of
from grader.course.statistics import class_figures
from grader.errors import InputError
from grader.parts.essay import EssayPart
from grader.web.context import Visit, arrived, visiting
from grader.wording import listing

pages = Blueprint("staff", __name__, url_prefix="/staff/<token>")
LONGEST_COMMENT = 20_000


@pages.get("")
def home(token: str) -> str:
    with visiting(token, as_staff=True) as visit:
        rows = []
        for name in (name for name in visit.assignments() if name in visit.edition.assignment_ids):
            count = visit.book.value("SELECT count(DISTINCT student) FROM submissions WHERE assignment = ?", name)
            title = name
            with suppress(InputError):
                title = visit.work(name).assignment.title
            rows.append((name, title, count, visit.edition.faults.get(name)))
        return visit.page("staff_home.html", rows=rows)


def _page(visit: Visit, work: Coursework, template: str, **values: object) -> str:
    return visit.page(template, address=f"{visit.home}/{quote(work.id)}", title=work.assignment.title, **values)


@pages.get("/<name>")
def report(token: str, name: str) -> ResponseReturnValue:
    with visiting(token, as_staff=True) as visit:
        work = visit.work(name)
        # The page asks again every few seconds, and most times nothing has happened.
        if request.args.get("since") == (latest := str(visit.book.value("SELECT max(id) FROM log"))):
            return "", 204
        sitting = sum(bool(each.started) and each.phase(arrived()) == "open" for each in all_sittings(work))
        return _page(visit, work, "staff_report.html", figures=class_figures(work), latest=latest, sitting=sitting)


@pages.get("/<name>/students")
def students(token: str, name: str) -> str:
    with visiting(token, as_staff=True) as visit:
        work = visit.work(name)
        standings = current_standings(work, (student.id for student in work.roster.enrolled))
        rows = [(work.roster.students[id], str(standing), standing.attempts) for id, standing in standings]
        return _page(visit, work, "staff_students.html", rows=rows)


def _student(work: Coursework, file_name: str) -> Student:
    return work.roster.by_file_name(file_name) or abort(404)


@pages.get("/<name>/students/<who>")
def student(token: str, name: str, who: str) -> str:
    with visiting(token, as_staff=True) as visit:
        work = visit.work(name)
        found = _student(work, who)
        standing = standing_of(work, found.id)
        history = history_of(work, found.id, standing)
        return _page(
            visit,
            work,
            "staff_student.html",
            student=found,
            result=standing.result.at("solutions"),
            essays=[essay.part for essay, _ in essays_in(work, found.id, standing)],
            history=history,
            events=[(datetime.fromisoformat(entry["at"]), entry["event"]) for entry in history["log"]],
            due=work.assignment.due,
        )


@pages.get("/<name>/essays")
def next_essay(token: str, name: str) -> ResponseReturnValue:
    with visiting(token, as_staff=True) as visit:
        work = visit.work(name)
        # One question for the whole class, then the next.
        waiting = sorted(
            (essay.part, work.roster.students[essay.student].file_name) for essay, _ in waiting_essays(work)
        )
        if not waiting:
            return _page(visit, work, "staff_essay.html", essay=None)
        after = request.args.get("part", ""), request.args.get("after", "")
        part, who = next((each for each in waiting if each > after), waiting[0])
        return redirect(f"{visit.home}/{quote(name)}/essays/{quote(who)}/{quote(part)}?waiting={len(waiting)}", 303)


@pages.route("/<name>/essays/<who>/<part>", methods=["GET", "POST"])
def essay(token: str, name: str, who: str, part: str) -> ResponseReturnValue:
    with visiting(token, as_staff=True) as visit:
        work = visit.work(name)
        id = _student(work, who).id
        written = essays_in(work, id, standing_of(work, id))
        found, marked = next((pair for pair in written if pair[0].part == part), None) or abort(404)
        question, variant = work.parts[part], variant_for(work, found)
        assert isinstance(question, EssayPart)
        onward = f"{visit.home}/{quote(name)}/essays?part={quote(part)}&after={quote(who)}"
        recorded = Adjustments(work, id).essays.get((part, found.answer), {})
        values = {f"mark.{key}": value if isinstance(value, str) else f"{value:g}" for key, value in recorded.items()}
        faults: list[str] = []
        if request.method == "POST":
            values = request.form.to_dict()
            if not (faults := _record(visit, work, found, question)):
                return redirect(onward, 303)
        texts = {each.id: variant.render(each.text) for each in question.rubric}
        return _page(
            visit,
            work,
            "staff_essay.html",
            essay=found,
            marked=marked,
            problem=variant.render(variant.problem.text),
            criteria=[(key, most, texts.get(key, "The whole answer")) for key, most in criteria_of(question).items()],
            values=values,
            faults=faults,
            onward=onward,
            waiting=request.args.get("waiting", 0, type=int),
        ), 422 if faults else 200


def _record(visit: Visit, work: Coursework, essay: Essay, question: EssayPart) -> list[str]:
    """Gives what stands in the way. A blank field changes nothing."""
    if request.form.get("answer") != essay.answer:
        return ["The student has handed in another answer meanwhile. It is shown here; mark it again."]
    given: dict[str, float | str] = {}
    try:
        for criterion, most in criteria_of(question).items():
            if text := request.form.get(f"mark.{criterion}", "").strip():
                given[criterion] = read_mark(text, criterion, most)
    except ValueError as remedy:
        return [str(remedy)]
    if len(comment := request.form.get(f"mark.{COMMENT}", "").strip()) > LONGEST_COMMENT:
        return [f"The comment is over the limit of {LONGEST_COMMENT:,} characters. Shorten it."]
    given |= {COMMENT: comment} if comment else {}
    cells = {(essay, key): [Cell(value, visit.holder.id, "just now")] for key, value in given.items()}
    clashes = record_marks(work, cells, replace="replace" in request.form).clashes
    recorded = Adjustments(work, essay.student).essays.get((essay.part, essay.answer), {})
    if not clashes and (lacking := [key for key in criteria_of(question) if key not in recorded]):
        return [
            f"The essay is marked once {listing(lacking)} {'has a mark' if len(lacking) == 1 else 'have marks'} too."
        ]
    return [f"This clashes with another marker's, and was left as it was: {each}" for each in clashes]
