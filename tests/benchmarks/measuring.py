"""CPU time and memory of a whole process tree, on Linux."""

import ctypes
import os
import resource
import statistics
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

GRADE = str(Path(sys.executable).with_name("grade"))
IMPORTS = [sys.executable, "-c", "import click, yaml, jinja2"]
BARE = [sys.executable, "-I", "-S", "-c", "pass"]
ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)  # adopt orphans, such as Jupyter kernels, so that their CPU is counted


class Cost(NamedTuple):
    cpu: float
    wall: float
    memory: float  # MiB
    output: str


class Row(NamedTuple):
    work: str
    unit: str
    value: float
    target: str = ""
    memory: float | None = None


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost(command, **options):
    before, started, peak, ended = children_cpu(), time.monotonic(), [0], threading.Event()
    process = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )

    def watch():
        while not ended.wait(0.05):
            peak[0] = max(peak[0], resident(process.pid))

    threading.Thread(target=watch, daemon=True).start()
    output = process.communicate()[0]
    ended.set()
    wall = time.monotonic() - started
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    assert process.returncode == 0, (command, output[-3000:])
    return Cost(children_cpu() - before, wall, peak[0], output)


def resident(pid):
    """Pages that processes share are counted for each, so this errs high."""
    try:
        children = [
            child for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()
        ]
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    except OSError:  # it ended meanwhile
        return 0
    return pages * resource.getpagesize() / 2**20 + sum(map(resident, children))


def bare_start(times=40):
    return statistics.mean(cost(BARE).cpu for _ in range(times))


def against(baseline, measure, rounds=9):
    """Takes turns with the baseline, so that a change in the machine's load hits both."""
    pairs = [(measure(), baseline()) for _ in range(rounds)]
    return statistics.median(each.cpu / base for each, base in pairs), max(each.memory for each, _ in pairs)
