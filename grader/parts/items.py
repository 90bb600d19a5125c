"""`type: set`: items in any order, such as the hypotheses of a version space's boundary."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from grader.parts import arithmetic
from grader.parts.typed import (
    BULLET,
    RIGHT,
    Reading,
    TypedPart,
    Unreadable,
    Verdict,
    first_paragraph,
    plain_typography,
    without_comments,
)
from grader.parts.vocabulary import spelling
from grader.problems.display import text_of
from grader.problems.settings import setting
from grader.problems.variant import Variant
from grader.problems.yaml_nodes import number_in
from grader.wording import listing, quoted

Item = str | tuple[str, ...]
_GROUP = re.compile(r"<([^<>]*)>|\(([^()]*)\)|\[([^\[\]]*)\]|\{([^{}]*)\}")
_BETWEEN_GROUPS = re.compile(r"[\s,;&*•`$-]|\b(?:and|or)\b|\b\w{1,3} ?[=:]")
_ANGLES = str.maketrans("⟨⟩〈〉‹›«»øØ", "<><><><>∅∅")
_EMPTY = ("", "none", "empty", "∅", "emptyset", "theemptyset", "nothing")
_EXAMPLE = "Write the items with commas between, as in `<Big, ?>, <?, Red>`, or `none`."


@dataclass(frozen=True)
class SetReading(Reading):
    items: tuple[Item, ...]
    other_ways: list[set[Item]]  # what else the same text may mean


@dataclass(frozen=True, kw_only=True, eq=False)
class SetPart(TypedPart):
    type = "set"
    multiline = True
    longest = 20_000

    partial_credit: bool = setting("Give a share for each right item, less one for each wrong one.", False)

    def candidates(self, lines: list[str]) -> list[str]:
        return [*first_paragraph(lines), "\n".join(lines)] if "<" in lines[0] else ["\n".join(lines)]

    def parse(self, text: str, variant: Variant) -> Reading:
        body = _body(text)
        items = _distinct(_items(body))
        if list(map(_essence, _items(_body(self.show(items))))) != list(map(_essence, items)):
            raise Unreadable(f"It is not clear where the items in {quoted(text, 120)} begin and end. {_EXAMPLE}")
        # One hypothesis may have been written without its brackets, or plain items inside a pair.
        loose = [each for item in items for each in ([item] if isinstance(item, str) else item)]
        other_ways: list[list[Item]] = [[tuple(loose)], *_as_numbers(text)]
        if len(items) == 1 or all(isinstance(item, str) for item in items):
            other_ways.append([half for each in loose for half in re.split(r"(?:^| )(?:and|&) ", each) if half])
        return SetReading(
            self.as_input(items), self.show(items), items, [set(map(_essence, way)) for way in other_ways]
        )

    def expect(self, value: Any, variant: Variant) -> tuple[Item, ...]:
        if not isinstance(value, (list, tuple, range, dict, str)):
            raise ValueError("does not give a list. Write the items in [ ].")
        items: list[Item] = []
        for item in [value] if isinstance(value, str) else value:
            if isinstance(item, (list, tuple)):
                items.append(tuple(map(text_of, item)))
            elif isinstance(item, str) and (
                isinstance(value, str) or _GROUP.fullmatch(item) or (self.key and len(self.key) == 1)
            ):
                try:
                    items += _items(_body(item))
                except Unreadable as reason:
                    raise ValueError(f"cannot be read as a set. {reason}") from None
            else:
                items += _numbers(text_of(item)) or [text_of(item)]
        return _distinct(items)

    def judge(self, reading: Reading, expected: tuple[Item, ...]) -> Verdict:
        assert isinstance(reading, SetReading)
        right, yours = set(map(_essence, expected)), {_essence(item): item for item in reading.items}
        if right == set(yours) or right in reading.other_ways:
            return RIGHT
        extra = [item for essence, item in yours.items() if essence not in right]
        notes = [f"{listing(quoted(self.show((item,))) for item in extra[:3])} should not be there."] if extra else []
        widths = {len(item) for item in expected if isinstance(item, tuple)}
        if len(widths) == 1 and any(isinstance(item, tuple) and len(item) not in widths for item in extra):
            notes.append(f"Each hypothesis has {min(widths)} places, one for each attribute.")
        notes += ["Something is missing."] if right - set(yours) else []
        credit = max(0, len(yours) - 2 * len(extra)) / len(right) if self.partial_credit and right else 0
        return Verdict(credit, " ".join(notes))

    def show(self, expected: tuple[Item, ...]) -> str:
        return ", ".join(item if isinstance(item, str) else _bracketed(item) for item in expected) or "none"

    def as_input(self, expected: tuple[Item, ...]) -> list[Any]:
        return [item if isinstance(item, str) else list(item) for item in expected]

    def instructions(self, variant: Variant) -> str:
        # From the problem's source, since this variant's key may be empty.
        sources = [self.answer, *(self.key or ()), *variant.problem.let.values()]
        hypotheses = any(re.search(r"boundary|version_space|\?", source.text) for source in sources if source)
        form = " Put each hypothesis in angle brackets: `<Big, ?>`." if hypotheses else ""
        return f"Write the items in any order, with commas between, or `none`.{form}"


def _body(text: str) -> str:
    """Without the set's name, its outer brackets and any bullets."""
    text = re.sub(r"\\[lr]angle", lambda word: "<" if word[0][1] == "l" else ">", without_comments(text))
    text = re.sub(BULLET, "", plain_typography(text).translate(_ANGLES))
    body = re.sub(r"^\w{1,3} ?[=:] *(?=[{<(\[]|[^=]*\?)", "", text).strip().rstrip(".")
    ends, inside = body[:1] + body[-1:], body[1:-1]
    if ends in ("{}", "[]", "()") and not re.search(r"[\](){}\[]", _GROUP.sub("", inside)):
        holds_groups = _GROUP.search(inside)
        return inside if holds_groups or (ends != "()" and "?" not in inside) or ends == "{}" else body
    return body


