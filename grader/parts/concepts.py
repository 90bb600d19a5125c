"""What the parts `tree` and `formula` share: their vocabulary, and the step from a tree to a formula."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from grader.errors import ProblemError
from grader.parts.logic import Formula, Joined, Test
from grader.parts.typed import TypedPart, Unreadable
from grader.parts.vocabulary import TRUE, Domains, among, domains_in, merged, misspelt, problem_domains, truth
from grader.problems.expressions import Expression
from grader.problems.model import Use
from grader.problems.settings import setting
from grader.problems.variant import Variant
from grader.wording import quoted
from mlreference.trees import Path, Tree, paths, text, threshold_of


@dataclass(frozen=True, kw_only=True, eq=False)
class ConceptPart(TypedPart):
    multiline = True
    longest = 20_000

    domains: Expression | None = setting(
        "Each attribute's values, where the problem's data do not show them all.", None
    )

    def known(self, variant: Variant) -> Domains:
        """The attributes and values that the student can know of."""
        return variant.once(("known", self.id), lambda: self._known(variant))

    def _known(self, variant: Variant) -> Domains:
        if self.domains:
            if not (given := domains_in(variant.scope.evaluate(self.domains))):
                raise ProblemError(self.domains.slip("`domains` must give a list of values for each attribute."))
            return given
        return merged([self.of_the_answer(variant), problem_domains(variant)])

    def of_the_answer(self, variant: Variant) -> Domains:
        """The table that ID3 works on may be a derived one."""
        if self.answer and not self.answer.parts_used:
            with suppress(ProblemError):
                return domains_in(variant.scope.evaluate(self.answer))
        return {}

    def spelt_rightly(self, test: Test, variant: Variant) -> Test:
        """A slip of the pen is pointed out, not marked wrong. Where nothing is known, any name will do."""
        known = self.known(variant)
        attribute = among(test.attribute, known, truths=False)
        if attribute is None:
            return self._unknown_attribute(test, known, variant)
        if (value := among(test.branch, known[attribute])) is not None:
            return Test(attribute, value)
        if threshold_of(test.branch) and all(isinstance(each, (int, float)) for each in known[attribute]):
            return Test(attribute, test.branch)
        if truth(test.branch) and all(map(truth, known[attribute])):
            return Test(attribute, test.branch)
        if test.branch == TRUE:
            raise Unreadable(
                f"{quoted(attribute)} needs a value, as in {quoted(f'{attribute} = {text(known[attribute][0])}')}."
            )
        if self._is_in_the_key(test.branch, variant):
            return Test(attribute, test.branch)
        raise misspelt(test.branch, known[attribute], f"a value of {quoted(attribute)}")

    def _unknown_attribute(self, test: Test, known: Domains, variant: Variant) -> Test:
        owners = [(name, value) for name, values in known.items() if (value := among(test.attribute, values, False))]
        if test.branch == TRUE and len(owners) == 1 and len(test.attribute) > 1:  # `Sunny` for `Sky = Sunny`
            return Test(*owners[0])
        if self._is_in_the_key(test.attribute, variant) or (not known and " " not in test.attribute):
            return test
        raise misspelt(test.attribute, known, "an attribute of this problem")

    def _is_in_the_key(self, word: str, variant: Variant) -> bool:
        """A key may be written with names that the problem's data do not hold."""
        sources = [variant.render(each) for each in (*(self.key or ()), self.example)]
        if self.answer:
            with suppress(ProblemError):
                sources.append(
                    str(variant.scope.evaluate(self.answer)) if not self.answer.parts_used else self.answer.text
                )
        return re.search(
            rf"(?<!\w){re.escape(word)}(?!\w)", "\n".join(sources), re.IGNORECASE
        ) is not None and not re.search(r"\b(and|or|not)\b", word)

    def uses(self) -> Iterator[Use]:
        yield from super().uses()
        yield Use(self.domains)


def along(path: Path) -> Formula:
    return Joined("and", tuple(Test(*step) for step in path)) if path else True


def when_it_gives(tree: Tree, label: Any) -> Formula:
    ways = tuple(along(path) for path, leaf in paths(tree) if among(leaf, [label]))
    return Joined("or", ways) if ways else False
