"""The arithmetic that students type, worked out exactly wherever that is possible."""

import math
import re
from collections.abc import Callable
from fractions import Fraction

from grader.parts.typed import Unreadable, plain_typography
from grader.wording import quoted

DEEPEST = 30
LARGEST = 1e150
Value = Fraction | float  # a float only for the infinite logarithm of 0, on its way to being multiplied by 0

_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "log2": math.log2,
    "log10": math.log10,
    "ln": math.log,
    "sqrt": math.sqrt,
    "exp": math.exp,
    "abs": abs,
}
_CONSTANTS = {"e": Fraction(math.e), "pi": Fraction(math.pi), "π": Fraction(math.pi)}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_IN_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLINGS = (
    (r"\\(left|right|[,;!])|[$£€¥]|\b(math|np|numpy)\.|\\boxed|(?<![a-z])float64", ""),
    (r"\\(?:text|mathrm)\{([^{}]*)\}", r" \1"),
    (r"(^|= ?)0·(\d+)$", r"\g<1>0.\2"),  # a raised decimal point
    (r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\cdot|\\times|[×·⋅∗•]|(?<=[\d)%\s])x(?=[\d(\s])", "*"),
    (r"\\", ""),
    (r"[÷⁄∕]|(?<=\d) out of (?=\d)", "/"),
    (r"\blog\(([\d.]*[./][\d./]*), ?(2|10)\)", r"log\2(\1)"),
    (r"\*\*", "^"),
    (r"√", " sqrt "),
    (r"per ?cent\b", "%"),
    (r"log(?:_\{(2|10)\}|_(2|10)| (2|10)(?= ?\()|\((2|10)\)(?=\())", r"log\1\2\3\4"),
    (r"log_?e\b", "ln"),
)
NUMERAL = r"(?:\d{1,3}(?:[ ']\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*\.?|[.,]\d+)(?:e[-+]?\d+)?"
_TOKEN = re.compile(rf"{NUMERAL}|log2|log10|[^\W\d]+|\S")


def normalised(text: str) -> str:
    """One spelling for each operator. Powers and ½ come first, since NFKC would make 2² into 22."""
    if re.fullmatch(r"-?[0-9.]+", text):
        return text
    text = re.sub(f"[{_RAISED}]+", lambda raised: f"^({raised[0]})", text)
    text = re.sub(r"(\d+) ?([¼-¾⅐-⅞])", r"(\1+\2)", text)
    text = plain_typography(re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", text)).lower()
    if (word := text.strip(" .")) in _IN_WORDS:
        return str(_IN_WORDS.index(word))
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text)
    return text.strip()


def plain_numeral(numeral: str, places: int | None) -> str:
    """The numeral with a decimal point and no thousands marks. Only `1,234` depends on the places asked for."""
    digits, e, exponent = numeral.replace(" ", "").replace("'", "").partition("e")
    digits = digits.rstrip(".")
    if len(exponent.lstrip("+-0")) > 3 or len(digits) > 400:
        raise Unreadable(f"{quoted(numeral, 30)} is too large or too small to work with.")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits) and " " not in numeral:
        if places is None or 0 < places < 3:
            raise Unreadable(
                f"`{digits}` could mean {digits.replace(',', '')} or {digits.replace(',', '.')}. Write one of those."
            )
        digits = digits.replace(",", "." if places else "")
    elif re.fullmatch(r"[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d+)?", digits) and " " not in numeral:
        digits = digits.replace(",", "")
    elif re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(\.\d{3}|,\d+)", digits):
        digits = digits.replace(".", "")
    digits = digits.replace(",", ".")
    if digits.count(".") > 1:
        raise Unreadable(f"{quoted(numeral, 30)} has more than one decimal mark.")
    return digits + e + exponent


