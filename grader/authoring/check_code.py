"""The part of `grade check` that concerns code parts."""

import ast
from itertools import combinations

from grader.errors import Slip
from grader.marking.cases import Suite, suite_for
from grader.marking.key import is_edge_case
from grader.parts.code import CodePart
from grader.problems.library import close
from grader.problems.variant import Variant
from grader.reports.handout import question_of
from grader.wording import shortened


def check_code_part(
    part: CodePart, variant: Variant, errors: list[Slip], warnings: list[Slip], alike: list[list[str]]
) -> None:
    """Drawing the cases has the reference pass each of them, and each property."""
    suite = suite_for(part, variant)
    question_of(part, variant)
    errors += _starter_slips(part)
    for case in suite.cases if part.accept else ():
        assert part.accept
        if not variant.scope.evaluate(part.accept, {**case.arguments, "response": case.expected}):
            call = shortened(part.call(case.arguments), 200)
            errors.append(
                part.slip("accept", f"`answer` itself does not meet `accept` on {call}. Correct one of them.")
            )
            break
    for name in suite.unexposed:
        if not is_edge_case(variant.problem, name):
            message = (
                f'the wrong method "{name}" passes every case, and so earns full marks. '
                "Widen the strategies, or list it under `ignore_mistakes` if it does not apply."
            )
            errors.append(part.slip("cases", message))
    first = [suite.cases[index].expected for index in suite.groups[0].cases]
    if all(close(value, first[0], part.tolerance) for value in first):
        message = (
            f"every case of the first group has the answer {shortened(repr(first[0]), 40)}. Put a varied group first."
        )
        warnings.append(part.cases[0].slip("", message))
    exposed = [name for name in suite.mistakes if name not in suite.unexposed]
    alike += [[a, b] for a, b in combinations(exposed, 2) if _behave_alike(suite, a, b) and [a, b] not in alike]


def _behave_alike(suite: Suite, a: str, b: str) -> bool:
    results = ([suite.mistaken(index, frozenset([name]))[0] for name in (a, b)] for index in range(len(suite.cases)))
    return all(close(one, other, suite.oracle.part.tolerance) for one, other in results)


def _starter_slips(part: CodePart) -> list[Slip]:
    try:
        compile(part.stub(), "starter", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return [part.slip("starter", f"`starter` is not Python ({error}). Correct it.")]
    if part.name not in (getattr(node, "name", "") for node in ast.parse(part.stub()).body):
        return [part.slip("starter", f"`starter` does not define {part.name}. Begin it with: def {part.function}:")]
    return []
