import csv
import zipfile
from pathlib import Path

import pytest


class Lms:
    """A course whose roster comes from an LMS."""

    def __init__(self, course):
        self.course, self.grade, self.write, self.sheet, self.marks = (
            course,
            course.grade,
            course.write,
            course.sheet,
            course.marks,
        )

    def release(self, roster, policies="", problems="[double]"):
        self.grade("roster", self.write("export.csv", roster))
        self.course.policies(policies, problems)
        self.grade("release", "hw1", "--out", "out", "--keys", "keys")

    def batch(self, files, *flags, status=0):
        with zipfile.ZipFile("download.zip", "w") as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return self.grade("batch", "hw1", "download.zip", *flags, status=status)

    def export(self, system, *flags, status=0):
        return self.grade("export", "hw1", "--to", system, "--out", "upload", *flags, status=status)

    def rows(self, name="grades.csv", encoding="utf-8", **dialect):
        with Path("upload", name).open(encoding=encoding, newline="") as file:
            return list(csv.reader(file, **dialect))

    def feedback(self):
        with zipfile.ZipFile("upload/feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.fixture
def lms(course):
    return Lms(course)