def evaluate(text: str, places: int | None) -> Fraction:
    """The value of normalised text."""
    try:
        return _Calculation(text, places).result()
    except ZeroDivisionError:
        raise Unreadable("This divides by zero.") from None
    except OverflowError:
        raise Unreadable("This is too large to work out.") from None
    except ValueError:
        raise Unreadable("This has no value: it takes a logarithm or a root of a negative number.") from None


class _Calculation:
    """Recursive descent, one method for each level of precedence."""

    def __init__(self, text: str, places: int | None) -> None:
        self.tokens = ["", *reversed(_TOKEN.findall(text))]
        self.places, self.depth = places, 0

    def result(self) -> Fraction:
        value = self.sum()
        if self.tokens[-1]:
            raise self.unexpected(self.tokens[-1])
        if isinstance(value, float):
            raise Unreadable("This has no value: it takes the logarithm of zero.")
        return value

    def take(self, *symbols: str) -> str:
        return self.tokens.pop() if self.tokens[-1] in symbols else ""

    def sum(self) -> Value:
        value = self.product()
        while sign := self.take("+", "-"):
            value = _checked(value + self.product() if sign == "+" else value - self.product())
        return value

    def product(self) -> Value:
        value = self.signed()
        while True:
            if self.take("/"):
                value = _checked(value / self.signed())
            elif self.take("*") or self.tokens[-1] in (*_CLOSERS, *_FUNCTIONS, "log", "pi", "π"):
                factor = self.signed()
                value = Fraction(0) if 0 in (value, factor) else _checked(value * factor)  # 0 · log 0 is 0
            else:
                return value

    def signed(self) -> Value:
        self.depth += 1
        if self.depth > DEEPEST:
            raise Unreadable(f"This is nested past the limit of {DEEPEST} levels.")
        sign = self.take("+", "-")
        value = self.signed() if sign else self.power()
        self.depth -= 1
        return -value if sign == "-" else value

    def power(self) -> Value:
        base = self.atom()
        if self.take("%"):
            base /= 100
        if not self.take("^"):
            return base
        exponent = self.signed()
        if isinstance(exponent, Fraction) and exponent.denominator == 1 and abs(exponent) <= 40:
            return _checked(base ** int(exponent))
        return _checked(Fraction(math.pow(base, exponent)))

    def atom(self) -> Value:
        token = self.tokens.pop()
        if token in _CLOSERS:
            value = self.sum()
            if not self.take(*_CLOSERS.values()):
                raise self.unexpected(self.tokens[-1]) if self.tokens[-1] else Unreadable("A bracket is not closed.")
            return value
        if token in _FUNCTIONS:
            argument = self.atom() if self.tokens[-1] in _CLOSERS else self.bare_argument()
            if argument == 0 and token.startswith("l"):
                return -math.inf
            return _checked(Fraction(_FUNCTIONS[token](float(argument))))
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        if re.fullmatch(NUMERAL, token):
            return _checked(Fraction(plain_numeral(token, self.places)))
        raise self.unexpected(token)

    def bare_argument(self) -> Value:
        """As on paper, `log2 6/10` is the logarithm of the fraction."""
        argument = self.signed()
        if self.tokens[-1] == "/" and re.fullmatch(NUMERAL, self.tokens[-2]):
            self.tokens.pop()
            argument /= self.power()
            if argument > 1:
                raise Unreadable("Put brackets around what the logarithm or root is taken of.")
        return argument

    def unexpected(self, token: str) -> Unreadable:
        if token in ("log", "lg"):
            return Unreadable(f"`{token}` does not say which base you mean. Write `log2`, `ln` or `log10`.")
        if not token:
            return Unreadable("This ends where a number should follow.")
        if token[0].isalpha():
            return Unreadable(f"{quoted(token, 30)} is not a number, or a function that can be used here.")
        return Unreadable(f"{quoted(token, 30)} does not fit where it stands.")


def _checked(value: Value) -> Value:
    if isinstance(value, float):
        return value
    if abs(value) > LARGEST:
        raise OverflowError
    return Fraction(float(value)) if value.denominator.bit_length() > 2000 else value
