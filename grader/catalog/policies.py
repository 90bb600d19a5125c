"""When work is due, and what lateness costs."""

import math
import re
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

_EXAMPLE = "Write it as in 2027-03-01 23:59 Europe/London."


@dataclass(frozen=True)
class Late:
    """A share of the earned score. With neither share, penalties are left to the LMS."""

    once: float = 0
    per_day: float = 0

    def share(self, delay: timedelta) -> float:
        """Each day that has begun counts."""
        return min(1, self.once + self.per_day * math.ceil(delay / timedelta(days=1))) if delay > timedelta() else 0


@dataclass(frozen=True)
class Extension:
    """What one student is allowed beyond the rest."""

    until: datetime | None = None
    days: float = 0
    factor: float = 1  # on a quiz's minutes


def read_late(text: str) -> Late:
    if text.strip().lower() in ("lms", "none"):
        return Late()
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?%( ?(?:per|a|each|/) ?day)?", text.strip(), re.IGNORECASE)
    if not match or float(match[1]) > 100:
        raise ValueError("Write 20% for a flat penalty, 10% per day, or lms to leave penalties to the LMS.")
    return Late(per_day=float(match[1]) / 100) if match[2] else Late(once=float(match[1]) / 100)


def read_moment(
    text: str,
    zone: tzinfo | None,
    *,
    day_first: bool | None = None,
    whole_day: bool = False,
    from_midnight: bool = False,
) -> datetime:
    """Raises ValueError with a remedy.

    With `whole_day`, a bare date or minute lasts to its end, as a deadline does; with `from_midnight`, it is its start.
    """
    from dateutil import parser

    written, named = re.fullmatch(
        r"(.*?)(?:\s+([A-Za-z_]+(?:/[\w+-]+)+|UTC|GMT))?", text.strip()[:200], re.DOTALL
    ).groups()  # type: ignore[union-attr]
    try:
        zone = ZoneInfo(named) if named else zone
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f'"{named}" is not a time zone. {_EXAMPLE}') from None
    if abbreviation := re.search(r"\b(?!UTC|GMT|AM|PM|MAY|SAT|OCT)[A-Z]{2,4}T\b|(?:UTC|GMT)[-+]", written):
        raise ValueError(f'"{abbreviation[0]}" can mean several zones. {_EXAMPLE}')
    orders = [False] if re.match(r"\d{4}", written) else [False, True] if day_first is None else [day_first]
    try:
        # What the text leaves out differs between the two defaults.
        readings = [
            [parser.parse(written, default=default, dayfirst=order) for order in orders]
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2, 23, 59, 59))
        ]
    except (ValueError, OverflowError):
        raise ValueError(f"That is not a date and time. {_EXAMPLE}") from None
    early, late = readings[0][0], readings[1][0]
    if early.date() != late.date() or (early.hour != late.hour and not whole_day and not from_midnight):
        raise ValueError(f"That lacks the year, the day or the time. {_EXAMPLE}")
    if not 1990 < early.year < 2200:
        raise ValueError(f"The year {early.year} cannot be meant. {_EXAMPLE}")
    if len(set(readings[0])) > 1:
        raise ValueError(f"The day and the month could be either way round. {_EXAMPLE}")
    moment = late if (whole_day and early.minute == late.minute) or (early.hour != late.hour and whole_day) else early
    if moment.tzinfo is None and zone is None:
        raise ValueError(f"That has no time zone. {_EXAMPLE}")
    return (
        moment.replace(tzinfo=zone)
        if moment.tzinfo is None
        else moment.astimezone(timezone(moment.utcoffset() or timedelta()))
    )
