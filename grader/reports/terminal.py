"""Feedback and handouts as text. Colours are ANSI codes, which click drops where they cannot be shown."""

import shutil
import textwrap

from click import style

from grader.marking.result import NO_ANSWER, PartResult, Result
from grader.reports import labels
from grader.reports.handout import Handout, Question, option_lines
from grader.reports.plain_text import to_text
from grader.wording import counted, harmless, shortened

_COLOURS = {"correct": "green", "partial": "yellow", "wrong": "red", "unreadable": "yellow", "error": "magenta"}


def paragraphs(markdown: str, indent: int = 0) -> str:
    width = min(100, shutil.get_terminal_size().columns) - indent
    return textwrap.indent(to_text(markdown, width), " " * indent)


def heading(title: str, *details: str) -> str:
    return style(harmless(title), bold=True) + style(
        harmless("  " * any(details) + " · ".join(filter(None, details))), dim=True
    )


def feedback_text(result: Result) -> str:
    lines = [f"{style(labels.score(result, '/'), bold=True)}  {labels.summary(result)}".rstrip()]
    lines += map(paragraphs, result.remarks)
    if first := result.fix_first:
        lines += ["", heading("Fix this first:", first.problem, first.id), paragraphs(labels.headline(first), 4)]
    if result.warnings:
        lines += ["", style("Warnings", bold=True, fg="yellow")]
        lines.append(paragraphs("\n".join(f"- {warning}" for warning in result.warnings), 2))
    for problem in result.problems:
        score = labels.subtotal(problem, "/")
        lines += ["", heading(problem.title, problem.id, problem.variant and f"variant {problem.variant}", score)]
        width = max(len(part.id) for part in problem.parts)
        said = ""
        for part in problem.parts:
            lines.append(_part_line(part, width))
            repeated = part.score is None and part.message == said
            details = [] if (part.status == "blank" and part.message == NO_ANSWER) or repeated else [part.message]
            said = part.message
            text = "\n".join(paragraphs(each, 4) for each in details if each)
            lines += filter(None, [text.replace("\n\n", "\n"), *_solution(part)])
    return "\n".join(lines)


def _part_line(part: PartResult, width: int) -> str:
    score = f"{labels.points(part.score)}/{labels.points(part.max_score)}"
    line = style(f"{labels.SIGNS[part.status]} {part.id:<{width}}  {score:>5}", fg=_COLOURS.get(part.status))
    remarks = (
        [labels.status(part).lower()]
        if part.follow_through or part.status not in ("correct", "wrong", "partial")
        else []
    )
    if part.typed:
        typed, read = shortened(" ".join(part.typed.split()), 50), labels.reading(part)
        remarks.insert(0, typed + (f" (read as {shortened(read, 50)})" if read and "\n" not in read else ""))
    return f"  {line}  {harmless(' · '.join([*remarks, *part.mistakes]))}".rstrip()


def _solution(part: PartResult) -> list[str]:
    key = (
        [textwrap.indent(style("Key: ", bold=True) + harmless(part.key).replace("\n", "\n     "), "    ")]
        if part.key
        else []
    )
    return [*key, paragraphs(part.solution or "", 4)]


def handout_text(handout: Handout) -> str:
    lines = [heading(handout.title, handout.id, handout.variant and f"variant {handout.variant}"), ""]
    lines.append(paragraphs(handout.text))
    return "\n".join([*lines, *(f"\n{question_text(question, question.id)}" for question in handout.questions)])


def question_text(question: Question, title: str) -> str:
    lines = [heading(title, counted(question.points, "point")), paragraphs(question.ask, 2)]
    lines += [f"  {line}" for line in option_lines(question)]
    lines += [textwrap.indent(harmless(question.code), "    ")] if question.code else []
    return "\n".join([*lines, style(paragraphs(question.instructions, 2), dim=True)])


def verdict_text(part: PartResult) -> str:
    """For a question that was just answered."""
    verdict = (
        f"{labels.SIGNS[part.status]} {labels.status(part)}  "
        f"{labels.points(part.score)}/{labels.points(part.max_score)}"
    )
    message = "" if part.message == NO_ANSWER else paragraphs(part.message, 4)
    worked = _solution(part) if part.status != "correct" or part.follow_through else []
    return "\n".join(filter(None, ["  " + style(verdict, fg=_COLOURS.get(part.status)), message, *worked]))
