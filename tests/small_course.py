import csv
import re
import shutil
from pathlib import Path

DOUBLE = """
title: Doubling
text: The number is {{ n }}.
draw: {n: 'randint(100, 999)'}
parts:
  - {id: twice, type: number, answer: 2 * n, places: 0, points: 6, solution: WORKED-OUT}
  - {id: word, type: text, key: THE-KEY, points: 4}
"""


class Course:
    """A small course in the current folder, driven through the real commands."""

    def __init__(self, grade, write):
        self.grade, self.write = grade, write

    def release(self, policies="", problems="[double]", students="s1 s2 s3"):
        self.write("roster.csv", "id\n" + "\n".join(students.split()))
        self.grade("roster", "roster.csv")
        self.policies(policies, problems)
        return self.grade("release", "hw1", "--out", "out", "--keys", "keys")

    def policies(self, policies, problems="[double]"):
        self.write("assignments/hw1.yaml", f"title: Homework\nproblems: {problems}\n{policies}")

    def sheet(self, student, **answers):
        text = Path("keys", student, "answers.txt").read_text()
        for part, answer in answers.items():
            text = re.sub(rf"(?m)^{part}:.*", lambda _, part=part, answer=answer: f"{part}: {answer}", text)
        return text

    def batch(self, *flags, times=None, **sheets):
        shutil.rmtree("in", ignore_errors=True)
        for student, files in sheets.items():
            for name, text in (files if isinstance(files, dict) else {"answers.txt": files}).items():
                self.write(Path("in", student, name), text)
        more = ["--times", self.write("times.csv", times)] if times else []
        summary = self.grade("batch", "hw1", "in", "--json", *more, *flags)["needs_a_person"]
        return {heading: [each["who"] for each in some] for heading, some in summary.items()}

    def rows(self):
        self.grade("export", "hw1", "--to", "csv", "--out", "marks.csv")
        with open("marks.csv", encoding="utf-8", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    def marks(self):
        return " ".join(row["score"] or row["status"] for row in self.rows().values())

    def log(self, student):
        return "\n".join(entry["event"] for entry in self.grade("show", "hw1", student, "--json")["log"])

    def edit(self, old, new, name="double"):
        path = Path("exercises", f"{name}.yaml")
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
