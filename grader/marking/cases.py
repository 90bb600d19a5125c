"""A code part's cases. They are drawn once and stored, so that every student meets the same ones."""

import hashlib
import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from grader.cache import remembered
from grader.errors import ProblemError
from grader.marking.key import NONE, PERCENT, inherited, reached_by
from grader.parts.code import CaseGroup, CodePart, Property
from grader.problems.expressions import CALLED, Expression, Source
from grader.problems.library import close
from grader.problems.model import Problem
from grader.problems.variant import NO_NAMES, Variant, as_json
from grader.wording import shortened
from mlreference.mistakes import Trace

Arguments = dict[str, Any]
CASES_PER_PROPERTY = 12  # from each group
CASES_BEFORE_CACHING = 6
UNDEFINED = object()


def size(arguments: Arguments) -> tuple[int, int, str]:
    text = json.dumps(arguments)
    return text.count(","), len(text), text


@dataclass(frozen=True)
class Oracle:
    """The reference's side of a code part."""

    part: CodePart
    variant: Variant

    def expected(self, arguments: Arguments, trace: Trace | None = None) -> Any:
        assert self.part.answer
        try:
            return as_json(self.variant.scope.evaluate(self.part.answer, arguments, trace), self.part.answer)
        except ProblemError as fault:
            if self.part.answer.fault:
                raise
            call = shortened(self.part.call(arguments), 200)
            raise ProblemError(*(self.part.answer.slip(f"on {call}: {slip.message}") for slip in fault.slips)) from None

    def mistaken(self, arguments: Arguments, mistakes: frozenset[str], trace: Trace | None = None) -> Any:
        """UNDEFINED where the wrong method fails, or gives nan."""
        try:
            return self.under(mistakes, arguments, trace)
        except ProblemError:
            return UNDEFINED

    def under(self, mistakes: frozenset[str], arguments: Arguments, trace: Trace | None = None) -> Any:
        source = next((local.answer for local in self.part.mistakes if local.id in mistakes), self.part.answer)
        assert source
        value = self.variant.under(mistakes - {PERCENT}).evaluate(source, arguments, trace)
        if isinstance(value, float):
            return value if math.isfinite(value) else UNDEFINED
        return as_json(value, source)

    def accepts(self, arguments: Arguments, expected: Any, got: Any, mistakes: frozenset[str] = NONE) -> bool:
        if close(got, expected, self.part.tolerance):
            return True
        if self.part.accept is None or got is UNDEFINED:
            return False
        try:
            return bool(self.variant.under(mistakes).evaluate(self.part.accept, {**arguments, "response": got}))
        except ProblemError:  # `grade check` has shown that it works on a right answer
            return False

    def exposes(self, arguments: Arguments, mistake: str) -> bool:
        return not self.accepts(arguments, self.expected(arguments), self.mistaken(arguments, frozenset([mistake])))

    def holds(self, rule: Property, arguments: Arguments, function: Callable[[Arguments], Any]) -> bool:
        parameters = self.part.parameters

        def f(*args: Any, **kwargs: Any) -> Any:
            given = {**dict(zip(parameters, args, strict=False)), **kwargs}
            if len(args) + len(kwargs) != len(parameters) or set(given) != set(parameters):
                raise TypeError(f"f takes {', '.join(parameters)}. Give each once.")
            return function(as_json({name: given[name] for name in parameters}, rule.holds))

        return bool(self.variant.scope.evaluate(rule.holds, {**arguments, CALLED + "f": f}))


@dataclass(frozen=True)
class Case:
    arguments: Arguments
    expected: Any


@dataclass(frozen=True)
class Group:
    """Indices into the suite's cases."""

    cases: list[int]
    probes: list[tuple[int, int, list[int]]]  # a property, the case that it is tried on, and the calls that it makes
    again: int | None  # the last case once more, to catch a function that remembers


@dataclass(frozen=True)
class Suite:
    oracle: Oracle
    cases: list[Case]
    groups: list[Group]
    mistakes: list[str]  # all that could change the answer
    unexposed: list[str]  # those that no case shows
    _memo: dict[Any, Any] = field(default_factory=dict, repr=False)

    @cached_property
    def calls(self) -> list[list[Any]]:
        return [list(case.arguments.values()) for case in self.cases]

    def mistaken(self, index: int, mistakes: frozenset[str]) -> tuple[Any, set[str]]:
        """What the wrong method gives on a case, and the edge cases that it meets there."""
        known: dict[int, tuple[Any, set[str]]] = self._memo.setdefault(mistakes, {})
        if index not in known and len(known) == CASES_BEFORE_CACHING:
            # Most wrong methods are ruled out by a case or two. One that is not will be needed on them all.
            key = [self.oracle.variant.problem.digest, self._digest, sorted(mistakes)]
            own = [each for group in self.groups for each in group.cases]
            stored = remembered("mistaken", key, lambda: [self._mistaken(each, mistakes) for each in own])
            known |= {each: _unpacked(*entry) for each, entry in zip(own, stored, strict=True)}
        if index not in known:
            known[index] = _unpacked(*self._mistaken(index, mistakes))
        return known[index]

    def _mistaken(self, index: int, mistakes: frozenset[str]) -> tuple[list[Any], list[str]]:
        trace = Trace(edges=set())
        value = self.oracle.mistaken(self.cases[index].arguments, mistakes, trace)
        return [] if value is UNDEFINED else [value], sorted(mistake.id for mistake in trace.edges or ())

    @cached_property
    def _digest(self) -> str:
        name = cases_name(self.oracle.part, self.oracle.variant)
        return hashlib.sha256(json.dumps([name, self.calls]).encode()).hexdigest()


