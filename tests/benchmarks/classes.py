"""A class from release to report, at several sizes; on one core and two; and in a rush at the server."""

import os
import re
import shutil
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

from measuring import GRADE, Row, bare_start, cost

from served import Server, paths_in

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
    def wall(cores):
        anew()
        return cost([GRADE, *STEPS["batch"]], preexec_fn=lambda: os.sched_setaffinity(0, cores)).wall

    def plain_wall(cores):
        loops = f"{sys.executable} -c 'sum(n * n for n in range(10**7))' & " * 2 + "wait"
        return cost(["sh", "-c", loops], preexec_fn=lambda: os.sched_setaffinity(0, cores)).wall

    if len(cores := sorted(os.sched_getaffinity(0))) > 1:
        for work, measure, target in (("batch of 300", wall, "≥ 1.7"), ("two plain Python loops", plain_wall, "")):
            yield Row(
                f"{work}: two cores against one",
                "times as fast",
                statistics.median(measure(cores[:1]) / measure(cores[:2]) for _ in range(3)),
                target,
            )


def rush_rows():
    """300 students hand in at moments spread over ten seconds. Then again, with the server killed half way."""
    for is_killed in (False, True):
        anew()
        cost([GRADE, "links", "--out", "links.csv"])
        links, servers = paths_in("links.csv"), [Server()]
        forms = {student: filled_in(servers[0], student, path) for student, path in links.items()}
        start = time.monotonic() + 0.5

        def hand_in(number, student, servers=servers, forms=forms, start=start):
            time.sleep(max(0, start + number / 30 - time.monotonic()))
            sent = time.monotonic()
            for _ in range(100):
                with suppress(OSError, HTTPException):
                    assert "Receipt" in servers[-1].post(*forms[student]).text
                    return time.monotonic() - sent
                time.sleep(0.3)
            raise AssertionError(f"{student} got no receipt")

        with ThreadPoolExecutor(len(links)) as pool:
            waits = pool.map(hand_in, range(len(links)), links)
            if is_killed:
                time.sleep(5.5)
                servers[0].stop(kill=True)
                servers.append(Server(port=servers[0].port))
            waits = sorted(waits)
        servers[-1].stop()
        cost([GRADE, "export", "hw1", "--to", "csv", "--out", "marks.csv"])
        kept = len(re.findall(r",marked,[\d.]+,14,0,1,", Path("marks.csv").read_text()))
        work = "server, killed half way" if is_killed else "server, 300 in ten seconds"
        yield Row(f"{work}: stored once, with a receipt", "students", kept, "300")
        yield Row(f"{work}: median wait", "seconds", statistics.median(waits))
        yield Row(f"{work}: 95th percentile", "seconds", waits[int(0.95 * len(waits))])


def filled_in(server, student, path):
    fields, problem = {"seal": server.request(f"{path}/hw1").field("seal"), "action": "hand-in"}, ""
    for heading, part, answer in re.findall(
        r"(?m)^(?:\[(.*)\]|(\w+): (.*))$", Path(f"keys/{student}/answers.txt").read_text()
    ):
        problem = heading or problem
        fields[f"{problem}.{part}"] = answer
    return f"{path}/hw1", fields, {"solution.py": Path(f"keys/{student}/solution.py").read_text()}
