"""`type: number`: a number, or the arithmetic that gives it."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from numbers import Real
from typing import Any

from grader.errors import Slip
from grader.parts import arithmetic
from grader.parts.tolerance import Places, Tolerance
from grader.parts.typed import RIGHT, WRONG, Reading, TypedPart, Unreadable, Verdict
from grader.problems.display import decimal_of, text_of
from grader.problems.settings import setting
from grader.problems.variant import Variant
from grader.wording import counted, shortened

_READABLE = "Write a number such as `0.125` or `12.5%`, or arithmetic such as `1/8` or `-(1/4)*log2(1/4)`."
_SIDES = re.compile(r"=+>|-+>|(?<![<>!])=+|[≈≃≅~→⇒]|\bapprox(?:imately|\.)?|\babout\b|\broughly\b")
_NAMED = re.compile(r"^[^\W\d][\w ]*?(?::| is) ")  # the precision is
_ROUNDED = re.compile(r"(?:,? |,? ?\()(?:rounded )?(?:to )?\d ?(?:d\.?p|s\.?f|decimals?(?: places?)?)\b\.?\)?\.?$")
_BARE = re.compile(rf"([-+]?) *({arithmetic.NUMERAL}) *(%?)")
_UNIT = re.compile(r"(?<=[\d)%])(?: *(?:bits?|nats?|pp)|(?: +[^\W\d]{3,})+)$")
# Words that change a number, and so cannot be passed over as its unit.
_NOT_UNITS = re.compile(
    r"\b(hundred|thousand|[mb]illion|dozen|half|halves|third|quarter|\w+th|squared|cubed|minus|plus|negative|times|"
    r"over|log|sqrt|exp|abs|per|pct|not|less|more|than|nan|inf)s?\b(?<!month)(?<!months)(?<!death)(?<!deaths)"
)


@dataclass(frozen=True)
class NumberReading(Reading):
    exact: Fraction
    places: int | None  # None for arithmetic


@dataclass(frozen=True)
class NumberKey:
    values: tuple[float, ...]  # any one is right
    in_percent: bool = False  # as written by a student who leaves out the % sign

    @cached_property
    def exact(self) -> tuple[Fraction, ...]:
        return tuple(Fraction(decimal_of(value)) for value in self.values)


@dataclass(frozen=True, kw_only=True, eq=False)
class NumberPart(TypedPart):
    type = "number"
    otherwise = "This is not right, and it matches none of the usual mistakes. Work through it again, a step at a time."

    places: int | None = setting("Decimal places to ask for; 3 unless given.", None, high=12)
    tolerance: Tolerance | None = setting("In place of `places`: a margin such as 0.001 or 1%.", None)
    proportion: bool = setting("Read a bare number above 1 as a percentage.", False)

    @cached_property
    def rule(self) -> Tolerance:
        return self.tolerance or Places.of(3 if self.places is None else self.places)

    def candidates(self, lines: list[str]) -> list[str]:
        working = lines[0]
        for line in lines[1:]:
            if not (re.search(r"[-+*/=(]\s*$", working) or re.match(r"\s*([=≈+*/)]|[-−–][ (])|\s+[-−–]", line)):
                break
            working += " " + line
        # The last side counts, on whichever line it stands.
        concluding = [line for line in lines[1:] if re.search("[=≈]", line) and line not in working][-1:]
        # A first line that names some other quantity is a step; one that does not is the answer, with notes below it.
        is_a_step = re.match(r"[^\W\d][^=]*=", working) and not re.match(r"log|ln|sqrt", working)
        unnamed = [_NAMED.sub("", lines[0])] if len(lines) == 1 else []  # of several lines, it may name a step
        return [*(concluding if is_a_step else ()), working, *concluding, lines[0], lines[-1], *unnamed]

    def parse(self, text: str, variant: Variant) -> Reading:
        if self.places == 0:  # a count, not a share
            text = re.sub(r"(?<=\d) out of [\d,]+$", "", text)
        text = _ROUNDED.sub("", arithmetic.normalised(text))
        text = re.sub(r" \([=≈] ?", " (", text)  # 46/67 (= 0.687)
        sides = [side.strip() for side in _SIDES.split(text) if side.strip()]
        try:
            return self._side(sides[-1] if sides else "")
        except Unreadable as reason:
            raise Unreadable(f"{reason} {_READABLE}" if "Write" not in str(reason) else str(reason)) from None

    def _side(self, side: str) -> NumberReading:
        side = side.strip("\"'`").rstrip(".,; ")
        if side.startswith("^") and side.endswith("^"):  # **bold**
            side = side.strip("^")
        if aside := re.fullmatch(r"(.*[\w)%]) +(?:\(([^()]*)\)|or (.*)|#(.*))", side):
            with suppress(Unreadable):
                main = self._side(aside[1])
                if self._only_comments_on(main, aside[2] or aside[3]):
                    return main
            if aside[2] and _BARE.fullmatch(aside[1]):
                raise Unreadable("The bracket could be a factor or a remark. Write `*` for a product, or leave it out.")
        unit = _UNIT.search(side)
        if unit and not _NOT_UNITS.search(unit[0]):
            side = side[: unit.start()]
        asked = self.rule.places if isinstance(self.rule, Places) else None
        # In a sum or a fraction, 3,500 is as likely a count, unless another number shows a decimal comma.
        doubtful = asked and not _BARE.fullmatch(side) and not re.search(r"(?<!\d)0,\d|,\d{1,2}(?!\d)|,\d{4}", side)
        exact, places = arithmetic.evaluate(side, None if doubtful else asked), None
        if bare := _BARE.fullmatch(side):
            places = -int(Decimal(arithmetic.plain_numeral(bare[2], asked)).as_tuple().exponent)
            if bare[3]:
                places += 2
            elif self.proportion and exact > 1:
                exact, places = exact / 100, places + 2
        shown = text_of(float(exact)) if bare else f"{float(exact):.{max(6, len(str(int(exact))) + (asked or 3))}g}"
        if self.proportion and exact > 1:  # which would be read as a percentage
            shown = f"{text_of(float(exact * 100))}%"
        return NumberReading(int(exact) if exact.denominator == 1 else float(exact), shown, exact, places)

    def _only_comments_on(self, main: NumberReading, aside: str | None) -> bool:
        """`0.687 (68.7%)` says one thing twice, and `0.918 (in bits)` adds only words; neither is a product."""
        if aside is None or (re.match(r"[^\W\d]{2}", aside) and not re.search(r"\b(log|ln|sqrt|exp|pi)", aside)):
            return aside is None or not re.search(r"\b(negative|minus|thousands?|millions?|not)\b", aside)
        if len(aside) > 100:
            return False
        other = self._side(aside)
        typed_places = [reading.places for reading in (main, other) if reading.places is not None]
        return bool(typed_places) and abs(main.exact - other.exact) <= Fraction(1, 2 * 10 ** max(2, min(typed_places)))

    def expect(self, value: Any, variant: Variant) -> NumberKey:
        values = value if isinstance(value, (list, tuple)) else [value]
        if not values or not all(isinstance(v, (Real, Decimal)) and not isinstance(v, bool) for v in values):
            raise ValueError(f"gives {shortened(repr(value), 40)}, which is not a number. Change it, or the `type`.")
        if not all(abs(v) < arithmetic.LARGEST and math.isfinite(v) for v in values):
            raise ValueError("gives a number that is not finite, or is too large. Rule that out under `require`.")
        return NumberKey(tuple(v if isinstance(v, int) else float(v) for v in values))

    def judge(self, reading: Reading, expected: NumberKey) -> Verdict:
        assert isinstance(reading, NumberReading)
        value, places = reading.exact, reading.places
        if expected.in_percent:
            value, places = value / 100, None if places is None else places + 2
            if not any(abs(value - key) < abs(key) / 4 for key in expected.exact):
                return WRONG  # near zero, the tolerance alone would take anything for a percentage
        if any(self.rule.accepts(value, key) for key in expected.exact):
            return RIGHT
        if any(self.rule.is_one_place_short(value, key, places) for key in expected.exact):
            asked = counted(self.rule.places, "decimal place") if isinstance(self.rule, Places) else ""
            return Verdict(0.5, f"The value is right, but has too few places. Give {asked}.", rounded=True)
        return WRONG

    def show(self, expected: NumberKey) -> str:
        shown = self.rule.show(expected.exact[0])
        if expected.in_percent:
            return f"{Decimal(shown).scaleb(2):f}"
        return f"{Decimal(shown).scaleb(2):f}%" if self.proportion and Decimal(shown) > 1 else shown

    def as_read(self, expected: NumberKey, variant: Variant) -> Reading:
        # Choosing a fair variant does this thousands of times, so the common case skips the parser.
        if expected.in_percent:
            return super().as_read(expected, variant)
        shown = self.rule.show(expected.exact[0])
        return NumberReading(float(shown), shown, Fraction(Decimal(shown)), None)

    def as_input(self, expected: NumberKey) -> float:
        return expected.values[0]

    def instructions(self, variant: Variant) -> str:
        return self.rule.sentence() + (" A percentage is fine too." if self.proportion else "")

    def slips(self) -> Iterator[Slip]:
        yield from super().slips()
        if self.places is not None and self.tolerance is not None:
            yield self.slip("tolerance", "`places` and `tolerance` are both given. Keep one.")