def _unpacked(value: list[Any], edges: list[str]) -> tuple[Any, set[str]]:
    return value[0] if value else UNDEFINED, set(edges)


def depends_on_the_draw(problem: Problem, sources: Iterable[Source | None]) -> bool:
    names = {name for source in sources if source for name in source.names}
    return bool(problem.draw and names & {*problem.draw, *problem.let})


def cases_name(part: CodePart, variant: Variant) -> str:
    """Variants share their cases, unless the part uses a drawn value."""
    expressions = (use.source for use in part.uses() if isinstance(use.source, Expression))
    name = f"{variant.problem.id}.{part.id}"
    if not depends_on_the_draw(variant.problem, expressions):
        return name
    return f"{name}.{hashlib.sha256(json.dumps(variant.drawn, sort_keys=True).encode()).hexdigest()[:16]}"


def suite_for(part: CodePart, variant: Variant) -> Suite:
    oracle = Oracle(part, variant)
    return variant.once(("suite", part.id), lambda: suite_from(oracle, stored_cases(oracle)))


def use_suite(variant: Variant, suite: Suite) -> None:
    """Has the variant marked on these cases, in place of the cache's."""
    variant.once(("suite", suite.oracle.part.id), lambda: suite)


def stored_cases(oracle: Oracle) -> Any:
    return remembered(
        "cases", [oracle.variant.problem.digest, cases_name(oracle.part, oracle.variant)], lambda: _build(oracle)
    )


def suite_from(oracle: Oracle, stored: dict[str, Any]) -> Suite:
    cases, groups = [Case(*case) for case in stored["cases"]], [Group(*group) for group in stored["groups"]]
    oracle.expected(cases[groups[0].cases[-1]].arguments, Trace(reached_by(oracle.variant)))
    return Suite(oracle, cases, groups, stored["mistakes"], stored["unexposed"])


def brought_up_to_date(oracle: Oracle, stored: dict[str, Any]) -> dict[str, Any]:
    """For a corrected problem. Each group whose strategies are as they were keeps its arguments."""
    kept = {
        recipe: [stored["cases"][index][0] for index in indices]
        for recipe, (indices, _, _) in zip(stored["recipes"], stored["groups"], strict=True)
    }
    return json.loads(json.dumps(_build(oracle, kept)))  # type: ignore[no-any-return]


def _recipe(part: CodePart, group: CaseGroup) -> str:
    strategies = {name: source.text for name, source in group.args.items()}
    return json.dumps([part.parameters, strategies, [source.text for source in group.require], group.count])


def _build(oracle: Oracle, kept: Mapping[str, list[Arguments]] = NO_NAMES) -> dict[str, Any]:
    from grader.marking import drawing

    part, trace = oracle.part, Trace()
    recipes = [_recipe(part, group) for group in part.cases]
    drawn = [
        kept.get(recipe) or drawing.sample(oracle, group) for recipe, group in zip(recipes, part.cases, strict=True)
    ]
    for arguments in (arguments for some in drawn for arguments in some):
        oracle.expected(arguments, trace)
    mistakes = list(dict.fromkeys([*(m.id for m in part.mistakes), *inherited(oracle.variant.problem, trace.reached)]))
    if kept.keys() >= set(recipes):
        unexposed = [
            name for name in mistakes if not any(oracle.exposes(case, name) for some in drawn for case in some)
        ]
    else:
        unexposed = drawing.add_witnesses(oracle, drawn, mistakes)
    cases: list[tuple[Arguments, Any]] = []

    def add(arguments: Arguments) -> int:
        cases.append((arguments, oracle.expected(arguments)))
        return len(cases) - 1

    groups: list[tuple[Any, ...]] = []
    for some in drawn:
        indices = [add(arguments) for arguments in sorted(some, key=size)]
        again = None if groups else add(cases[indices[-1]][0])
        spread = indices[:: max(1, len(indices) // CASES_PER_PROPERTY)]
        probes = [
            (
                number,
                index,
                [index if call == cases[index][0] else add(call) for call in _calls(oracle, rule, cases[index][0])],
            )
            for number, rule in enumerate(part.properties)
            for index in spread
        ]
        for rule in part.properties:
            for index in set(indices) - set(spread):
                _calls(oracle, rule, cases[index][0])
        groups.append((indices, probes, again))
    return {"cases": cases, "groups": groups, "recipes": recipes, "mistakes": mistakes, "unexposed": unexposed}


def _calls(oracle: Oracle, rule: Property, arguments: Arguments) -> Sequence[Arguments]:
    """The calls that a property makes, found by trying it on the reference, which must pass."""
    calls = []

    def recorded(call: Arguments) -> Any:
        calls.append(call)
        return oracle.expected(call)

    if not oracle.holds(rule, arguments, recorded):
        call = shortened(oracle.part.call(arguments), 200)
        raise ProblemError(
            rule.holds.slip(f'`answer` itself breaks the property "{rule.name}" on {call}. Correct one of them.')
        )
    return calls
