"""Picks the sheet and the code out of what was handed in."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError, ProblemError
from grader.submissions.files import CODE_SUFFIXES, SHEET_SUFFIXES, WORD_PROCESSOR_SUFFIXES, HandedIn, beside, gather
from grader.submissions.nested_sheet import read_nested_sheet
from grader.submissions.sheet import Problems, Sheet
from grader.submissions.text_sheet import HEADING, read_sheet
from grader.wording import listing, quoted

MOST_CANDIDATES = 20
_NESTED = (".yaml", ".yml", ".json")


@dataclass(frozen=True)
class Submission:
    sheet: Sheet
    code: list[HandedIn]
    helpers: list[HandedIn]  # only for importing


def open_submission(paths: Sequence[Path], problems: Problems) -> Submission:
    submission = pick_submission(gather(paths), problems)
    if not submission.sheet.file:
        raise InputError(
            f"{listing(map(str, paths))}: there is no answer sheet here. Name answers.txt or its folder; "
            "`grade start PROBLEM --out DIR` writes one."
        )
    if not submission.sheet.sections:
        raise InputError(
            f"{submission.sheet.file}:1: this sheet names no problem. Put a line such as [first-split] above each "
            "problem's answers, as in the sheet that `grade start` wrote."
        )
    return submission


def pick_submission(files: list[HandedIn], problems: Problems) -> Submission:
    """Where there is no sheet, an empty one without a file stands in."""
    code = [file for file in files if file.suffix in CODE_SUFFIXES]
    named_code = [file for file in code if file.named]
    candidates = _sheet_candidates(files, problems)
    if not candidates and named_code:
        candidates = [file for file in beside(named_code[0]) if file.stem.casefold() == "answers"]
    if not candidates:
        return Submission(Sheet(""), code, [])
    file, sheet = _the_sheet(candidates, problems)
    # A folder may hold other homework in other folders.
    below = [each for each in code if each.folder.startswith(file.folder)]
    main = named_code or [each for each in code if each.folder == file.folder] or below or code
    neighbours = [each for anchor in (named_code or [file]) if anchor.named for each in beside(anchor)]
    # Beside other people's sheets, only the starter's own name says whose code it is.
    alone = not any(each.suffix in SHEET_SUFFIXES and _mentions_a_problem(each, problems) for each in neighbours[:50])
    main = main or [
        each for each in neighbours if each.suffix in CODE_SUFFIXES and (alone or each.stem.casefold() == "solution")
    ]
    main.sort(key=lambda each: not each.stem.casefold().startswith("solution"))
    taken = {each.name for each in main}
    return Submission(
        sheet, main, [each for each in (*code, *neighbours) if each.suffix == ".py" and each.name not in taken]
    )


def _sheet_candidates(files: list[HandedIn], problems: Problems) -> list[HandedIn]:
    others = [file for file in files if file.suffix not in CODE_SUFFIXES]
    plain = [file for file in others if file.suffix in SHEET_SUFFIXES]
    named = [file for file in others if file.named]
    if len(named) == 1:
        return named
    formatted = [file for file in others if file.suffix in WORD_PROCESSOR_SUFFIXES and "answer" in file.stem.casefold()]
    found = [file for file in plain if "answer" in file.stem.casefold()]
    found = found or [file for file in plain[:200] if _mentions_a_problem(file, problems)]
    if problems.only and not found:  # its sheet needs no heading
        found = [file for file in plain if file.suffix == ".txt"]
    depth = min((file.path.count("/") for file in found), default=0)
    found = [file for file in found if file.named] or [file for file in found if file.path.count("/") == depth]
    return [*found, *formatted]


def _mentions_a_problem(file: HandedIn, problems: Problems) -> bool:
    with suppress(InputError):
        lines = file.text().split("\n")[:200]
        if file.suffix in _NESTED:
            return any(line.lstrip("{ \t\"'").partition(":")[0].rstrip("\"'") in problems.ids for line in lines)
        return any((heading := HEADING.fullmatch(line[:300])) and problems.id_for(heading[1]) for line in lines)
    return False


def _the_sheet(candidates: list[HandedIn], problems: Problems) -> tuple[HandedIn, Sheet]:
    """Of several, the only one that is filled in. A guess between two could mark the wrong work."""
    sheets, failures = [], []
    for file in candidates[:MOST_CANDIDATES]:
        try:
            read = read_nested_sheet if file.suffix in _NESTED else read_sheet
            sheets.append((file, read(file.text(), file.path, problems)))
        except InputError as error:
            failures.append(error)
    filled = [(file, sheet) for file, sheet in sheets if not sheet.is_untouched]
    if failures and (not filled or any(isinstance(error, ProblemError) for error in failures)):
        raise failures[0]
    contents = {
        repr([(s.problem, s.variant, s.answers) for s in sheet.sections.values()]) for _, sheet in filled or sheets
    }
    if len(contents) > 1:
        names = listing(file.path for file, _ in filled or sheets)
        raise InputError(f"{names}: each of these is an answer sheet. Keep the one to mark, and remove the others.")
    file, sheet = (filled or sheets)[0]
    if len(candidates) > 1:
        others = listing(quoted(other.name) for other in candidates[:MOST_CANDIDATES] if other is not file)
        sheet.warnings.append(f"{quoted(file.name)} was marked, and not {others}.")
    return file, sheet
