"""Feedback for an LMS's comment field, which a teacher may have written in too."""

import re

from grader.marking.result import Result
from grader.reports.pages import feedback_fragment

_END = "End of the automatic feedback."
# The LMS's export may have taken the tags out.
_START = re.compile(r"(<div[^<>]*>\s*<h2[^<>]*>\s*)?Score: [\d.]+ / [\d.]+(?=\s*(</h2>|\s\d|Full marks|Staff set))")


def html_comment(result: Result, existing: str) -> str:
    """Takes the place of earlier feedback. What a person wrote above or below that is kept, below."""
    ours, found, below = existing.rpartition(_END)
    if found and (start := _START.search(ours)):
        existing = f"{ours[: start.start()].strip()}\n{below.removeprefix('</p>').strip()}".strip()
    return f'{feedback_fragment(result)}\n<p style="color:#525c6b;">{_END}</p>\n{existing}'.rstrip()
