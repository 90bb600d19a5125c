"""Marks for the functions that problems may call in one place only."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


def generator(function: F) -> F:
    """Put a source of random values in scope for `draw`. Build it from the bundled generators, not from `random`."""
    function.__dict__["role"] = "generator"
    return function


def strategy(function: F) -> F:
    """Put a function that returns a Hypothesis strategy in scope for a code part's `args`."""
    function.__dict__["role"] = "strategy"
    return function
