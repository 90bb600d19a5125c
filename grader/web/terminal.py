"""The server's side of `grade submit --to`."""

import base64
import re
from typing import Any

from flask import Blueprint, abort, jsonify, request
from flask.typing import ResponseReturnValue

from grader.course.desk import Closed, NotTaken
from grader.course.records import file_names
from grader.course.standing import standing_of
from grader.marking.result import FORMAT
from grader.reports.letter import feedback_letter
from grader.reports.pages import feedback_fragment, feedback_page
from grader.reports.plain_text import to_line
from grader.web import forms
from grader.web.context import Visit, arrived, count, visiting
from grader.web.desks import desk_for, receipt_code, shown

pages = Blueprint("terminal", __name__, url_prefix="/s/<token>")


@pages.post("")
def from_the_terminal(token: str, name: str | None = None) -> ResponseReturnValue:
    """It takes {"files": {name: base64}, "pages": ["html"]}."""
    count("hand-in", token[:64])
    try:
        sent = request.get_json()
        files = forms.checked_files({key: base64.b64decode(text) for key, text in sent["files"].items()})
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        abort(400, "This is not what `grade submit --to` sends.")
    except forms.Rejected as reason:
        abort(reason.status, str(reason))
    with visiting(token, as_staff=False) as visit:
        desk = desk_for(visit, name or _assignment_of(visit, files))
        try:
            record = desk.hand_in(files, arrived())
        except (Closed, NotTaken) as reason:
            abort(409 if isinstance(reason, Closed) else 422, to_line(str(reason)))
        result = shown(desk, standing_of(desk.work, desk.student, [record]).result)
        held = {"format": FORMAT, "assignment": desk.work.id, "student": desk.student, "score": None, "parts": []}
        answer: dict[str, Any] = {
            "result": {
                **(result.to_dict() if result else held),
                "held": result is None,
                "receipt": receipt_code(desk, record),
                "handed_in": (record.handed_in or record.imported).isoformat(timespec="seconds"),
                "files": file_names(desk.work, record.id),
            }
        }
    renderers = {"text": feedback_letter, "html": feedback_page, "fragment": feedback_fragment}
    wanted = sent.get("pages") if isinstance(sent.get("pages"), list) else []
    return jsonify(answer | {kind: render(result) for kind, render in renderers.items() if result and kind in wanted})


def _assignment_of(visit: Visit, files: dict[str, bytes]) -> str:
    """The one that the sheet names, or else the only one."""
    theirs = visit.assignments()
    for content in files.values():
        named = re.search(rb"(?im)^\W*assignment\W*[:=]\W*([\w.-]+)", content[:4000].replace(b"\0", b""))
        if found := [each for each in theirs if named and each.casefold() == named[1].decode().casefold()]:
            return found[0]
    if len(theirs) != 1:
        abort(422, "The files do not say which assignment they are for. Give the address of that assignment's page.")
    return theirs[0]
