import csv
from pathlib import Path

import pytest

ESSAY = """
title: Reasons
text: Think.
parts:
  - {id: why, type: essay, rubric: [{id: answer, points: 5, text: Says why}, {id: good_style, points: 5, text: Is clear}]}
"""


@pytest.fixture
def written(course):
    course.write("exercises/reasons.yaml", ESSAY)
    course.release(problems="[reasons]", students="s1")
    course.batch(s1=course.sheet("s1", why="Because"))
    course.grade("essays", "hw1", "--out", "essays")
    with next(Path("essays").iterdir()).open(encoding="utf-8-sig", newline="") as file:
        return next(csv.DictReader(file))


def hand_back(course, written, headings, marks, status=0):
    course.write("back.csv", f"ref,answer,{headings},comment\n{written['ref']},Because,{marks},Good\n")
    return course.grade("essays", "hw1", "back.csv", status=status)


def test_the_rubric_names_the_column_of_each_criterion(written):
    assert written["rubric"] == "answer (5 points): Says why\ngood_style (5 points): Is clear"
    assert (written["answer"], written["answer (0 to 5)"], written["good_style (0 to 5)"]) == ("Because", "", "")


def test_marks_are_found_under_a_retyped_heading(course, written):
    for mark, headings in enumerate(
        (
            "Answer (0 To 5),Good Style (0 To 5)",
            "answer （0 to 5）,good_style （0 to 5）",
            "answer (0-5),good-style",
        )
    ):
        hand_back(course, written, headings, f"{mark},0.5")
        assert course.marks() == f"{mark}.5"


def test_no_mark_is_dropped_or_shifted_in_silence(course, written):
    for headings, marks, status, said in (
        ("answer (0 to 5),wording", "1,2", 2, 'Head its marks "good_style (0 to 5)"'),
        ("answer (0 to 5),good_style", "1,5,2", 2, '"Good" stands beyond the last heading'),
        ("answer (0 to 5),good_style,good_style", "1,2,3", 0, "good_style: 2 from back (back.csv:2); 3 from back"),
    ):
        assert said in hand_back(course, written, headings, marks, status)
        assert course.marks() == "pending"


def test_a_marker_may_keep_only_some_criteria_or_add_notes(course, written):
    hand_back(course, written, "answer (0 to 5)", "4")
    hand_back(course, written, "answer (0 to 5),good_style (0 to 5),my notes", ",1,ask Ada")
    assert course.marks() == "5"
