import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

CODE = "title: F\ntext: t\nparts: [{id: f, type: code, function: f(x), answer: x + 1, seconds: 0.5, cases: [{args: {x: 'integers(0, 9)'}}]}]"
RIGHT = "import statistics\ndef f(x): return x + 1"


@pytest.fixture
def run(course):
    course.write("exercises/f.yaml", CODE)
    course.release("due: 2026-10-05 23:59 UTC\nlate: 50%\nattempts: 2", "[double, f]")
    course.grade("export", "hw1", "--to", "gradescope", "--out", "autograder.zip")
    # Open to all, as Gradescope's folders are, so that only the bundle's own care keeps another user out.
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        with zipfile.ZipFile("autograder.zip") as archive:
            assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
            archive.extractall(root / "source")
        shutil.copy(root / "source/run_autograder", root)

        def run(files, sandbox="", **metadata):
            shutil.rmtree(root / "submission", ignore_errors=True)
            (root / "submission").mkdir()
            for name, text in files.items():
                (root / "submission" / name).write_text(text.replace("ROOT", str(root)))
            usual = {
                "assignment": {"total_points": "11.0"},
                "created_at": "2026-10-05T16:59:00.000000-07:00",
                "users": [{"sid": "s1", "email": "x@example.edu"}],
            }
            (root / "submission_metadata.json").write_text(json.dumps(usual | metadata))
            path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
            subprocess.run(
                ["bash", root / "run_autograder"],
                cwd=root,
                env=os.environ | {"PATH": path, "WHYWRONG_SANDBOX": sandbox},
                check=True,
            )
            return json.loads((root / "results/results.json").read_text())

        run.root = root
        yield run


def test_right_wrong_looping_late_and_empty_submissions(course, run, confined):
    right = {"answers.txt": course.sheet("s1"), "solution.py": RIGHT}
    first = run(right)
    assert (first["score"], [test["status"] for test in first["tests"]]) == (11, ["passed"] * 3)
    looping = run(
        {"answers.txt": course.sheet("s1", word="no"), "solution.py": "def f(x):\n  for _ in range(10**10): pass"}
    )
    assert (looping["score"], [test["score"] for test in looping["tests"]], "THE-KEY" in str(looping)) == (
        6,
        [6, 0, 0],
        False,
    )
    assert run(right, created_at="2026-10-05T17:00:00-07:00")["score"] == 5.5
    earlier = [{"submission_time": "1", "score": "11.0", "results": first}]
    for files in ({}, {"answers.txt": course.sheet("s2")}):
        results = run(files, previous_submissions=earlier)
        assert (results["score"], results["extra_data"]["attempts"], "not marked" in results["output"]) == (11, 1, True)
    assert "limit is 2 attempts" in run(right, previous_submissions=[{"score": 3}, {"score": 4}])["output"]
    assert "not on the roster" in run(right, users=[])["output"]
    (run.root / "source/course/gradebook.sqlite").write_text("damaged")
    assert "not your mark" in run(right)["output"]


@pytest.mark.parametrize("sandbox", ["", "off"])
def test_code_can_neither_read_the_keys_nor_write_the_results(course, run, confined, sandbox):
    prying = """
def can(path, mode):
    try:
        open("ROOT/" + path, mode).close()
    except PermissionError:
        return 0
    return 1
def f(x):
    return x + 1 + can("source/course/exercises/f.yaml", "r") + can("results/results.json", "a")
"""
    results = run({"answers.txt": course.sheet("s1"), "solution.py": RIGHT + prying}, sandbox)
    waits = sandbox and os.geteuid() != 0  # only root can become another user
    assert results["tests"][2].get("score") == (None if waits else 1)


def test_the_bundle_holds_no_secret(course, run):
    (secret,) = sqlite3.connect("gradebook.sqlite").execute("SELECT secret FROM course").fetchone()
    assert secret.encode() not in (run.root / "source/course/gradebook.sqlite").read_bytes()
