"""Source that may not be valid Python, to as many of its top-level statements as are."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

MOST_REPAIRS = 200
_MAGIC = re.compile(r"(\s*)(?:[%!?]|\w[\w, ]*=\s*[%!]|[\w.]+\?\??\s*$|(?:pip3?|conda|cd|ls)(?: +[\w./~-]|\s*$))")
_TIMED = re.compile(r"^(\s*)%time +(?=\S)")
_CONTINUES = re.compile(r"[\s#)\]}]|$|(else|elif|except|finally)\b")
_UNFINISHED = re.compile(
    "never closed|unterminated triple|unexpected EOF|EOF while|expected an indented|expected 'except'"
)


@dataclass(frozen=True)
class Broken:
    """Lines that Python cannot read."""

    line: int
    message: str
    defines: tuple[str, ...]


def read_statements(text: str, first_line: int) -> Iterator[ast.stmt | Broken]:
    """Line numbers count from `first_line`."""
    lines = text.split("\n")
    repairs = [MOST_REPAIRS]
    whole = _parse(textwrap.dedent(text).split("\n"), repairs)
    if isinstance(whole, ast.Module):
        yield from ast.increment_lineno(whole, first_line - 1).body if first_line > 1 else whole.body
        return
    starts = [index for index, line in enumerate(lines) if index == 0 or _starts_a_statement(line, lines[index - 1])]
    ends, position = [*starts[1:], len(lines)], 0
    while position < len(starts):
        start = starts[position]
        first = piece = _parse(lines[start : ends[position]], repairs)
        # A string or a bracket may go on in lines that are not indented. Doubling keeps the search short.
        last, reach = position, 1
        while (
            isinstance(piece, SyntaxError) and _UNFINISHED.search(piece.msg) and last + 1 < len(starts) and reach < 512
        ):
            last, reach = min(position + reach, len(starts) - 1), reach + 1 if reach < 16 else reach * 2
            piece = _parse(lines[start : ends[last]], repairs)
        if isinstance(piece, ast.Module):
            yield from ast.increment_lineno(piece, first_line - 1 + start).body
            position = last + 1
            continue
        assert isinstance(first, SyntaxError)
        names = re.findall(r"^\s*def\s+(\w+)", "\n".join(lines[start : ends[position]]), re.MULTILINE)
        line = min(start + (first.lineno or 1), ends[position])
        error = (first.lineno or 1) - 1 + start
        # A stray indented line below a function that is complete in itself must not take the function with it.
        above = _parse(lines[start:error], repairs) if names and _is_stray(lines, start, error) else None
        if isinstance(above, ast.Module):
            yield from ast.increment_lineno(above, first_line - 1 + start).body
        yield Broken(first_line - 1 + line, first.msg, () if isinstance(above, ast.Module) else tuple(names))
        position += 1


def _is_stray(lines: list[str], start: int, error: int) -> bool:
    code = [line for line in lines[start:error] if line.strip() and not line.lstrip().startswith("#")]
    if len(code) < 2 or error >= len(lines):
        return False
    body_indent = len(code[1]) - len(code[1].lstrip())
    ends_in_return = code[-1][body_indent:].startswith("return ")
    return ends_in_return and len(lines[error]) - len(lines[error].lstrip()) < body_indent


def _starts_a_statement(line: str, above: str) -> bool:
    return not _CONTINUES.match(line) and not above.startswith("@") and not above.endswith("\\")


def _parse(lines: list[str], repairs: list[int]) -> ast.Module | SyntaxError:
    """Magics and shell lines are dropped only where Python objects, since `% n` can go on a line of arithmetic."""
    lines = list(lines)
    while True:
        source = "\n".join(lines) + "\n"
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                # This checks the depth, without which Python 3.10's ast.parse can crash.
                compile(source, "", "exec", dont_inherit=True)
                return ast.parse(source)
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            magic = _MAGIC.match(lines[index])
            repairs[0] -= 1 + len(source) // 20_000
            if repairs[0] < 0 and len(source) > 2000:
                return error
            if "\u00a0" in lines[index] or "\u200b" in lines[index]:  # pasted from a web page
                lines = [line.replace("\u00a0", " ").replace("\u200b", "") for line in lines]
            elif magic:
                timed = _TIMED.sub(r"\1", lines[index])
                lines[index] = timed if timed != lines[index] else magic[1] + "pass"
            else:
                return error
        except (RecursionError, MemoryError, ValueError):
            return SyntaxError("this is nested too deeply, or is not text", ("", 1, 1, ""))
