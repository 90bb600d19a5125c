"""What a student's function returned, as plain JSON."""

from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Integral, Number
from typing import Any

MOST_ITEMS = 10_000
DEEPEST = 50


def plain(value: Any, room: list[int] | None = None, depth: int = 0) -> Any:
    """What has no JSON form becomes a description in angle brackets, which equals no key."""
    if value is None or type(value) in (float, bool):
        return value
    room = [MOST_ITEMS] if room is None else room
    if depth > DEEPEST or room[0] < 0:
        return "<too large>"
    if isinstance(value, str):
        return str(value[:MOST_ITEMS])
    if isinstance(value, Integral):
        return int(value) if int(value).bit_length() < 990 else "<a huge number>"
    if isinstance(value, Number) and not isinstance(value, complex):
        return float(value)  # type: ignore[arg-type]
    if type(value).__name__ == "DataFrame":
        return plain(value.to_dict("records"), room, depth + 1)
    if hasattr(value, "tolist"):
        return plain(value.tolist(), room, depth + 1)
    if not isinstance(value, Iterable):
        return f"<a {type(value).__name__}>"
    items = list(islice(value, room[0] + 1))
    room[0] -= len(items)
    if room[0] < 0:
        return "<too large>"
    if isinstance(value, Mapping):
        return {_key(plain(key, room, depth + 1)): plain(value[key], room, depth + 1) for key in items}
    items = [plain(item, room, depth + 1) for item in items]
    return sorted(items, key=_order) if isinstance(value, (set, frozenset)) else items


def _key(key: Any) -> Any:
    return str(key) if isinstance(key, (list, dict)) else key


def _order(item: Any) -> tuple[bool, Any]:
    return (False, item) if isinstance(item, (int, float)) else (True, str(item))
