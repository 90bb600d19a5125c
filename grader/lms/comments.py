"""Feedback for an LMS's comment field, which a teacher may have written in too."""

import re

from grader.marking.result import Result
from grader.reports.pages import feedback_fragment

_EARLIER = "Earlier comment:"


def html_comment(result: Result, existing: str) -> str:
    """Takes the place of earlier feedback, and keeps what a person wrote below it."""
    if re.match(r"(\s|<[^<>]*>)*Score: [\d.]+ / [\d.]+", existing[:1000]):
        existing = existing.rpartition(_EARLIER)[2].removeprefix("</p>").strip() if _EARLIER in existing else ""
    return feedback_fragment(result) + (f"<p>{_EARLIER}</p>\n{existing}" if existing else "")
