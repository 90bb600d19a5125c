"""Options and output that several commands share."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.completion import assignment_ids, offering
from grader.errors import InputError

if TYPE_CHECKING:
    from grader.catalog.lookup import Catalog
    from grader.course.coursework import Coursework
    from grader.course.gradebook import Gradebook
    from grader.course.workers import Workers

assignment_argument = click.argument("assignment", shell_complete=offering(assignment_ids))
PATH = click.Path(path_type=Path)
VARIANT_NUMBER = click.IntRange(0, 10**14)
course_option = click.option(
    "--course", type=PATH, metavar="DIR", help="The course's folder; by default the nearest upward."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes to mark with; by default one for each core."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Mark on this dask cluster, such as tcp://host:8786, and not here."
)
no_sandbox_option = click.option(
    "--no-sandbox", is_flag=True, help="Run students' code even where it cannot be confined."
)


def open_catalog(course: Path | None) -> Catalog:
    """`--course` may stand before the subcommand too."""
    from grader.catalog.course import find_course
    from grader.catalog.lookup import Catalog

    given = course or click.get_current_context().find_root().params.get("course")
    return Catalog(find_course(given))


def gradebook(course: Path | None) -> AbstractContextManager[Gradebook]:
    from grader.course.coursework import gradebook_path
    from grader.course.gradebook import open_gradebook

    return open_gradebook(gradebook_path(open_catalog(course)))


def coursework(course: Path | None, assignment: str, released: bool = True) -> AbstractContextManager[Coursework]:
    from grader.course.coursework import open_coursework

    return open_coursework(open_catalog(course), assignment, released)


def workers(
    work: Coursework, jobs: int | None, scheduler: str | None, unconfined: bool
) -> AbstractContextManager[Workers]:
    if scheduler is None:
        from grader.course.workers import Workers

        return nullcontext(Workers(jobs))
    if find_spec("distributed") is None:
        raise InputError('--scheduler needs dask.distributed. In whywrong\'s folder, run `pip install ".[cluster]"`.')
    from grader.course.cluster import open_cluster

    return open_cluster(scheduler, work, unconfined)


@contextmanager
def progress(label: str, length: int) -> Iterator[Callable[[], None]]:
    with click.progressbar(length=length, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        yield lambda: bar.update(1)
        bar.update(max(0, length - bar.pos))


def echo(text: str) -> None:
    """For text that holds what users wrote."""
    from grader.wording import harmless

    click.echo(harmless(text))


def echo_json(value: object) -> None:
    click.echo(
        json.dumps(value, indent=2, default=lambda other: list(other) if isinstance(other, Iterable) else str(other))
    )


def check_page_path(path: Path | None) -> None:
    """A slip such as `--html answers.txt` must not cost anyone their work."""
    if path and path.is_file() and path.suffix.lower() not in (".html", ".htm"):
        with path.open("rb") as file:
            if file.read(1) not in (b"", b"<"):
                raise InputError(f"{path}: this file exists and is not a page. Choose a name that ends in .html.")


def write_page(path: Path, page: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8")


def states_line(counts: Mapping[str, int]) -> str:
    states = ("marked", "missing", "pending", "error")
    return "{} marked, {} missing, {} pending, {} in error.".format(*(counts.get(state, 0) for state in states))
