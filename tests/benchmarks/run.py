"""Prints the cost of the main jobs as ratios to a baseline that is measured in the same run. Linux only."""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
GRADE = str(Path(sys.executable).with_name("grade"))
IMPORTS = [sys.executable, "-c", "import click, yaml, jinja2"]
BARE = [sys.executable, "-I", "-S", "-c", "pass"]
ROUNDS = 9
ENTROPY = """
from collections import Counter
from math import log2
def entropy(labels):
    return -sum(c / len(labels) * log2(c / len(labels)) for c in Counter(labels).values())
"""


def cost(command):
    """CPU seconds of the whole process tree, and the peak MiB of its largest process."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def against(baseline, measure, rounds=ROUNDS):
    """Takes turns with the baseline, so that a change in the machine's load hits both."""
    pairs = [(measure(), cost(baseline)[0]) for _ in range(rounds)]
    return statistics.median(cpu / base for (cpu, _), base in pairs), max(memory for (_, memory), _ in pairs)


def cold(command):
    shutil.rmtree(os.environ["WHYWRONG_CACHE"], ignore_errors=True)
    return cost(command)


def sandbox_ratio():
    """The grader's, the server's and the child's CPU for one job, without the server's start."""
    from grader.sandbox.jobs import Job, Statement
    from grader.sandbox.runner import Sandbox

    calls = [[["Yes", "No", "Maybe"][: 1 + n % 3] * (1 + n % 5)] for n in range(200)]
    statement = Statement("solution.py", 1, compile(ENTROPY, "solution.py", "exec"), True)
    job = Job([statement], {"solution": "solution.py"}, "solution", "entropy", calls)

    def cpu_for(jobs):
        before = time.process_time() + sum(os.times()[2:4])
        with Sandbox() as sandbox:
            assert not sandbox.missing_layers()
            for _ in range(jobs):
                assert len(sandbox.run(job).outcomes) == 200
        return time.process_time() + sum(os.times()[2:4]) - before

    return statistics.median((cpu_for(100) - cpu_for(0)) / 100 / bare_start() for _ in range(5))


def class_ratio(folder, students=300):
    """One in three makes a mistake, on the sheet and in the code. Memory is that of all processes together."""
    course = Path(folder, "course")
    subprocess.run([GRADE, "init", course], check=True, capture_output=True)
    (course / "assignments/hw1.yaml").write_text("title: T\nproblems: [first-split, confusion-metrics, code-entropy]")
    (course / "roster.csv").write_text("id\n" + "\n".join(f"s{n}" for n in range(students)))
    for arguments in (["roster", "roster.csv"], ["release", "hw1", "--out", "out", "--keys", "keys"]):
        subprocess.run([GRADE, *arguments], cwd=course, check=True, capture_output=True)
    for n in range(0, students, 3):
        sheet, code = course / f"keys/s{n}/answers.txt", course / f"keys/s{n}/solution.py"
        sheet.write_text(re.sub(r"(?m)^(before|precision): 0", r"\1: -0", sheet.read_text()))
        code.write_text(code.read_text().replace("log2(p)", "log2(p) * 0.6931471805599453"))
    shutil.copy(course / "gradebook.sqlite", course / "released")

    def measure():
        shutil.copy(course / "released", course / "gradebook.sqlite")
        before, peak = sum(os.times()[2:4]), 0
        process = subprocess.Popen([GRADE, "batch", "hw1", "keys"], cwd=course, stdout=subprocess.PIPE, text=True)
        while process.poll() is None:
            peak = max(peak, resident(process.pid))
            time.sleep(0.05)
        assert f"{students} marked" in process.stdout.read()
        return (sum(os.times()[2:4]) - before) / students, peak

    pairs = [(measure(), bare_start()) for _ in range(3)]
    return statistics.median(cpu / bare for (cpu, _), bare in pairs), max(peak for (_, peak), _ in pairs)


def resident(pid):
    try:
        children = [
            child for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()
        ]
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20 + sum(
            map(resident, children)
        )
    except OSError:  # it ended meanwhile
        return 0


def bare_start():
    return statistics.mean(cost(BARE)[0] for _ in range(40))


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WHYWRONG_CACHE"] = f"{folder}/cache"
        os.environ["WHYWRONG_CONFIG"] = f"{folder}/config"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
        submit = [GRADE, "submit", str(ROOT / "examples/demo"), "--html", f"{folder}/feedback.html"]
        check = [GRADE, "check", "first-split"]
        cost(submit), cost(check)
        rows = [
            ("submit: two typed problems, code, HTML", "imports", "5", *against(IMPORTS, lambda: cost(submit))),
            ("the first submit, which draws the cases", "imports", "", *against(IMPORTS, lambda: cold(submit), 3)),
            ("check: one typed problem, empty cache", "imports", "15", *against(IMPORTS, lambda: cold(check))),
            ("sandbox: one function on 200 cases", "bare start", "1", sandbox_ratio(), None),
            ("batch: each of 300 students", "bare start", "6", *class_ratio(folder)),
        ]
    print(f"{'Work':<44}{'Baseline':<12}{'CPU ratio':>10}{'Target':>8}{'Peak MiB':>10}")
    for work, baseline, target, ratio, memory in rows:
        print(f"{work:<44}{baseline:<12}{ratio:>10.2f}{target:>8}{f'{memory:.0f}' if memory else '':>10}")


if __name__ == "__main__":
    main()
