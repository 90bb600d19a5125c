"""What each view needs of its request."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timezone

from flask import abort, current_app, request

from grader.course.coursework import Coursework
from grader.course.gradebook import Gradebook
from grader.course.links import Holder, holder_of
from grader.reports.pages import render
from grader.submissions.files import LARGEST_UPLOAD
from grader.web.forms import TOO_LARGE
from grader.web.rates import Rates
from grader.web.site import Edition, Site

ARRIVED = "whywrong.arrived"
_ON_EVERY_PAGE = {"home": "/", "home_name": "Practice", "largest_upload": LARGEST_UPLOAD, "too_large": TOO_LARGE}


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def count(kind: str, who: str = "") -> None:
    """Against the limit of this kind, for a link or else the request's address."""
    rates: Rates = current_app.extensions["rates"]
    rates.count(kind, who or str(request.remote_addr))


def arrived() -> datetime:
    """Not now: in a rush before a deadline, a request may have waited for its turn."""
    moment: datetime = request.environ.setdefault(ARRIVED, datetime.now(timezone.utc))
    return moment


def wants_json() -> bool:
    return request.is_json or request.accept_mimetypes.best == "application/json"


def page(template: str, **values: object) -> str:
    return render(f"web/{template}", False, **(_ON_EVERY_PAGE | values))


@dataclass(frozen=True)
class Visit:
    """A request that came by a link."""

    holder: Holder
    home: str
    book: Gradebook
    edition: Edition

    @property
    def seal(self) -> str:
        """Shows that a form came from this link's own page."""
        return hmac.new(self.home.encode(), b"form", "sha256").hexdigest()[:24]

    def page(self, template: str, **values: object) -> str:
        name = "All assignments" if self.holder.is_staff else "Your assignments"
        return page(template, home=self.home, home_name=name, holder=self.holder, seal=self.seal, **values)

    def assignments(self) -> list[str]:
        """Those that were issued to the student; for staff, to anyone."""
        if self.holder.is_staff:
            return released(self.book)
        query = "SELECT 1 FROM issued WHERE assignment = ? AND student = ?"
        return [name for name in released(self.book) if self.book.value(query, name, self.holder.id)]

    def work(self, name: str) -> Coursework:
        if name not in self.assignments() or name not in self.edition.assignment_ids:
            abort(404)
        return self.edition.work(self.book, name)


def released(book: Gradebook) -> list[str]:
    """It skips along the index, which has a row for each student and problem."""
    names = [""]
    while name := book.value("SELECT min(assignment) FROM issued WHERE assignment > ?", names[-1]):
        names.append(name)
    return names[1:]


@contextmanager
def visiting(token: str, as_staff: bool) -> Iterator[Visit]:
    unknown = "This link is not valid. Check that it was copied whole, or ask your instructor for a new one."
    if not site().has_gradebook:
        abort(404, unknown)
    count("link", token[:64])
    is_form = request.method == "POST" and not request.is_json
    seal = request.form.get("seal", "") if is_form else ""  # an upload is read before the turn is taken
    with site().turn, site().gradebook() as book:
        holder = holder_of(book, token)
        if not holder or holder.is_staff != as_staff:
            count("wrong link")
            abort(404, unknown)
        visit = Visit(holder, f"/{'staff' if as_staff else 's'}/{token}", book, site().edition)
        if is_form and not hmac.compare_digest(seal.encode(errors="replace"), visit.seal.encode()):
            abort(403, "This form did not come from your link's own page. Open your link, and send it from there.")
        with site().turn_of(("staff " if as_staff else "student ") + holder.id):
            yield visit
