"""The commands that look into marks, and change them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.completion import assignment_ids, offering
from grader.cli.options import (
    PATH,
    assignment_argument,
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
    workers,
)
from grader.errors import InputError

if TYPE_CHECKING:
    from grader.course.coursework import Coursework


@click.command()
@assignment_argument
@click.option("--apply", is_flag=True, help="Write the new marks. Without it, nothing changes.")
@click.option("--allow-lower", is_flag=True, help="Also write those that go down.")
@click.option("--void", multiple=True, metavar="PART", help="Drop this part, such as first-split.gain, for everyone.")
@no_sandbox_option
@jobs_option
@scheduler_option
@json_option
@course_option
def regrade(
    assignment: str,
    apply: bool,
    allow_lower: bool,
    void: tuple[str, ...],
    no_sandbox: bool,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    course: Path | None,
) -> None:
    """Mark the stored answers again, and show who would change.

    \b
    Example: grade regrade hw1 --apply
    """
    from grader.course.regrade import Regrade
    from grader.wording import counted

    with coursework(course, assignment) as work:
        job = Regrade(work, [work.part_named(name) for name in void], apply, allow_lower)
        with (
            workers(work, jobs, scheduler, no_sandbox) as pool,
            progress("Marking", len(dict(job.submissions()))) as advance,
        ):
            changes = job.run(no_sandbox, pool, advance)
    if as_json:
        echo_json({"format": 1, "applied": apply, "changes": [vars(change) for change in changes]})
        return
    for change in changes:
        held = " (lower: not written)" if apply and not change.applied else " (lower)" * change.lowers
        echo("\n    ".join([f"{change.student}  {change.before} -> {change.after}{held}", *change.reasons]))
    lower, written = sum(change.lowers for change in changes), sum(change.applied for change in changes)
    if apply:
        echo(f"{counted(written, 'mark')} changed.")
    else:
        echo(
            f"{counted(len(changes), 'mark')} would change. Nothing was written"
            + ("; --apply does that." if changes else ".")
        )
    if lower and not allow_lower:
        echo(f"{counted(lower, 'mark')} would go down, which needs --allow-lower as well.")


@click.command()
@assignment_argument
@click.argument("student")
@click.argument("part", required=False)
@click.option("--score", type=float, help="The mark for the part or, with no part, the final total.")
@click.option("--remove", is_flag=True, help="Take the override back.")
@click.option("--reason", required=True, help="Why. It is logged, and the student sees it.")
@course_option
def override(
    assignment: str, student: str, part: str | None, score: float | None, remove: bool, reason: str, course: Path | None
) -> None:
    """Set one student's mark by hand.

    \b
    Example: grade override hw1 s0012 first-split.gain --score 1 --reason "Right, but in words"
    """
    from grader.course import corrections

    if (score is None) != remove:
        raise click.UsageError("Give --score or --remove.")
    with coursework(course, assignment) as work:
        corrections.override(work, work.roster.get(student).id, part, score, reason)
        _echo_mark(work, student)


@click.command()
@click.argument(
    "names", nargs=-1, required=True, metavar="[ASSIGNMENT] STUDENT", shell_complete=offering(assignment_ids)
)
@click.option("--factor", type=click.FloatRange(1, 100), metavar="N", help="Times the minutes of every quiz, all term.")
@click.option("--until", metavar="WHEN", help="The student's own deadline, in the zone of `due` unless it names one.")
@click.option("--days", type=click.FloatRange(0, 1000, min_open=True), metavar="N", help="So many days after `due`.")
@click.option("--remove", is_flag=True, help="Take the extension back.")
@click.option("--reason", default="", help="Why; it is logged.")
@course_option
def extend(
    names: tuple[str, ...],
    factor: float | None,
    until: str | None,
    days: float | None,
    remove: bool,
    reason: str,
    course: Path | None,
) -> None:
    """Give one student a later deadline, or extra time. A penalty already given is worked out again.

    \b
    Example: grade extend hw1 s0012 --days 3
             grade extend s0012 --factor 1.5
    """
    from grader.course import corrections
    from grader.course.adjustments import Adjustments
    from grader.course.roster import Roster
    from grader.reports.labels import moment

    if bool(until) + (days is not None) + remove + (factor is not None) != 1:
        raise click.UsageError("Give one of --until, --days, --factor and --remove.")
    if len(names) != 2 and (len(names) != 1 or factor is None):
        raise click.UsageError("Give the assignment and the student; with --factor, the student is enough.")
    assignment, student = names[0], names[-1]
    if factor is not None:
        with gradebook(course) as book:
            corrections.give_extra_time(book, Roster(book).get(student).id, factor, reason)
        echo(f"Recorded. {student} has {factor:g} times the minutes of every quiz; --factor 1 takes that back.")
        return
    with coursework(course, assignment, released=False) as work:
        corrections.extend(work, work.roster.get(student).id, until, days, reason)
        _echo_mark(work, student)
        if due := Adjustments(work, work.roster.get(student).id).due:
            echo(f"Their deadline is {moment(due, work.assignment.due)}.")


def _echo_mark(work: Coursework, student: str) -> None:
    from grader.course.standing import standing_of

    echo(f"Recorded. {student} now has: {standing_of(work, work.roster.get(student).id)}")


@click.command()
@assignment_argument
@click.argument("files", nargs=-1, type=PATH, metavar="[FILLED-IN]...")
@click.option("--out", type=PATH, metavar="DIR", help="Write the essays that wait into this folder.")
@click.option(
    "--markers", default="1", metavar="NAMES", help="Split them among these, as in ta1,ta2; or among so many."
)
@click.option("--replace", is_flag=True, help="Let these files replace other markers' recorded marks.")
@course_option
def essays(
    assignment: str, files: tuple[Path, ...], out: Path | None, markers: str, replace: bool, course: Path | None
) -> None:
    """Write essays to spreadsheets for markers, or read those back. Name the filled-in files, or their folder.

    \b
    Example: grade essays hw1 --out essays --markers ta1,ta2
             grade essays hw1 essays
    """
    from grader.course.essay_sheets import read_sheets, write_sheets
    from grader.wording import counted

    if bool(files) == bool(out):
        raise click.UsageError("Give --out DIR to write spreadsheets, or the filled-in files to read them.")
    with coursework(course, assignment) as work:
        if out:
            written = write_sheets(work, out, _marker_names(markers))
            lines = [f"{path}  {counted(count, 'essay')}" for path, count in written.items()]
            echo("\n".join(lines) or "No essay is waiting.")
            return
        returned = read_sheets(work, _spreadsheets_among(files), replace)
    echo(f"{counted(returned.recorded, 'cell')} recorded.")
    if returned.clashes:
        echo("These clash, and were left as they were. Agree on a mark; --replace overrules a recorded one.")
        for clash in returned.clashes:
            echo(f"  {clash}")


def _marker_names(markers: str) -> list[str]:
    numbered = [f"marker{n + 1}" for n in range(min(int(markers[:4]), 500))] if markers.isdecimal() else []
    return numbered or [name.strip() for name in markers.split(",") if name.strip()] or ["marker1"]


def _spreadsheets_among(files: tuple[Path, ...]) -> list[Path]:
    """Those that were named, and a folder's own, without editors' lock files."""
    paths = [each for path in files for each in (sorted(path.glob("[!.~]*.*")) if path.is_dir() else [path])]
    if found := [path for path in paths if path in files or path.suffix.lower() in (".csv", ".xlsx", ".txt")]:
        return found
    raise InputError(f"{files[0]}: there is no CSV or xlsx file here. Name the filled-in files.")


@click.command()
@assignment_argument
@click.argument("student")
@click.option("--files", "folder", type=PATH, metavar="DIR", help="Also write out each submission's files.")
@json_option
@course_option
def show(assignment: str, student: str, folder: Path | None, as_json: bool, course: Path | None) -> None:
    """Show one student's marks, keys, submissions and whole history.

    \b
    Example: grade show hw1 s0012
    """
    from grader.course.history import history_of, write_files
    from grader.course.standing import current_standings
    from grader.reports.terminal import feedback_text, heading
    from grader.wording import aligned, shortened

    with coursework(course, assignment) as work:
        ((id, standing),) = current_standings(work, [work.roster.get(student).id])
        history = history_of(work, id, standing)
        if folder:
            write_files(work, id, folder)
    if as_json:
        echo_json(history)
        return
    click.echo(
        f"{heading(id, history['name'], work.id, standing.state)}\n\n{feedback_text(standing.result.at('solutions'))}"
    )
    click.secho("\nSubmissions", bold=True)
    for each in history["submissions"]:
        when = f"handed in {each['handed_in']}" if each["handed_in"] else f"imported {each['imported']}"
        mark = "not marked" if each["obstacle"] else f"{each['automatic_score']:g} automatically"
        echo(f"  {each['number']}. {when}; {', '.join(each['files'])}; {mark}" + "; counts" * each["counts"])
    if history["draft"]:
        click.secho("\nA draft on the server, not handed in", bold=True)
        echo("\n".join(f"  {name}: {shortened(text, 2000)}" for name, text in history["draft"].items()))
    click.secho("\nHistory", bold=True)
    echo(aligned([[f"  {entry['at']}", entry["who"], entry["event"]] for entry in history["log"]]))


COMMANDS = [regrade, override, extend, essays, show]
