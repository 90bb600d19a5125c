"""Courses as released versions left them. Their files never change; a new format gets a new folder."""

import csv
import shutil
from pathlib import Path

import pytest

from served import Server, paths_in

RELEASED = sorted(Path(__file__).parent.glob("format-*"))


def rows(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(params=RELEASED, ids=lambda path: path.name)
def stored(request):
    shutil.copytree(request.param / "course", ".", dirs_exist_ok=True)
    return request.param


def test_the_marks_files_and_history_are_all_there(stored, grade):
    grade("export", "hw1", "--to", "csv", "--out", "marks.csv")
    assert all(
        old.items() <= new.items() for old, new in zip(rows(stored / "marks.csv"), rows("marks.csv"), strict=True)
    )
    assert "Shown in class" in grade("show", "hw1", "s2")
    grade("show", "hw1", "007", "--files", "files")
    assert Path("files/1/solution.py").read_text() == "def plus(x): return x + 1\n"
    grade("export", "hw1", "--to", "canvas", "--out", "upload")
    assert [row["Homework 1 (7301)"] for row in rows("upload/grades.csv")] == ["100.00", "95.45", "73.64"]


def test_a_regrade_changes_nothing_and_an_issued_sheet_still_earns_its_marks(stored, grade):
    assert grade("regrade", "hw1", "--no-sandbox", "--json")["changes"] == []
    assert grade("submit", stored / "issued/s3.txt", "--json")["score"] == 8


def test_a_link_still_works(stored):
    server = Server()
    try:
        assert "Choosing the first split" in server.request(paths_in(stored / "links.csv")["s3"] + "/hw1").text
    finally:
        server.stop()