def _items(body: str) -> list[Item]:
    if spelling(body.rstrip(",;")) in _EMPTY:
        return []
    if _GROUP.search(body) and not _BETWEEN_GROUPS.sub("", _GROUP.sub(" ", body)):
        return [_values("".join(group)) for group in _GROUP.findall(body)]
    if "?" in body and not re.search(r"[<>()\[\]{}]", body):
        return [_values(line) for line in re.split("[\n;]" if "," in body else "\n", body) if line.strip()]
    if any(body.count(a) != body.count(b) for a, b in ("()", "[]", "{}")) or re.search(r"<[^\d= ]", body):
        raise Unreadable(
            f"The brackets in {quoted(body, 120)} do not pair up, or something stands outside them. {_EXAMPLE}"
        )
    pieces = (_word(re.sub(BULLET, "", piece)) for piece in re.split(r"[,;\n]", body))
    return [item for piece in pieces if piece for item in _numbers(piece) or [piece]]


def _as_numbers(text: str) -> Iterator[list[Item]]:
    """The text as numbers with words around them, as in `x > 9 and x > 14 years`; a comma may be a decimal one."""
    paragraph = (first_paragraph(text.split("\n")) or [text])[0]
    bare = re.sub(r"\([^\W\d]{2}[^()]*\)|[\[\]{}]", "", re.sub(BULLET, "", without_comments(paragraph)))
    for way in {bare, re.sub(r"(?<=\d),(?=\d)", ".", bare)}:
        pieces = re.split(r"[,;\n&|]|\band\b|(?<=\d) (?=[\d.]|\w+ ?[=<>])", way)
        sides = [re.split("[=<>≤≥:]", piece)[-1].strip() for piece in pieces if piece.strip()]
        with suppress(Unreadable):
            if sides and re.search(r"\d", way):
                yield [_value(re.sub(r"(?<=\d) [^\W\d]{3,}$", "", side)) for side in sides]


def _value(typed: str) -> str:
    return text_of(float(arithmetic.evaluate(arithmetic.normalised(typed[:200]), None)))


def _distinct(items: list[Item]) -> tuple[Item, ...]:
    return tuple({_essence(item): item for item in items}.values())


def _bracketed(item: tuple[str, ...]) -> str:
    # Without a comma, spaces would set values apart.
    values = ", ".join(item) + ("," if len(item) == 1 and " " in item[0] else "")
    return f"({values})" if re.search("[<>]", values) else f"<{values}>"


def _numbers(piece: str) -> list[str]:
    """`9 14 31`, `t = 9` and `(8+10)/2` hold numbers. `0-10` and `007` may be names."""
    if all(number_in(word) is not None for word in piece.split()):
        return piece.split()
    with suppress(Unreadable):
        if re.search(r"[=/+]", piece):
            return [_value(piece.rpartition("=")[2])]
    return []


def _values(inside: str) -> tuple[str, ...]:
    values = re.split("[,;]", inside) if re.search("[,;]", inside) else inside.split()
    return tuple("?" if word in ("*", "_") else word for value in values if (word := _word(value)))


def _word(typed: str) -> str:
    return " ".join(typed.split()).lstrip("\"' ").rstrip("\"'. ")


def _essence(item: Item) -> Item:
    return spelling(item) if isinstance(item, str) else tuple(map(spelling, item))
