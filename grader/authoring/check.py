"""Proves a problem sound and fair, on many variants, before any student sees it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import combinations, islice
from pathlib import Path
from typing import Any

from grader.authoring.check_code import check_code_part
from grader.catalog.loading import read_problem, shown_path
from grader.errors import Place, ProblemError, Slip
from grader.marking import fairness
from grader.marking.key import Key, is_edge_case, key_of, typed_parts
from grader.marking.problem import mark, read_answers
from grader.parts.code import CodePart
from grader.parts.typed import TypedPart
from grader.problems.expressions import Text
from grader.problems.library import Library
from grader.problems.model import Problem
from grader.problems.tex import MATHS
from grader.problems.variant import Variant, draw
from grader.reports.handout import maths_slips

FEWEST_FAIR = 0.05
NEARLY_ALL = 0.9


@dataclass
class Report:
    id: str
    file: str
    errors: list[Slip] = field(default_factory=list)
    warnings: list[Slip] = field(default_factory=list)
    variants: int = 0
    fair_share: float | None = None
    distinct_keys: int | None = None
    live_mistakes: list[str] = field(default_factory=list)
    indistinguishable: list[list[str]] = field(default_factory=list)

    def passed(self, strict: bool) -> bool:
        return not self.errors and not (strict and self.warnings)

    def to_dict(self, strict: bool) -> dict[str, Any]:
        slips = {"errors": list(map(str, self.errors)), "warnings": list(map(str, self.warnings))}
        return {**vars(self), **slips, "ok": self.passed(strict)}


def check_file(path: Path, library: Library, variants: int, advance: Callable[[], None] = lambda: None) -> Report:
    """`advance` is called once for each variant."""
    problem, slips = read_problem(path, library)
    report = Report(path.stem, shown_path(path), slips)
    if problem is not None:
        report.warnings += problem.doubts
        _Check(problem, report).run(variants, advance)
    report.errors, report.warnings = (
        sorted({slip for slip in report.errors if slip.message}),
        sorted(set(report.warnings)),
    )
    return report


class _Check:
    def __init__(self, problem: Problem, report: Report) -> None:
        self.problem, self.report = problem, report
        self.known = set(report.errors)
        self.failed_at: set[Place] = set()
        self.typeset: set[tuple[Text, str]] = set()
        uses = [use for part in problem.parts for use in part.uses() if "response" not in use.names]
        self.texts = [problem.text, *(use.source for use in uses if isinstance(use.source, Text))]
        self.unanswerable: Counter[Slip] = Counter()

    def run(self, count: int, advance: Callable[[], None]) -> None:
        sample: list[Variant] = []
        with self._noting():
            for variant in islice(fairness.variants_meeting_require(self.problem), count):
                sample.append(variant)
                self._check_variant(variant)
                advance()
                if self.report.errors and len(sample) >= (20 if not self._ran_away() else 1):
                    break
        if not sample and not self._ran_away():  # there may still be something to say about the rest
            with self._noting():
                self._check_variant(draw(self.problem, 1))
        for text in self.texts:
            if text.is_constant:
                self._check_maths(text, text.text)
        self.report.variants = len(sample)
        for slip, failures in self.unanswerable.items():
            (self.report.errors if failures >= len(sample) else self.report.warnings).append(slip)
        if self.known or not sample:
            return
        for part in self.problem.parts:
            if isinstance(part, CodePart):
                with self._noting():
                    check_code_part(
                        part, sample[0], self.report.errors, self.report.warnings, self.report.indistinguishable
                    )
        if not self.report.errors:
            with self._noting():
                self._check_fairness(sample, count)

    def _ran_away(self) -> bool:
        return any("limit of" in slip.message for slip in self.report.errors)

    @contextmanager
    def _noting(self, variant: Variant | None = None) -> Iterator[None]:
        """Keeps the first failure at each place, with the variant that shows it."""
        try:
            yield
        except ProblemError as error:
            for slip in error.slips:
                if slip not in self.known and slip.message and slip.place not in self.failed_at:
                    self.failed_at.add(slip.place)
                    which = f" (variant {variant.number})" if variant and self.problem.draw else ""
                    self.report.errors.append(replace(slip, message=slip.message + which))

    def _check_variant(self, variant: Variant) -> None:
        for name in self.problem.let:
            with self._noting(variant):
                variant.scope.value(name)
        key = key_of(variant)
        with self._noting(variant):
            key.whole()
        for text in self.texts:
            if not text.is_constant and not text.parts_used & key.faults.keys():
                with self._noting(variant):
                    self._check_maths(text, variant.render(text, {"parts": key.inputs}))
        for part in key.parts.values():
            if part.id in key.expected and not part.faulty and not part.inputs - key.expected.keys():
                with self._noting(variant):
                    self._check_part(key, part)

    def _check_maths(self, text: Text, rendered: str) -> None:
        # Typesetting is slow, and other digits make no difference to it.
        shape = re.sub(r"\d+", "0", " ".join(MATHS.findall(rendered))) if "$" in rendered else None
        if shape is not None and (text, shape) not in self.typeset:
            self.typeset.add((text, shape))
            for slip in maths_slips(text, rendered):
                with self._noting():
                    raise ProblemError(slip)

    def _check_part(self, key: Key, part: TypedPart) -> None:
        shown, names = key.shown(part), {"parts": key.inputs}
        readings, _ = read_answers(key, {part.id: shown}, {}, [part])
        if part.id not in readings or key.judge(part, readings[part.id]).credit < 1:
            cause = (
                "`example` does not meet `accept`" if part.accept else "the key does not earn full marks as it is shown"
            )
            raise ProblemError(part.slip("example", f'{cause}: "{shown}". Correct one of them.'))
        if part.picture:
            key.variant.render(part.picture, {"response": readings[part.id].value})
        if part.follows:
            value = key.variant.scope.evaluate(part.follows, names)
            followed = key.worked(part, part.follows, key.inputs)
            if followed is None or key.judge(part, part.as_read(followed, key.variant)).credit < 1:
                given = value if followed is None else part.show(followed)
                message = f'`follows` gives "{given}", but `answer` gives "{shown}". With right inputs they must agree.'
                raise ProblemError(part.slip("follows", message))
        for local in part.mistakes:
            if not local.answer.fault and key.worked(part, local.answer, key.inputs) is None:
                self.unanswerable[self._why_unanswerable(key, part, local.id, local.answer)] += 1

    def _why_unanswerable(self, key: Key, part: TypedPart, name: str, answer: Any) -> Slip:
        known = next((slip for slip in self.unanswerable if slip.place == answer.place), None)
        try:
            part.expect(key.variant.scope.evaluate(answer, {"parts": key.inputs}), key.variant)
            reason = ""
        except ProblemError as error:
            reason = error.slips[0].message
        except ValueError as error:
            reason = f"its `answer` {error}"
        return known or answer.slip(f'the mistake "{name}": {reason}')

    def _check_fairness(self, sample: list[Variant], count: int) -> None:
        problem, report = self.problem, self.report
        if mark(sample[0], {}).score:
            report.errors.append(problem.slip("parts", "a blank sheet earns marks. Check each part's key."))
        full = count >= fairness.SAMPLE
        live = report.live_mistakes = (
            fairness.live_among(sample[: fairness.SAMPLE]) if full else fairness.live_mistakes(problem)
        )
        reasons = [fairness.unfairness(variant, live) for variant in sample]
        fair = [key_of(variant) for variant, reason in zip(sample, reasons, strict=True) if reason is None]
        report.fair_share = round(len(fair) / len(sample), 3)
        report.distinct_keys = len({tuple(key.sheet().values()) for key in fair})
        if not problem.draw and not fair:
            report.warnings.append(problem.slip("parts", f"{reasons[0]}. Ask for more places, or change the data."))
        elif len(fair) < FEWEST_FAIR * len(sample):
            report.errors.append(problem.slip("draw", fairness.no_fair_variants(Counter(filter(None, reasons)))))
        self._warn_of_passing_mistakes([key_of(variant) for variant in sample], live)
        if problem.draw and len(fair) >= 5:
            self._warn_of_sameness(fair)
        sheets = {name: [key.sheet(name) for key in fair[:8]] for name in live}
        report.indistinguishable += [[a, b] for a, b in combinations(live, 2) if fair and sheets[a] == sheets[b]]

    def _warn_of_passing_mistakes(self, keys: list[Key], live: list[str]) -> None:
        warned = set(live)
        for part in typed_parts(self.problem).values():
            reached = dict.fromkeys(name for key in keys for name in key.mistakes[part.id])
            for name in reached if not part.is_choice else ():
                if name not in warned and not is_edge_case(self.problem, name):
                    warned.add(name)
                    share = sum(name not in fairness.losing_mistakes(key) for key in keys) / len(keys)
                    where = f"on {share:.0%} of variants" if self.problem.draw else "on this data"
                    self.report.warnings.append(
                        part.slip(
                            "answer",
                            f'the wrong method "{name}" earns full marks {where}. Change the data so '
                            "that it fails, or list it under `ignore_mistakes` if it does not apply.",
                        )
                    )

    def _warn_of_sameness(self, fair: list[Key]) -> None:
        for part in typed_parts(self.problem).values():
            if part.is_choice and part.answer and (part.answer.names or part.answer.calls):
                answer, times = Counter(key.shown(part) for key in fair).most_common(1)[0]
                if times >= NEARLY_ALL * len(fair):
                    message = (
                        f'the answer is "{answer}" on {times / len(fair):.0%} of fair variants: easy to pass on. '
                        "Widen the draw, or write it as a `key`."
                    )
                    self.report.warnings.append(part.slip("answer", message))
