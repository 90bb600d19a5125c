"""Keeps Jinja2's braces and TeX's braces apart."""

import re

_VALUE = r"\{\{(?!\{).*?\}\}"
MATHS = re.compile(r"(?<!\\)\$\$.+?\$\$|(?<![\\\d])\$(?!\s)(?:[^$\n]|\n(?!\n))+?(?<![\s\\])\$(?!\d)", re.DOTALL)


def with_values_braced(text: str) -> str:
    r"""Makes each value one TeX argument where one is due: `\frac{{ a }}{{ b }}` must not give `\frac1220`."""
    text = re.sub(r"\{(?=\{\{)", "{ ", text)  # TeX's brace comes first in `\frac{{{ a }}}`
    text = text.replace("{#", "{{ '{#' }}") if "#}" not in text else text
    return MATHS.sub(lambda maths: _braced(maths[0]), text)


def _braced(maths: str) -> str:
    pieces = re.split(f"({_VALUE})", maths)
    for index in range(1, len(pieces), 2):
        if pieces[index + 1].lstrip().startswith("^") and not pieces[index].startswith("{{-"):
            pieces[index] = "{{ (" + pieces[index][2:-2].rstrip("-") + ") | _base }}"
        before = "".join(pieces[max(0, index - 2) : index]).rstrip()
        if re.search(r"(\\[a-zA-Z]+|[\^_}\]])$", before) and not before.endswith(("%}", "\\left", "\\right")):
            pieces[index] = "{{ '{' }}" + pieces[index] + "}"
    return "".join(pieces)
