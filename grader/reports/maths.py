"""TeX to MathML for pages, and to one line of text or plain HTML for terminals and learning platforms."""

import html
import re
import unicodedata
from functools import cache, lru_cache
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

LONGEST = 2000
_SUPERSCRIPTS = dict(zip("0123456789+−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", strict=True))
_SUBSCRIPTS = dict(zip("0123456789ijkv", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖᵥ", strict=True))
_SPACED = set("=+−×⋅·<>≤≥≈≠±→⇒∧∨∈∣÷∼")
_ACCENTS = {"^": "\u0302", "ˆ": "\u0302", "¯": "\u0304", "‾": "\u0304", "~": "\u0303", "˜": "\u0303", "→": "\u20d7"}


class BadMaths(Exception):
    def __init__(self, tex: str, reason: str) -> None:
        super().__init__(reason)
        self.tex = tex


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(fancy_error=False)


@lru_cache(maxsize=512)
def mathml(tex: str, block: bool) -> str:
    if len(tex) > LONGEST:
        raise BadMaths(tex, f"it is over the limit of {LONGEST:,} characters")
    try:
        # To TeX, a bare % would make a comment of the rest.
        return _converter().convert_with_local_state(re.sub(r"(?<!\\)%", r"\\%", tex), displaystyle=block)
    except LatexError as error:
        raise BadMaths(tex, re.sub(r"^[\d.: ]+", "", str(error)).strip().rstrip(".")) from None


def linear(tex: str, as_html: bool) -> str:
    """Readable without MathML: a fraction has its slash and brackets, a power its raised digits."""
    # XML knows few of HTML's named characters.
    tree = fromstring(re.sub(r"&\w+;", lambda name: html.escape(html.unescape(name[0])), mathml(tex, False)))
    text = " ".join(_Linear(as_html).of(tree).split())
    return re.sub(r"(?<=[(\[]) | (?=[)\],])|(?<== −) ", "", text)


class _Linear:
    def __init__(self, as_html: bool) -> None:
        self.as_html = as_html

    def of(self, node: Element) -> str:
        if node.tag in ("mphantom", "annotation"):
            return ""
        if node.tag == "mspace":
            return " "
        if not len(node):
            return self._leaf(node)
        parts = [self.of(child) for child in node]
        match node.tag, parts:
            case "mfrac", [top, bottom]:
                return (
                    f" C({top}, {bottom}) "
                    if node.get("linethickness") == "0"
                    else f" ({_grouped(top)}/{_grouped(bottom)}) "
                )
            case "mover", [base, accent] if accent.strip() in _ACCENTS or unicodedata.combining(
                accent.strip()[:1] or "a"
            ):
                return base + _ACCENTS.get(accent.strip(), accent.strip())
            case "msup" | "mover", [base, above]:
                return self._scripted(base, "", above)
            case "msub" | "munder", [base, below]:
                return self._scripted(base, below, "")
            case "msubsup" | "munderover", [base, below, above]:
                return self._scripted(base, below, above)
            case "msqrt", _:
                return "√" + _grouped("".join(parts))
            case "mroot", [base, degree]:
                return self._scripted(_grouped(base), "", f"1/{degree}")
            case "mtable", _:
                return "; ".join(parts)
            case "mtr", _:
                return " ".join(parts)
        return self._row(node, parts)

    def _row(self, node: Element, parts: list[str]) -> str:
        children = list(node)
        for index, child in enumerate(children):
            before = parts[index - 1].strip()[-1:] if index else "="
            after = parts[index + 1].strip()[:1] if index + 1 < len(parts) else "="
            if child.text == "−" and (before in _SPACED or before in "(["):
                parts[index] = "−"  # a sign, not a subtraction
            elif child.tag == "mfrac" and parts[index].startswith(" (") and before in "=≈+−(" and after in "=≈+−).,":
                parts[index] = parts[index].strip()[1:-1]
        return "".join(parts)

    def _leaf(self, node: Element) -> str:
        # The bold and italic alphabets are missing from most fonts.
        text = re.sub(
            "[\U0001d400-\U0001d7ffℎ]", lambda letter: unicodedata.normalize("NFKC", letter[0]), node.text or ""
        )
        text = re.sub("[\u2061-\u2064\ufe00-\ufe0f]", "", text)
        shown = html.escape(text, quote=False) if self.as_html else text
        if node.tag == "mo" and text in _SPACED:
            return f" {shown} "
        if text in ("log", "ln", "exp", "min", "max", "∑", "∏"):
            return f" {shown} "
        return ", " if text == "," and node.tag == "mo" else shown

    def _scripted(self, base: str, below: str, above: str) -> str:
        scripts = self._script(below, "sub", _SUBSCRIPTS, "_") + self._script(above, "sup", _SUPERSCRIPTS, "^")
        return base.rstrip() + scripts + " " * base.endswith(" ")

    def _script(self, text: str, tag: str, small: dict[str, str], mark: str) -> str:
        text = text.replace(" ", "")
        if text in ("", "′", "″"):
            return text
        if self.as_html:
            return f"<{tag}>{text}</{tag}>"
        return "".join(small[c] for c in text) if all(c in small for c in text) else mark + _grouped(text)


def _grouped(text: str) -> str:
    text = text.strip()
    return (
        text
        if re.fullmatch(r"[\w.]+|\|\w+\|", re.sub("</?su[bp]>", "", text)) and not re.match(r"\d+[^\W\d]", text)
        else f"({text})"
    )
