"""Answers that were typed or pasted into an LMS's own editor."""

import re
from html.parser import HTMLParser

from grader.errors import InputError
from grader.submissions.files import HandedIn

_BLOCKS = {"p", "div", "li", "tr", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
_CODE = re.compile(r"^(?:def \w+\(|import \w[\w., ]*$|from [\w.]+ import ).*?(?=^\[[\w-]+\]\s*$|\Z)", re.M | re.S)


class _Text(HTMLParser):
    def __init__(self, has_title: bool) -> None:
        super().__init__()
        self.pieces = ["\n"]
        self.hidden = {"title", "script", "style", *(["h1"] if has_title else [])}
        self.hiding, self.preformatted = "", False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.hiding = self.hiding or (tag if tag in self.hidden else "")
        self.preformatted |= tag == "pre"
        if tag == "br" or (tag in _BLOCKS and not self.pieces[-1].endswith("\n")):
            self.pieces.append("\n")
        elif tag in ("td", "th", "sup"):
            self.pieces.append("^" if tag == "sup" else " ")

    def handle_endtag(self, tag: str) -> None:
        if tag == self.hiding:
            self.hiding = ""
            self.hidden.discard("h1")  # only the first is the LMS's own
        self.preformatted &= tag != "pre"
        if tag in _BLOCKS and not self.pieces[-1].endswith("\n"):
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        # A line break in the source is kept, since pasted text may come with no tags at all.
        if not self.preformatted and self.pieces[-1].endswith("\n"):
            data = "" if not data.strip(" \t\n") and "\n" in data else data.removeprefix("\n")
        if data and not self.hiding:
            self.pieces.append(data)


def text_of(html: str, has_title: bool = False) -> str:
    parser = _Text(has_title)
    parser.feed(html)
    parser.close()
    return "".join(parser.pieces).replace("\xa0", " ").strip() + "\n"


def typed_in(text: str) -> dict[str, HandedIn]:
    """As files: the sheet, and any code that was pasted with it."""
    texts = {"text-entry.txt": _CODE.sub("", text), "text-entry.py": "\n".join(_CODE.findall(text))}
    return {name: HandedIn.of(name, each.encode(errors="replace")) for name, each in texts.items() if each.strip()}


def with_its_text(page: HandedIn, has_title: bool = False) -> dict[str, HandedIn]:
    """The page is kept too, as it came."""
    try:
        return {"text-entry.html": page, **typed_in(text_of(page.text(), has_title))}
    except InputError:
        return {"text-entry.html": page}
