"""The numbers in a download's file names, which an LMS wants again on the feedback that is returned."""

import re

from grader.course.coursework import Coursework


def addresses_of(work: Coursework, system: str) -> dict[str, str]:
    """By student. It is empty where the work came in a form that takes no file back."""
    query = "SELECT student, address FROM lms_addresses WHERE system = ? AND assignment = ? ORDER BY student"
    return dict(map(tuple, work.book.run(query, system, work.id)))


def note_addresses(work: Coursework, system: str, addresses: dict[str, str]) -> dict[str, bool]:
    """Call it while writing. Attachments' numbers grow, so they tell whose work here is their newest."""
    known, is_newest = addresses_of(work, system), {}
    for student, address in addresses.items():
        old, new = (re.search(r"_(\d{1,18})$", each) for each in (known.get(student, ""), address))
        if old and new:
            is_newest[student] = int(new[1]) >= int(old[1])
        if is_newest.get(student, True):
            work.book.run("INSERT OR REPLACE INTO lms_addresses VALUES (?, ?, ?, ?)", system, work.id, student, address)
    return is_newest
