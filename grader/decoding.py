"""Bytes, as editors and spreadsheets save them, to text."""

import re

from charset_normalizer import from_bytes

from grader.errors import InputError


def decode(content: bytes, name: str) -> str:
    """The file's text, with plain newlines."""
    # Among all code pages the guess goes wrong on short files, and symbols such as − and ₂ must not count as noise.
    match = from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{name}: this is not a text file. Save it as plain text, in UTF-8.")
    return re.sub(r"\r+\n|[\r\u2028\u2029\x85]", "\n", str(match))
