"""The commands that take an assignment from the roster to the marks."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path

import click

from grader.cli.options import (
    PATH,
    assignment_argument,
    check_page_path,
    course_option,
    coursework,
    echo,
    echo_json,
    jobs_option,
    json_option,
    no_sandbox_option,
    open_catalog,
    progress,
    write_page,
)
from grader.errors import InputError


@click.command()
@click.argument("file", type=PATH, required=False)
@click.option(
    "--withdraw-missing", is_flag=True, help="Withdraw the students who are not in the file. Their work is kept."
)
@course_option
def roster(file: Path | None, withdraw_missing: bool, course: Path | None) -> None:
    """Add and update students from a CSV or xlsx file; with no file, list them.

    \b
    Example: grade roster students.csv
    """
    from grader.course.coursework import gradebook_path
    from grader.course.gradebook import open_gradebook
    from grader.course.roster import Roster, import_roster
    from grader.wording import aligned

    with open_gradebook(gradebook_path(open_catalog(course))) as book:
        if file is None:
            rows = [[s.id, s.name, s.email, "" if s.enrolled else "withdrawn"] for s in Roster(book).students.values()]
            echo(aligned(rows) or "The roster is empty.")
            return
        changes = import_roster(book, file, withdraw_missing)
    for verb, students in (("added", changes.added), ("withdrawn", changes.withdrawn)):
        for student in students:
            echo(f"{verb:<10}{student.id}  {student.name}")
    for update in changes.updated:
        echo(f"updated   {update}")
    counts = len(changes.added), len(changes.updated), len(changes.withdrawn), changes.unchanged
    echo("{} added, {} updated, {} withdrawn, {} unchanged.".format(*counts))
    if changes.absent:
        echo(
            "Still enrolled, though not in the file (see --withdraw-missing): "
            f"{', '.join(s.id for s in changes.absent)}"
        )


@click.command()
@assignment_argument
@click.option("--out", type=PATH, required=True, metavar="DIR", help="The folder for what goes to students.")
@click.option("--keys", type=PATH, metavar="DIR", help="A folder for each student's filled-in sheet.")
@course_option
def release(assignment: str, out: Path, keys: Path | None, course: Path | None) -> None:
    """Check an assignment, give each student their numbers, and write the handouts. Never draws twice.

    \b
    Example: grade release hw1 --out handouts --keys keys
    """
    from grader.authoring.check import check_file
    from grader.cli.author import echo_report
    from grader.course import release as releasing
    from grader.marking.fairness import SAMPLE
    from grader.wording import counted

    with coursework(course, assignment, released=False) as work:
        paths = [work.catalog.path(name) for name in work.assignment.problem_ids]
        with progress("Checking", len(paths) * SAMPLE) as advance:
            reports = [check_file(path, work.catalog.library_for(path), SAMPLE, advance) for path in paths]
        for report in reports:
            echo_report(report, strict=False)
        if any(report.errors for report in reports):
            echo("\nNothing was released.")
            sys.exit(1)
        with progress("Issuing", len(work.roster.enrolled)) as advance:
            done = releasing.release(work, out, keys, advance)
        for warning in releasing.release_warnings(work):
            echo(f"warning: {warning}")
    for path in done.kept:
        echo(f"kept {path}, which someone has worked in")
    echo(f"\n{work.id} is released to {counted(done.students, 'student')}; {done.newly_issued} got new numbers.")
    echo(f"Post {out / 'handout.html'} for the whole class, or print or mail the folders in {out / 'students'}.")
    if keys:
        echo(f"The keys are in {keys}. Keep them private.")


@click.command()
@assignment_argument
@click.argument("path", type=PATH)
@click.option("--times", type=PATH, metavar="FILE", help="A table of id and time, or of id and late.")
@click.option("--replace-times", is_flag=True, help="Let --times correct a recorded time, also to a later one.")
@no_sandbox_option
@jobs_option
@json_option
@course_option
def batch(
    assignment: str,
    path: Path,
    times: Path | None,
    replace_times: bool,
    no_sandbox: bool,
    jobs: int | None,
    as_json: bool,
    course: Path | None,
) -> None:
    """Mark and record a folder or zip with a folder for each student id.

    \b
    Example: grade batch hw1 submissions --times times.csv
    """
    from grader.course.batch import Batch
    from grader.course.intake import open_download, read_times
    from grader.course.workers import cores
    from grader.reports.plain_text import to_line
    from grader.wording import counted

    with coursework(course, assignment) as work:
        timings, unknown = read_times(times, work) if times else ({}, [])
        download = open_download(path, work.roster)
        download.unmatched += unknown
        with progress("Marking", len(download.files)) as advance:
            summary = Batch(work, download, timings, advance, replace_times).run(path, no_sandbox, jobs or cores())
    if as_json:
        listed = {
            heading: [{"who": who, "what": what} for who, what in some]
            for heading, some in summary.needs_a_person.items()
        }
        echo_json({"format": 1, **vars(summary), "needs_a_person": listed})
        return
    echo(f"{counted(summary.new, 'new submission')} recorded; {summary.identical} had been imported before.")
    echo(_states(summary.states))
    for heading, some in sorted(summary.needs_a_person.items()):
        click.secho(f"\n{heading} ({len(some)})", bold=True)
        by_reason: dict[str, list[str]] = {}
        for who, what in some:
            by_reason.setdefault(what, []).append(who)
        for what, students in by_reason.items():
            echo(f"  {', '.join(students)}" + (f": {to_line(what)}" if what else ""))
    if "Essays to mark" in summary.needs_a_person:
        echo(f"\nNext: grade essays {work.id} --out essays")


def _states(counts: Mapping[str, int]) -> str:
    return "{} marked, {} missing, {} pending, {} in error.".format(
        *(counts.get(s, 0) for s in ("marked", "missing", "pending", "error"))
    )


@click.command()
@assignment_argument
@click.option(
    "--to",
    "kind",
    type=click.Choice(["csv", "html", "fragment"], case_sensitive=False),
    required=True,
    help="What to write.",
)
@click.option("--out", type=PATH, required=True, metavar="PATH", help="A file for csv; a folder for the others.")
@click.option(
    "--reveal", type=click.Choice(["score", "hints", "solutions"]), help="In place of the assignment's own level."
)
@course_option
def export(assignment: str, kind: str, out: Path, reveal: str | None, course: Path | None) -> None:
    """Write the marks as CSV, or each student's feedback as HTML.

    \b
    Example: grade export hw1 --to csv --out marks.csv
    """
    from grader.course.export import export_csv, export_pages
    from grader.reports.pages import feedback_fragment, feedback_page

    with coursework(course, assignment) as work:
        if kind == "csv":
            if out.is_dir() or (
                out.exists() and out.stat().st_size and not out.read_bytes().startswith(b"student,name,status")
            ):
                raise InputError(f"{out}: this exists, and is not an earlier export. Choose another file name.")
            states = export_csv(work, out)
        else:
            render = feedback_page if kind == "html" else feedback_fragment
            states = export_pages(work, out, render, reveal or work.assignment.reveal)  # type: ignore[arg-type]
    echo(f"Written to {out}: {_states(states)}")


@click.command()
@assignment_argument
@click.option("--out", type=PATH, metavar="FILE", help="The HTML page to write.")
@json_option
@course_option
def report(assignment: str, out: Path | None, as_json: bool, course: Path | None) -> None:
    """Report the commonest mistakes, the scores, and how each part did.

    \b
    Example: grade report hw1 --out report.html
    """
    from grader.course.statistics import class_figures
    from grader.reports.pages import render

    if not out and not as_json:
        raise click.UsageError("Give --out FILE, --json, or both.")
    check_page_path(out)
    with coursework(course, assignment) as work:
        figures = class_figures(work)
    if out:
        write_page(out, render("class_report.html", figures=figures))
    if as_json:
        echo_json(figures)
    else:
        echo(f"Report written to {out}")


COMMANDS = [roster, release, batch, export, report]
