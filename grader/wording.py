"""Pieces of the sentences that messages are made of."""

import re
from collections.abc import Iterable
from difflib import get_close_matches


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that this one most resembles, letter case aside."""
    folded = {candidate.casefold(): candidate for candidate in known}
    matches = get_close_matches(name[:100].casefold(), folded, 1, cutoff)
    return folded[matches[0]] if matches else None


def did_you_mean(name: str, known: Iterable[str], otherwise: str = "") -> str:
    names = sorted(known)
    if match := nearest(name, names):
        return f'Did you mean "{match}"?'
    return otherwise or f"Use {listing(names, 'or')}."


def listing(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = list(items) or ["nothing"]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}{'' if count == 1 else 's'}"


def shortened(text: str, longest: int = 80) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def quoted(text: str, longest: int = 80) -> str:
    """Someone's text as a Markdown code span, in which nothing is markup."""
    line = " ".join(shortened(text, longest).split()) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    padding = " " if "`" in line else ""
    return f"{fence}{padding}{line}{padding}{fence}"


def harmless(text: str) -> str:
    """Without the control characters through which text can command a terminal."""
    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
