"""Runs the examples in the manual."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"
BLOCK = re.compile(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["authoring.md", "class.md", "students.md", "api.md", "security.md"])
def test_every_example_runs_in_order(page):
    steps = []
    for language, file, body in BLOCK.findall((DOCS / page).read_text(encoding="utf-8")):
        if file:
            steps.append(f"cat > {file} <<'END'\n{body}END")
        elif language in ("sh", "python"):
            steps.append(body if language == "sh" else f"python <<'END'\n{body}END")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    run = subprocess.run(
        ["bash", "-ec", "\n".join(steps)], env={**os.environ, "PATH": path}, capture_output=True, text=True
    )
    assert steps
    assert run.returncode == 0, run.stdout[-1500:] + run.stderr


def test_the_sample_sheet_earns_full_marks(write, grade):
    write(
        "answers.txt",
        next(body for kind, _, body in BLOCK.findall((DOCS / "students.md").read_text("utf-8")) if kind == "text"),
    )
    assert grade("submit", "--json")["score"] == 5


def test_links_lead_somewhere():
    for page in [*DOCS.glob("*.md"), DOCS.parent / "README.md"]:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page, target)
