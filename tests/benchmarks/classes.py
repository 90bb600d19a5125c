"""A class from release to report, at several sizes, and on one core and two."""

import os
import re
import shlex
import shutil
import statistics
from pathlib import Path

from measuring import GRADE, Row, bare_start, cost

STEPS = {
    "batch": ["batch", "hw1", "keys"],
    "regrade": ["regrade", "hw1", "--apply"],
    "export": ["export", "hw1", "--to", "html", "--out", "feedback"],
    "report": ["report", "hw1", "--out", "report.html"],
}


def released(students):
    """Moves into a new course. One student in three makes mistakes, on the sheet and in the code; no two files are alike."""
    cost([GRADE, "init", f"class{students}"])
    os.chdir(f"class{students}")
    Path("assignments/hw1.yaml").write_text("title: T\nproblems: [first-split, confusion-metrics, code-entropy]")
    Path("roster.csv").write_text("id\n" + "\n".join(f"s{n}" for n in range(students)))
    cost([GRADE, "roster", "roster.csv"])
    release = in_bare_starts([GRADE, "release", "hw1", "--out", "out", "--keys", "keys"], students)
    shutil.rmtree("out")
    for n in range(students):
        sheet, code = Path(f"keys/s{n}/answers.txt"), Path(f"keys/s{n}/solution.py")
        wrong = n % 3 == 0
        sheet.write_text(re.sub(r"(?m)^(before|precision): 0", r"\1: -0" if wrong else r"\g<0>", sheet.read_text()))
        code.write_text(
            code.read_text().replace("log2(p)", "log2(p) * 0.693147" if wrong else "log2(p)") + f"\nstudent = {n}\n"
        )
    shutil.copy("gradebook.sqlite", "released")
    return release


def in_bare_starts(command, students):
    before, spent = bare_start(), cost(command)
    assert command[1] != "batch" or f"{students} marked" in spent.output
    return spent.cpu / students / statistics.mean([before, bare_start()]), spent.memory


def scale_rows(sizes):
    first = {}
    for students in sizes:
        costs = {"release": released(students)}
        costs |= {step: in_bare_starts([GRADE, *arguments], students) for step, arguments in STEPS.items()}
        for step, (each, memory) in costs.items():
            if step not in first:
                first[step] = each
                yield Row(
                    f"{step}: each of {students:,} students", "bare starts", each, "≤ 3" * (step == "batch"), memory
                )
            else:
                yield Row(
                    f"{step}: each of {students:,} students", f"that of {sizes[0]}", each / first[step], "≤ 1.3", memory
                )
        os.chdir("..")


def anew():
    shutil.copy("released", "gradebook.sqlite")


def core_rows():
    def on(cores, command):
        anew()
        return cost(command, preexec_fn=lambda: os.sched_setaffinity(0, cores)).wall

    if len(cores := sorted(os.sched_getaffinity(0))[:2]) < 2:
        return
    # Two batches that share nothing show how much of a second core this machine has to give to such work.
    Path("../twin/assignments").mkdir(parents=True)
    for name in ("course.yaml", "assignments/hw1.yaml"):
        shutil.copy(name, f"../twin/{name}")
    batch = [GRADE, *STEPS["batch"]]
    alone = [
        f"taskset -c {core} {shlex.join(batch)} --course {course}"
        for core, course in zip(cores, (".", "../twin"), strict=True)
    ]
    rounds = []
    for _ in range(5):
        shutil.copy("released", "../twin/gradebook.sqlite")
        one = on(cores[:1], batch)
        rounds.append((one / on(cores, batch), 2 * one / on(cores, ["sh", "-ec", " & ".join(alone) + "; wait $!"])))
    shared, apart = map(statistics.median, zip(*rounds, strict=True))
    yield Row("batch of 300: two cores against one", "times as fast", shared, "≥ 1.7")
    yield Row("  two separate batches, a core each", "times as fast", apart)
