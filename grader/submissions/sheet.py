"""The answer sheet. It is not YAML, so that a damaged line costs one answer at most."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from grader.errors import InputError
from grader.parts.code import CodePart
from grader.parts.typed import is_blank, plain_typography
from grader.problems.model import Problem
from grader.wording import listing, nearest, quoted

MOST_LINES = 20_000
MOST_WARNINGS = 20
MOST_PROBLEMS = 200
HEADING = re.compile(r"\s*\[\s*([^\W_][\w .()+-]{0,200}?)\s*\]\s*:?\s*(?:#.*)?")
_LABEL = re.compile(r"(\s*)(?:[-*•] +)?[*\"']*([^\W\d][\w -]{0,80}?)[*\"']*\s*([:=])[ \t]*(.*)")
VARIANT = re.compile(r"(\d{1,15})(?:\s*-\s*([0-9a-f]{1,64}))?", re.IGNORECASE)


@dataclass
class Section:
    """One problem's lines."""

    problem: Problem
    place: str
    variant: str = ""
    answers: dict[str, str] = field(default_factory=dict)
    damaged: dict[str, str] = field(default_factory=dict)  # why a part's line was not taken


@dataclass
class Sheet:
    file: str
    assignment: str | None = None
    student: str | None = None
    sections: dict[str, Section] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def warn(self, line: int, message: str) -> None:
        if len(self.warnings) < MOST_WARNINGS:
            self.warnings.append(f"{quoted(self.file)}, line {line}: {message}")

    @property
    def is_untouched(self) -> bool:
        return all(is_blank(answer) for section in self.sections.values() for answer in section.answers.values())


@dataclass(frozen=True)
class Problems:
    """How a sheet's reader finds the problems that it names."""

    ids: Collection[str]
    load: Callable[[str], Problem]
    unknown: Callable[[str], str]

    def id_for(self, name: str) -> str | None:
        if name in self.ids:
            return name
        return next((known for known in self.ids if _spelling(known) == _spelling(name)), None)

    def open(self, sheet: Sheet, name: str, line: int) -> Section:
        if (known := self.id_for(name)) is None:
            raise InputError(f"{sheet.file}:{line}: {self.unknown(name)}")
        if known not in sheet.sections:
            sheet.sections[known] = Section(self.load(known), f"{sheet.file}:{line}")
        return sheet.sections[known]


