"""A student's own pages, behind their link."""

from contextlib import suppress
from datetime import datetime
from urllib.parse import quote

from flask import Blueprint, Response, abort, jsonify, redirect, request
from flask.typing import ResponseReturnValue

from grader.course import sittings
from grader.course.desk import Closed, Desk, NotTaken
from grader.course.drafts import Draft, draft_of, save_draft
from grader.course.issuing import secret_seed, variants_of
from grader.course.records import file_names, records_of
from grader.course.standing import standing_of
from grader.errors import InputError
from grader.reports.handout import blank_sheet, starter_code
from grader.reports.plain_text import to_line
from grader.submissions.files import kind_of
from grader.web import forms
from grader.web.context import Visit, arrived, count, site, visiting, wants_json
from grader.web.desks import desk_for, receipt_code, shown
from grader.web.terminal import from_the_terminal

pages = Blueprint("student", __name__, url_prefix="/s/<token>")


def _address(visit: Visit, desk: Desk) -> str:
    return f"{visit.home}/{quote(desk.work.id)}"


@pages.get("")
def home(token: str) -> str:
    with visiting(token, as_staff=False) as visit:
        rows = []
        for name in visit.assignments():
            with suppress(InputError):  # one broken file must not hide the other assignments
                if name not in visit.edition.assignment_ids:
                    continue
                work = visit.work(name)
                desk = site().desk(work, visit.holder.id)
                desk.settle(arrived())
                standing, sitting = standing_of(work, desk.student), desk.sitting()
                result = shown(desk, standing.result)
                rows.append((sitting, sitting.phase(arrived()), standing.record is not None, result))
        return visit.page("assignments.html", rows=rows)


@pages.route("/<name>", methods=["GET", "POST"])
def assignment(token: str, name: str) -> ResponseReturnValue:
    if request.is_json:
        return from_the_terminal(token, name)
    action = request.form.get("action", "hand-in") if request.method == "POST" else ""
    if action == "hand-in":
        count("hand-in", token[:64])
    with visiting(token, as_staff=False) as visit:
        desk = desk_for(visit, name)
        work, student = desk.work, desk.student
        if action == "start" and desk.sitting().phase(arrived()) == "ready":
            sittings.start(work, student, arrived())
        if action == "start":
            return redirect(_address(visit, desk), 303)
        draft = draft_of(work, student)
        if not action:
            return _assignment_page(visit, desk, draft)
        draft = forms.edited(draft, forms.posted_draft(variants_of(work, student)))
        try:
            return _hand_in(visit, desk, draft) if action == "hand-in" else _save(visit, desk, draft)
        except Closed as reason:
            message, status = str(reason), 409
        except (forms.Rejected, NotTaken) as reason:
            message, status = str(reason), getattr(reason, "status", 422)
            with suppress(Closed, forms.Rejected):
                _keep(desk, draft)
        if wants_json():
            return jsonify(error=to_line(message)), status
        verb = "handed in" if action == "hand-in" else "saved"
        return _assignment_page(visit, desk, draft, f"**This was not {verb}.** {message}"), status


def _keep(desk: Desk, draft: Draft) -> None:
    forms.check_length(draft)
    desk.check_open(arrived())
    with desk.work.book.writing():
        save_draft(desk.work, desk.student, draft)


def _save(visit: Visit, desk: Desk, draft: Draft) -> ResponseReturnValue:
    if files := forms.posted_files():
        if not forms.is_all_code(files):
            raise forms.Rejected("A draft keeps only `.py` and `.ipynb` files. Attach a sheet when you hand in.")
        draft.files = files
    _keep(desk, draft)
    if not wants_json():
        return redirect(f"{_address(visit, desk)}?saved", 303)
    variants = variants_of(desk.work, desk.student)
    posted = forms.posted_draft(variants)
    readings = {name: each for variant in variants for name, each in forms.readings(variant, posted).items()}
    return jsonify(readings=readings, files=list(draft.files), seconds=_seconds_left(desk.sitting()))


def _hand_in(visit: Visit, desk: Desk, draft: Draft) -> ResponseReturnValue:
    forms.check_length(draft)
    uploaded, variants = forms.posted_files(), variants_of(desk.work, desk.student)
    if forms.is_all_code(uploaded):
        draft.files = uploaded or draft.files
        files = draft.as_files(variants)
    else:
        files = (
            uploaded if any(kind_of(name) in ("code", ".zip") for name in uploaded) else draft.code_files() | uploaded
        )
    record = desk.hand_in(files, arrived(), draft)
    return redirect(f"{_address(visit, desk)}/receipt/{receipt_code(desk, record)}", 303)


def _seconds_left(sitting: sittings.Sitting) -> float | None:
    if not (sitting.started and sitting.minutes and sitting.closes):
        return None
    return (sitting.closes - datetime.now(sitting.closes.tzinfo)).total_seconds()


def _assignment_page(visit: Visit, desk: Desk, draft: Draft, message: str = "") -> str:
    work, student, sitting = desk.work, desk.student, desk.sitting()
    records = records_of(work, student)
    phase, standing = sitting.phase(arrived()), standing_of(work, student, records)
    variants = variants_of(work, student) if phase == "open" else []
    seed = secret_seed(work, student, "order", 0) if work.assignment.shuffle else None
    starter = starter_code(variants)
    if seed is not None:
        variants.sort(key=lambda variant: forms.rank(seed, variant.problem.id))
    return visit.page(
        "assignment.html",
        address=_address(visit, desk),
        sitting=sitting,
        phase=phase,
        is_late=bool(sitting.due and arrived() > sitting.due),
        seconds=_seconds_left(sitting),
        forms=[forms.filled(variant, draft, seed) for variant in variants],
        starter=starter,
        draft=draft,
        receipts=[(receipt_code(desk, record), record) for record in records],
        result=shown(desk, standing.result),
        message=message,
        saved="saved" in request.args,
        timed_out=any(record.handed_in == sitting.ended for record in records if sitting.ended),
    )


@pages.get("/<name>/receipt/<code>")
def receipt(token: str, name: str, code: str) -> str:
    with visiting(token, as_staff=False) as visit:
        desk = desk_for(visit, name)
        records = records_of(desk.work, desk.student)
        record = next((each for each in records if receipt_code(desk, each) == code), None) or abort(404)
        sitting = desk.sitting()
        return visit.page(
            "receipt.html",
            address=_address(visit, desk),
            code=code,
            record=record,
            files=file_names(desk.work, record.id),
            sitting=sitting,
            phase=sitting.phase(arrived()),
            result=shown(desk, standing_of(desk.work, desk.student, [record]).result),
        )


@pages.get("/<name>/<any('answers.txt', 'solution.py'):file>")
def download(token: str, name: str, file: str) -> Response:
    with visiting(token, as_staff=False) as visit:
        desk = desk_for(visit, name)
        if desk.sitting().phase(arrived()) != "open":
            abort(403, "This is not open to you now.")
        variants = variants_of(desk.work, desk.student)
    text = blank_sheet(variants, name, desk.student) if file == "answers.txt" else starter_code(variants) or abort(404)
    return Response(text, mimetype="text/plain", headers={"Content-Disposition": f"attachment; filename={file}"})
