"""Reference functions, and the wrong ways in which learners compute them.

A mistake is swapped in through a context variable, so the swap reaches through the call graph
and several threads can mark at once.
"""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import update_wrapper
from typing import Any, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True, eq=False)
class Mistake:
    """One wrong way to compute `replaces`."""

    id: str
    hint: str
    compute: Callable[..., Any]
    replaces: "Reference[..., Any]"
    edge_case: bool | Callable[..., bool]


@dataclass
class Trace:
    """What a computation met on its way."""

    reached: set[Mistake] = field(default_factory=set)
    edges: set[Mistake] | None = None  # give a set to learn which edge cases arose


_computation: ContextVar[tuple[tuple[Mistake, ...], Trace | None]] = ContextVar("computation", default=((), None))


def compute_with(mistakes: tuple[Mistake, ...], trace: Trace | None, work: Callable[[], R]) -> R:
    """Do `work` as a learner who makes these mistakes would."""
    token = _computation.set((mistakes, trace))
    try:
        return work()
    finally:
        _computation.reset(token)


def current_mistakes() -> tuple[Mistake, ...]:
    return _computation.get()[0]


def keeping(mistakes: tuple[Mistake, ...]) -> Callable[[Callable[[], R]], R]:
    """For work that is put off, and must still be done with these mistakes."""
    return lambda work: compute_with(mistakes, _computation.get()[1], work)


class Reference(Generic[P, R]):
    """A function that is right unless one of its mistakes is swapped in."""

    __name__: str

    def __init__(self, function: Callable[P, R]) -> None:
        self.function = function
        self.mistakes: list[Mistake] = []
        self.immune: frozenset[str] = frozenset()
        update_wrapper(self, function)

    def mistake(
        self, id: str, *, hint: str, edge_case: bool | Callable[..., bool] = False
    ) -> Callable[[Callable[P, R]], Callable[P, R]]:
        """Declare a wrong way to compute this function. Its body may call the right one.

        An `edge_case` shows only on special inputs: it is diagnosed, but no variant has to expose it.
        Given as a test of the arguments, it also names code that is wrong on those inputs alone, in any way.
        """

        def declare(compute: Callable[P, R]) -> Callable[P, R]:
            self.mistakes.append(Mistake(id, hint, compute, self, edge_case))
            return compute

        return declare

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if not self.mistakes and not self.immune:
            return self.function(*args, **kwargs)
        active, trace = _computation.get()
        if trace is not None:
            self._record(trace, args, kwargs)
        # The latest first, so that a mistake which calls the right function combines with earlier ones.
        for mistake in reversed(self.mistakes) if active else ():
            if mistake in active:
                others = tuple(other for other in active if other.id != mistake.id)
                token = _computation.set((others, trace))
                try:
                    return mistake.compute(*args, **kwargs)  # type: ignore[no-any-return]
                finally:
                    _computation.reset(token)
        if not self.immune:
            return self.function(*args, **kwargs)
        inner = None if trace is None else Trace(edges=trace.edges)
        felt = tuple(mistake for mistake in active if mistake.id not in self.immune)
        value = compute_with(felt, inner, lambda: self.function(*args, **kwargs))
        if trace is not None and inner is not None:
            trace.reached.update(mistake for mistake in inner.reached if mistake.id not in self.immune)
        return value

    def _record(self, trace: Trace, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        trace.reached.update(self.mistakes)
        if trace.edges is not None:
            for mistake in self.mistakes:
                if callable(mistake.edge_case) and mistake.edge_case(*args, **kwargs):
                    trace.edges.add(mistake)


def reference(function: Callable[P, R]) -> Reference[P, R]:
    """Put a function in scope for problems, and let mistakes be declared beside it."""
    return Reference(function)


def immune_to(*ids: str) -> Callable[[Reference[P, R]], Reference[P, R]]:
    """Say that these mistakes cancel out in a function, so that no problem is expected to expose them there."""

    def declare(function: Reference[P, R]) -> Reference[P, R]:
        function.immune = frozenset(ids)
        return function

    return declare


def mistakes_of(functions: Iterable[object]) -> list[Mistake]:
    return [mistake for function in functions if isinstance(function, Reference) for mistake in function.mistakes]