def _spelling(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", plain_typography(name).strip().casefold())


def part_named(problem: Problem, name: str) -> str | None:
    """The part's id or `variant`, in whichever letter case and with whichever separators it was typed."""
    names = ["variant", *(part.id for part in problem.parts)]
    spelt = _spelling(name)
    return name if name in names else next((known for known in names if _spelling(known) == spelt), None)


def report_unknown_part(sheet: Sheet, section: Section, name: str, line: int) -> None:
    ids = [part.id for part in section.problem.parts]
    if len(sheet.warnings) >= MOST_WARNINGS:
        return
    meant = nearest(name, ids)
    remedy = f"Did you mean `{meant}`?" if meant else f"Its parts are {listing(f'`{id}`' for id in ids)}."
    sheet.warn(line, f"{quoted(name)} is not a part of `{section.problem.id}`, so that line was not marked. {remedy}")
    if meant:
        section.damaged.setdefault(
            meant, f"Line {line} begins with {quoted(name)}. If it is this answer, write `{meant}:`."
        )


def read_sheet(text: str, file: str, problems: Problems) -> Sheet:
    lines = text.rstrip().split("\n")
    if len(lines) > MOST_LINES:
        raise InputError(
            f"{file}: this has {len(lines):,} lines, over the limit of {MOST_LINES:,}. Hand in the sheet alone."
        )
    reader = _Reader(Sheet(file), problems)
    for number, line in enumerate(lines, 1):
        reader.take(number, line.replace("\ufeff", "").replace("\u200b", "").rstrip())
    reader.end_answer()
    return reader.sheet


class _Reader:
    def __init__(self, sheet: Sheet, problems: Problems) -> None:
        self.sheet, self.problems = sheet, problems
        self.section: Section | None = None
        self.part: str | None = None
        self.first_line = 0
        self.lines: list[str] = []
        self.skipping = False  # the lines below one that was reported

    def take(self, number: int, line: str) -> None:
        if line.lstrip().startswith("#"):
            return
        label = _LABEL.fullmatch(line.replace("：", ":").replace("\u00a0", " ")) if line[:200].strip() else None
        if name := self._heading(line):
            self.end_answer()
            self.section, self.skipping = self.problems.open(self.sheet, name, number), False
        elif self.section is None:
            self._above_the_problems(number, label)
        elif not (label and self._labelled(number, label, self.section)):
            self._unlabelled(number, line, self.section)

    def _heading(self, line: str) -> str | None:
        if len(line) > 300 or ("[" not in line and "]" not in line):
            return None
        heading = HEADING.fullmatch(plain_typography(line))
        if name := self.problems.id_for(heading[1] if heading else line.strip(" \t[]:")):
            return name
        # `[b]`, `[0.5]` or `[Sunny]` right below a label is an answer.
        waiting = self.part is not None and is_blank("".join(self.lines))
        if heading and heading[1][0].isalpha() and len(heading[1]) > 1 and not (waiting and heading[1].isalnum()):
            return heading[1]
        return None

    def _above_the_problems(self, number: int, label: re.Match[str] | None) -> None:
        name = label[2].casefold() if label else ""
        if label and name in ("assignment", "student"):
            setattr(self.sheet, name, label[4].strip() or None)
        elif label and name not in ("name", "date", "course", "id", "email"):
            self.sheet.warn(
                number, f"{quoted(label[0])} stands above the first `[problem]` line, so it was not marked."
            )

    def _labelled(self, number: int, label: re.Match[str], section: Section) -> bool:
        indent, name, separator, rest = label.groups()
        part = part_named(section.problem, name)
        if part is None and not section.variant and nearest(name, ["variant"], 0.7):
            part = "variant"
        if part == "variant":
            self.end_answer()
            self._variant(number, rest, section)
        elif part is not None:
            answered = part == self.part or not is_blank(section.answers.get(part, ""))
            if answered and self.part and separator == "=" and (indent or part == self.part):
                return False  # a step in the working
            self.end_answer()
            self.part, self.first_line, self.lines, self.skipping = part, number, [rest], False
        else:
            looks_like_a_part = len(self.sheet.warnings) < MOST_WARNINGS and nearest(
                name, self._unanswered(section), 0.75
            )
            if self.part and (indent or separator == "=") and not looks_like_a_part:
                return False
            self.end_answer()
            report_unknown_part(self.sheet, section, name, number)
            self.skipping = True
        return True

    def _variant(self, number: int, text: str, section: Section) -> None:
        if section.variant and text.strip() and text.strip() != section.variant:
            raise InputError(
                f"{self.sheet.file}:{number}: [{section.problem.id}] has two variants, "
                f'"{section.variant}" and "{text.strip()[:40]}". Keep one, with its answers.'
            )
        section.variant = text.strip() or section.variant

    def _unanswered(self, section: Section) -> list[str]:
        ids = (part.id for part in section.problem.parts if part.id != self.part)
        return [id for id in ids if id not in section.answers]

    def _unlabelled(self, number: int, line: str, section: Section) -> None:
        start = re.match(r"\s*(\w+)\W+(?=\w)", line[:200])
        part = part_named(section.problem, start[1]) if start else None
        awaited = self.part is not None and is_blank("".join(self.lines[:50]))
        if start and part == "variant" and not section.variant:
            self.end_answer()
            self._variant(number, line[start.end() :], section)
        elif self.part is None and not section.variant and VARIANT.fullmatch(line.strip()) and not section.answers:
            section.variant = line.strip()
        elif part in self._unanswered(section) and not (awaited and line[0].isspace()):
            self.end_answer()
            section.damaged[str(part)] = f"Line {number} has no colon after the name. Begin it with `{part}:`."
            self.sheet.warn(number, f"{quoted(line)} was not marked. Begin it with `{part}:`.")
            self.skipping = True
        elif self.part is not None:
            self.lines.append(line)
        elif line.strip() and not self.skipping:
            self.sheet.warn(number, f"{quoted(line)} belongs to no part, so it was not marked.")

    def end_answer(self) -> None:
        if self.section is None or self.part is None:
            return
        part, self.part = self.part, None
        while len(self.lines) > 1 and is_blank(self.lines[0]) and any(self.lines[1:50]):
            del self.lines[0]
        answer = "\n".join(self.lines).rstrip()
        earlier = self.section.answers.get(part, "")
        if not is_blank(answer) and not is_blank(earlier) and answer != earlier:
            self.sheet.warn(self.first_line, f"`{part}` is answered more than once. The last answer counts.")
        if not is_blank(answer) and any(isinstance(p, CodePart) and p.id == part for p in self.section.problem.parts):
            self.sheet.warn(self.first_line, f"`{part}` is marked from `solution.py`, not from this sheet.")
        self.section.answers[part] = earlier if is_blank(answer) else answer
