"""Personal links. The gradebook keeps only their hashes, so a link cannot be shown again; a new one can be made."""

import hashlib
import secrets
from typing import NamedTuple

from grader.course.gradebook import Gradebook, now


class Holder(NamedTuple):
    id: str  # the student's, or the name of the member of staff
    name: str
    is_staff: bool


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_link(book: Gradebook, who: str, is_staff: bool = False) -> str:
    """Its path. Call it while writing."""
    token = secrets.token_hex(20)
    book.run(
        "INSERT INTO links VALUES (?, ?, ?, ?)", _digest(token), *((None, who) if is_staff else (who, None)), now()
    )
    return f"/{'staff' if is_staff else 's'}/{token}"


def has_link(book: Gradebook) -> set[str]:
    return {row[0] for row in book.run("SELECT student FROM links WHERE student IS NOT NULL")}


def revoke(book: Gradebook, who: str, is_staff: bool) -> int:
    """Gives the number of links that stop working. Call it while writing."""
    if not is_staff:
        book.log("", who, "links revoked")
    return book.run(f"DELETE FROM links WHERE {'staff' if is_staff else 'student'} = ?", who).rowcount


def holder_of(book: Gradebook, token: str) -> Holder | None:
    query = "SELECT student, staff, name, enrolled FROM links LEFT JOIN students ON student = id WHERE digest = ?"
    row = book.run(query, _digest(token)).fetchone()
    if row and row["staff"]:
        return Holder(row["staff"], row["staff"], True)
    return Holder(row["student"], row["name"], False) if row and row["enrolled"] else None
