"""What the shell offers for an argument."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from grader.errors import InputError

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from grader.catalog.lookup import Catalog


def offering(*sources: Callable[[Catalog], Iterable[str]], files: bool = False) -> Callable[..., list[CompletionItem]]:
    def complete(context: click.Context, parameter: click.Parameter, begun: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        from grader.cli.options import open_catalog

        names: set[str] = set()
        with context, suppress(InputError):
            catalog = open_catalog(context.params.get("course"))
            names = {name for source in sources for name in source(catalog) if name.startswith(begun)}
        if files and not names:  # bash offers one kind or the other
            return [CompletionItem(begun, type="file")]
        return [CompletionItem(name) for name in sorted(names)]

    return complete


def problem_ids(catalog: Catalog) -> Iterable[str]:
    return catalog.paths


def assignment_ids(catalog: Catalog) -> Iterable[str]:
    from grader.catalog.assignments import assignment_files

    return assignment_files(catalog)


def topics(catalog: Catalog) -> Iterable[str]:
    from grader.catalog.listing import entries

    return (topic for entry in entries(catalog, None)[0] for topic in entry["topics"])
