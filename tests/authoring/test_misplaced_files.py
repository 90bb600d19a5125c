"""A new instructor's slips with names and folders."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli import main

SOUND = "parts: [{id: x, type: number, answer: 1}]"


@pytest.fixture(autouse=True)
def small(problem, write):
    problem(SOUND)
    write("assignments/hw1.yaml", "title: T\nproblems: [own]")


@pytest.mark.parametrize("target", ["hw1", "assignments/hw1.yaml", "assignments", ".", "course.yaml"])
def test_an_assignment_is_checked_as_one_however_it_is_named(grade, write, target):
    assert [each["id"] for each in grade("check", target, "--json")["problems"]] == ["own"]
    write("assignments/hw1.yaml", "title: T\nproblems: [own]\nlate: 10")
    assert 'assignments/hw1.yaml:3: `late` is "10"' in grade("check", target, status=1)


def test_a_slip_in_the_courses_settings_is_warned_of_before_the_server_meets_it(grade, write):
    write("course.yaml", "practise: [own]")
    assert 'warning: course.yaml:1: unknown key "practise". Did you mean "practice"?' in grade("check")


@pytest.mark.parametrize("folder", ["2025", "old"])
def test_last_years_assignment_never_stands_in_for_this_years(grade, write, folder):
    write(f"assignments/{folder}/hw1.yaml", "title: Old\nproblems: [own]\ndue: 2025-03-01 UTC\nlate: 100%")
    assert grade("list", "--assignments", "--json")[0] == {"id": "hw1", "title": "T", "problems": ["own"]}


@pytest.mark.parametrize("twins", [("hw2.yaml", "hw2.yml"), ("2025/hw2.yaml", "2026/hw2.yaml")])
def test_two_assignments_with_an_equal_claim_to_an_id_are_refused(grade, write, twins):
    grade("init")
    for twin in twins:
        write(f"assignments/{twin}", "title: T\nproblems: [own]")
    for said in (grade("release", "hw2", "--out", "out", status=2), grade("check", "hw2", status=1)):
        assert all(words in said for words in (*twins, 'has the id "hw2" too'))


@pytest.mark.parametrize(("name", "says"), [("hw1.2", 'Did you mean "hw1"?'), ("other/hw1.yaml", "--course")])
def test_a_name_that_is_nearly_an_assignments_does_not_release_it(grade, write, name, says):
    grade("init")
    write("other/hw1.yaml", "title: Another course's\nproblems: [own]")
    assert says in grade("release", name, "--out", "out", status=2)


@pytest.mark.parametrize("name", ["hw1", "hw1/", "hw1.yaml", "assignments/hw1", "assignments/hw1.yaml"])
def test_an_assignment_may_be_named_by_its_file(grade, name):
    grade("init")
    assert "hw1 has not been released" in grade("report", name, "--json", status=2)


@pytest.mark.parametrize(
    ("file", "command", "says"),
    [
        ("marbles.yaml", "preview marbles", "There is marbles.yaml, but ids are looked up in exercises/"),
        ("exercises/marbles.yaml.txt", "check marbles", "There is exercises/marbles.yaml.txt"),
        ("exercises/marbles.yaml", "preview exercises/marbles", 'Did you mean "marbles"?'),
        ("assignments/hw2.yaml", "preview hw2", "There is assignments/hw2.yaml"),
        ("exercises/hw2.yaml", "report hw2 --json", "There is exercises/hw2.yaml, but ids are looked up in assignments/"),
        ("hw2.yaml", "report hw2.yaml --json", "There is hw2.yaml"),
        ("notes.txt", "show 007 hw1", "`grade list --assignments`"),
    ],
)  # fmt: skip
def test_a_file_that_no_id_leads_to_is_pointed_out(grade, write, file, command, says):
    grade("init")
    write(file, SOUND)
    assert says in grade(*command.split(), status=2)


def test_one_draft_does_not_hide_the_other_assignments(write):
    write("assignments/draft.yaml", "title: Unfinished")
    result = CliRunner().invoke(main, ["list", "--assignments", "--json"])
    assert json.loads(result.stdout)[0] == {"id": "hw1", "title": "T", "problems": ["own"]}
    assert result.stderr.startswith("assignments/draft.yaml:1: `problems` is missing")


def test_a_course_made_inside_another_says_so(grade):
    assert "inside the course" not in grade("init")
    assert f"inside the course {Path.cwd().resolve()}" in grade("init", "my-course")
