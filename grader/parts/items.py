"""`type: set`: items in any order, such as the hypotheses of a version space's boundary."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from grader.parts import arithmetic
from grader.parts.typed import RIGHT, Reading, TypedPart, Unreadable, Verdict, first_paragraph, plain_typography
from grader.parts.vocabulary import spelling
from grader.problems.display import text_of
from grader.problems.settings import setting
from grader.problems.variant import Variant
from grader.problems.yaml_nodes import number_in
from grader.wording import listing, quoted

Item = str | tuple[str, ...]
_GROUP = re.compile(r"<([^<>]*)>|\(([^()]*)\)|\[([^\[\]]*)\]")
_ANGLES = str.maketrans("⟨⟩〈〉‹›øØ", "<><><>∅∅")
_EMPTY = ("", "none", "empty", "∅", "emptyset", "theemptyset", "nothing")
_EXAMPLE = "Write the items with commas between, as in `<Big, ?>, <?, Red>`, or `none`."


@dataclass(frozen=True)
class SetReading(Reading):
    items: tuple[Item, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class SetPart(TypedPart):
    type = "set"
    multiline = True
    longest = 20_000

    partial_credit: bool = setting("Give a share for each right item, less one for each wrong one.", False)

    def candidates(self, lines: list[str]) -> list[str]:
        return [*first_paragraph(lines), "\n".join(lines)] if "<" in lines[0] else ["\n".join(lines)]

    def parse(self, text: str, variant: Variant) -> Reading:
        body = re.sub(r"^\w{1,3} *[=:] *(?=[{<(\[])", "", plain_typography(text).translate(_ANGLES)).strip().rstrip(".")
        if re.fullmatch(r"\{.*\}|\[[^\]]*\]|\[\s*[\[(<].*\]", body, re.DOTALL) and (
            body[0] == "{" or "?" not in body or _GROUP.search(body[1:-1])
        ):
            body = body[1:-1]
        items: list[Item]
        if spelling(body) in _EMPTY:
            items = []
        elif _GROUP.search(body) and not re.sub(r"[\s,;*•-]|\band\b", "", _GROUP.sub("", body)):
            items = [_values(next(filter(None, group), "")) for group in _GROUP.findall(body)]
        elif "?" in body and not re.search(r"[<>()\[\]]", body):
            items = [_values(line) for line in re.split("[\n;]", body) if line.strip()]
        elif any(body.count(a) != body.count(b) for a, b in ("()", "[]", "{}")) or re.search(r"<[^\d= ]", body):
            raise Unreadable(
                f"The brackets in {quoted(text, 120)} do not pair up, or something stands outside them. {_EXAMPLE}"
            )
        else:
            pieces = (re.sub(r"^\s*[-*•]\s", "", piece).strip("\"' ") for piece in re.split(r"[,;\n]", body))
            items = [item for piece in pieces if piece for item in _numbers(piece) or [piece]]
        distinct = tuple({_essence(item): item for item in items}.values())
        return SetReading(self.as_input(distinct), self.show(distinct), distinct)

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
                    items += self.parse(item, variant).items  # type: ignore[attr-defined]
                except Unreadable as reason:
                    raise ValueError(f"cannot be read as a set. {reason}") from None
            else:
                items += _numbers(text_of(item)) or [text_of(item)]
        return tuple({_essence(item): item for item in items}.values())

    def judge(self, reading: Reading, expected: tuple[Item, ...]) -> Verdict:
        assert isinstance(reading, SetReading)
        right, yours = set(map(_essence, expected)), {_essence(item): item for item in reading.items}
        # One hypothesis may have been written without its brackets, or plain items inside a pair.
        loose = [each for item in reading.items for each in ([item] if isinstance(item, str) else item)]
        readings = [set(yours), {_essence(tuple(loose))}]
        if len(yours) == 1 or all(isinstance(item, str) for item in reading.items):
            readings.append({_essence(half) for each in loose for half in each.split(" and ")})
        if right in readings:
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
        return ", ".join(item if isinstance(item, str) else _bracketed(", ".join(item)) for item in expected) or "none"

    def as_input(self, expected: tuple[Item, ...]) -> list[Any]:
        return [item if isinstance(item, str) else list(item) for item in expected]

    def instructions(self, variant: Variant) -> str:
        # From the problem's source, since this variant's key may be empty.
        sources = [self.answer, *(self.key or ()), *variant.problem.let.values()]
        hypotheses = any(re.search(r"boundary|version_space|\?", source.text) for source in sources if source)
        form = " Put each hypothesis in angle brackets: `<Big, ?>`." if hypotheses else ""
        return f"Write the items in any order, with commas between, or `none`.{form}"


def _bracketed(values: str) -> str:
    return f"({values})" if re.search("[<>]", values) else f"<{values}>"


def _numbers(piece: str) -> list[str]:
    """`9 14 31`, `t = 9` and `(8+10)/2` hold numbers. `0-10` and `007` may be names."""
    if all(number_in(word) is not None for word in piece.split()):
        return piece.split()
    with suppress(Unreadable):
        if re.search(r"[=/+]", piece):
            return [text_of(float(arithmetic.evaluate(arithmetic.normalised(piece.rpartition("=")[2][:200]), None)))]
    return []


def _values(inside: str) -> tuple[str, ...]:
    values = inside.split(",") if "," in inside else inside.split()
    return tuple(value.strip("\"' \n").replace("*", "?") for value in values if value.strip())


def _essence(item: Item) -> Item:
    return spelling(item) if isinstance(item, str) else tuple(map(spelling, item))
