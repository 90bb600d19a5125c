"""The commands that take an assignment from the roster to the marks."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from grader.cli.author import checked
from grader.cli.export import export
from grader.cli.options import (
    PATH,
    assignment_argument,
    check_page_path,
    course_option,
    coursework,
    echo,
    echo_json,
    gradebook,
    jobs_option,
    json_option,
    no_sandbox_option,
    progress,
    scheduler_option,
    states_line,
    workers,
    write_page,
)


@click.command()
@click.argument("file", type=PATH, required=False)
@click.option(
    "--withdraw-missing", is_flag=True, help="Withdraw the students who are not in the file. Their work is kept."
)
@course_option
def roster(file: Path | None, withdraw_missing: bool, course: Path | None) -> None:
    """Add and update students from a table or an LMS's export. With no file, list them.

    \b
    Example: grade roster students.csv
    """
    from grader.course.roster import Roster
    from grader.lms.rosters import import_any_roster
    from grader.wording import aligned

    with gradebook(course) as book:
        if file is None:
            rows = [[s.id, s.name, s.email, "" if s.enrolled else "withdrawn"] for s in Roster(book).students.values()]
            echo(aligned(rows) or "The roster is empty.")
            return
        changes = import_any_roster(book, file, withdraw_missing)
    for verb, students in (("added", changes.added), ("withdrawn", changes.withdrawn)):
        for student in students:
            echo(f"{verb:<10}{student.id}  {student.name}")
    for update in changes.updated:
        echo(f"updated   {update}")
    counts = len(changes.added), len(changes.updated), len(changes.withdrawn), changes.unchanged
    echo("{} added, {} updated, {} withdrawn, {} unchanged.".format(*counts))
    if changes.linked:
        echo(f"Matched by name alone, since the file has other ids for them: {', '.join(sorted(changes.linked))}")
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
    """Give each student their numbers, and write the handouts. Checks first, and never draws twice.

    \b
    Example: grade release hw1 --out handouts --keys keys
    """
    from grader.course import release as releasing
    from grader.marking.fairness import SAMPLE
    from grader.wording import counted

    with coursework(course, assignment, released=False) as work:
        reports = checked(work.catalog, [work.catalog.path(name) for name in work.assignment.problem_ids], SAMPLE)
        for report in reports:
            click.echo(report.to_text(strict=False))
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
@click.option("--worksheet", type=PATH, metavar="FILE", help="Moodle's grading worksheet, which tells who is who.")
@click.option("--match", multiple=True, metavar="SENDER=STUDENT", help="Say who a listed sender is. It is remembered.")
@click.option("--replace-times", is_flag=True, help="Let --times correct a recorded time, also to a later one.")
@no_sandbox_option
@jobs_option
@scheduler_option
@json_option
@course_option
def batch(
    assignment: str,
    path: Path,
    times: Path | None,
    worksheet: Path | None,
    match: tuple[str, ...],
    replace_times: bool,
    no_sandbox: bool,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    course: Path | None,
) -> None:
    """Mark and record an LMS's download, or a folder per student id.

    \b
    Example: grade batch hw1 submissions --times times.csv
             grade batch hw1 download.zip --worksheet worksheet.csv
    """
    from grader.course.batch import Batch
    from grader.course.intake import read_times
    from grader.lms.downloads import open_download
    from grader.reports.plain_text import to_line
    from grader.wording import counted

    if unpaired := [each for each in match if "=" not in each]:
        raise click.UsageError(f"--match {unpaired[0]} lacks its =. Write it as in --match 61234=s0012.")
    with coursework(course, assignment) as work:
        timings, unknown = read_times(times, work) if times else ({}, [])
        download = open_download(path, work, worksheet, dict(each.split("=", 1) for each in match))
        download.set_times(timings)
        for row in unknown:
            download.skip(row)
        with (
            workers(work, jobs, scheduler, no_sandbox) as pool,
            progress("Marking", sum(map(len, download.hand_ins.values()))) as advance,
        ):
            summary = Batch(work, download, advance, replace_times).run(path, no_sandbox, pool)
    if as_json:
        listed = {
            heading: [{"who": who, "what": what} for who, what in some]
            for heading, some in summary.needs_a_person.items()
        }
        echo_json({"format": 1, **vars(summary), "needs_a_person": listed})
        return
    if download.source:
        echo(f"This is a download from {download.source}.")
    echo(f"{counted(summary.new, 'new submission')} recorded; {summary.identical} had been imported before.")
    echo(states_line(summary.states))
    for heading, some in sorted(summary.needs_a_person.items()):
        click.secho(f"\n{heading} ({len(some)})", bold=True)
        by_reason: dict[str, list[str]] = {}
        for who, what in some:
            by_reason.setdefault(what, []).append(who)
        for what, students in by_reason.items():
            echo(f"  {', '.join(students)}" + (f": {to_line(what)}" if what else ""))
    if "Essays to mark" in summary.needs_a_person:
        echo(f"\nNext: grade essays {work.id} --out essays")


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
