"""Feedback as a plain text file."""

import textwrap

from grader.marking.result import Result
from grader.reports import labels
from grader.reports.plain_text import to_text
from grader.wording import harmless

WIDTH = 80


def feedback_letter(result: Result) -> str:
    """With each question in full, since the reader may not have the handout by them."""
    lines = [f"{labels.score(result, '/')}  {labels.summary(result)}".rstrip(), *map(to_text, result.remarks)]

    def indented(markdown: str | None) -> str:
        return textwrap.indent(to_text(markdown or "", WIDTH - 4), "    ")

    if first := result.fix_first:
        lines += ["", f"Fix this first: {first.problem}, {first.id}", indented(labels.headline(first))]
    if result.warnings:
        lines += ["", "Warnings", indented("\n".join(f"- {warning}" for warning in result.warnings))]
    for problem in result.problems:
        title = f"{problem.title}: {labels.subtotal(problem, '/')}"
        lines += ["", "", title, "=" * min(len(title), WIDTH)]
        for part in problem.parts:
            score = f"{labels.points(part.score)}/{labels.points(part.max_score)}"
            known = f" ({', '.join(part.mistakes)})" * bool(part.mistakes)
            answers = {"You wrote": part.typed, "Read as": labels.reading(part), "Key": part.key}
            given = [f"{label}:{_on_its_lines(text)}" for label, text in answers.items() if text]
            said = [indented(part.ask), *(f"    {each}" for each in given), indented(part.message)]
            lines += ["", f"{part.id}: {score}  {labels.status(part)}{known}", *filter(None, said)]
            lines += filter(None, [indented(part.solution)])
    return harmless("\n".join(lines)) + "\n"


def _on_its_lines(answer: str) -> str:
    return "\n" + textwrap.indent(answer, " " * 8) if "\n" in answer else f" {answer}"
