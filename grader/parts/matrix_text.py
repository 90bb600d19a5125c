"""A confusion matrix as students write it: named cells, or rows with or without headings."""

import re

from grader.parts import arithmetic
from grader.parts.typed import Unreadable, plain_typography
from grader.wording import listing, quoted

LARGEST = 20
Grid = tuple[tuple[float | None, ...], ...]
_NAME = re.compile(
    r"""["']?\b(tp|fn|fp|tn|(?:true|false)[ -](?:positive|negative))s?(?![^\W\d])["']?\s*[:=]?\s*""", re.I
)
_NUMBER = re.compile(r"-?(?:\d[\d,]*(?:\.\d*)?|\.\d+)(?:/\d+)?%?")


def read_matrix(written: str, places: int) -> Grid:
    text = re.sub(r"\\(begin|end)\{\w+\}|\$", "", plain_typography(written)).replace("\\\\", "\n").replace("&", " ")
    text = re.sub(r"\((TP|FN|FP|TN)\)", r"\1", text, flags=re.I)
    is_named = _NAME.search(text) and re.search(r"[a-z]\W*\d|\d *[a-z]", text, re.I)
    return _named(text, places) if is_named else _rows(text, places)


def _named(text: str, places: int) -> Grid:
    first, *pieces = _NAME.split(text)
    names, values = pieces[::2], pieces[1::2]
    if re.search(r"\d", first) and not re.search(r"\d", values[-1]):  # 46 TP, 31 FN
        values = [first, *values[:-1]]
    elif re.search(r"\d", first) or (len(names) == 4 and not re.search(r"\d", "".join(values[:-1]))):
        raise Unreadable("Put each number right after the name of its cell.")
    cells: dict[str, float | None] = {}
    for name, value in zip(names, values, strict=True):
        short = name.lower() if len(name) == 2 else "".join(word[0] for word in re.split("[ -]", name.lower()))
        if short in cells:
            raise Unreadable(f"{short.upper()} is given twice.")
        typed = re.sub(r"^and\b|\band$", "", value.strip(" \n\t,;|{}[]")).strip(" ,.").rpartition("=")[2]
        typed = typed.strip("()") if typed.count("(") != typed.count(")") else typed
        cells[short] = _number(typed, places) if typed.strip("? ") else None
    return (cells.get("tp"), cells.get("fn")), (cells.get("fp"), cells.get("tn"))


def _rows(text: str, places: int) -> Grid:
    lines = [_heading_and_cells(line) for line in re.split(r"[\n;]|\]\s*,?\s*\[|\)\s*,?\s*\(| / ", text)]
    headings = [heading for heading, cells in lines if cells]
    rows = [[_number(cell, places) for cell in cells[: LARGEST + 2]] for _, cells in lines if cells]
    if len(rows) == 1 and len(rows[0]) == 4:
        rows = [rows[0][:2], rows[0][2:]]
    if len(rows) > 2 and [row[0] for row in rows[1:]] == rows[0] and {len(row) for row in rows[1:]} == {len(rows)}:
        # As pandas prints it, with the classes 0 and 1 as headings.
        order = -1 if rows[0] == [0, 1] else 1
        rows = [row[1:][::order] for row in rows[1:][::order]]
    if len(rows) < 2 or len(set(map(len, rows))) > 1 or max(len(rows), len(rows[0])) > LARGEST:
        found = f"rows of {listing(str(len(row)) for row in rows[:6])} numbers" if rows else "no numbers"
        raise Unreadable(f"This has {found}. A matrix has 2 to {LARGEST} rows of the same length.")
    if len(rows) == len(rows[0]) > 2 and re.match("total|sum|all", headings[-1]):
        rows = [row[:-1] for row in rows[:-1]]
    # Headings that say so outrank the convention.
    turned = all("pred" in heading and "act" not in heading for heading in headings[: len(rows)])
    return tuple(zip(*rows, strict=True)) if turned else tuple(map(tuple, rows))


def _heading_and_cells(line: str) -> tuple[str, list[str]]:
    heading, _, body = line.rpartition(":")
    # Between cells that spaces set apart, a comma inside a number marks thousands.
    grouped = re.search(r"\d +\d", body) and not re.search(r",(?!\d{3}\b)", body)
    words = [word for word in re.split(r"[\s|\[\]()]+" if grouped else r"[\s,|\[\]()]+", body) if word]
    if len(re.findall("pred|act", line, re.I)) > 1:  # the columns' headings, which may hold digits
        return "", []
    start = next((index for index, word in enumerate(words) if _NUMBER.fullmatch(word)), len(words))
    if odd := next((word for word in words[start:] if not _NUMBER.fullmatch(word)), None):
        raise Unreadable(f"{quoted(odd, 30)} in {quoted(line)} is not a number.")
    return " ".join([heading, *words[:start]]).strip().lower(), words[start:]


def _number(typed: str, places: int) -> float:
    value = arithmetic.evaluate(arithmetic.normalised(typed[:200]), places)
    return int(value) if value.denominator == 1 else float(value)
