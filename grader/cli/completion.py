"""What the shell offers for an argument."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from grader.errors import InputError

if TYPE_CHECKING:
    from grader.catalog.lookup import Catalog


def _completing(
    names: Callable[[Catalog], Iterable[str]],
) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    def complete(context: click.Context, parameter: click.Parameter, begun: str) -> list[str]:
        from grader.cli.options import open_catalog

        with context, suppress(InputError):
            return sorted(
                {name for name in names(open_catalog(context.params.get("course"))) if name.startswith(begun)}
            )
        return []

    return complete


@_completing
def problem_ids(catalog: Catalog) -> Iterable[str]:
    return catalog.paths


@_completing
def assignment_ids(catalog: Catalog) -> Iterable[str]:
    from grader.catalog.assignments import assignment_files

    return assignment_files(catalog)


@_completing
def topics(catalog: Catalog) -> Iterable[str]:
    from grader.catalog.listing import entries

    return (topic for entry in entries(catalog, None)[0] for topic in entry["topics"])
