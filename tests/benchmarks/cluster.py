"""What a cluster costs the calling machine, and from what size it pays."""

import logging
import shutil
import statistics
import tempfile
from pathlib import Path

from classes import STEPS, anew
from measuring import GRADE, Row, bare_start, cost

STUDENTS, FEW, ROUNDS = 300, 16, 3


def rows():
    """The cluster's processes are on this machine, so the network's own delay is left out."""
    from distributed import LocalCluster

    for folder in sorted(Path("keys").iterdir())[:FEW]:
        shutil.copytree(folder, f"few/{folder.name}")

    def batch(folder, *flags):
        anew()
        return cost([GRADE, *STEPS["batch"][:2], folder, *flags])

    with (
        tempfile.TemporaryDirectory() as scratch,
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.CRITICAL,
            local_directory=scratch,
        ) as cluster,
    ):
        there = "--scheduler", cluster.scheduler_address
        batch("few", *there)
        runs = [[batch(folder, *flags) for flags in ((), there) for folder in ("few", "keys")] for _ in range(ROUNDS)]
    few_here, all_here, few_there, all_there = (
        {measure: statistics.median(getattr(run, measure) for run in same) for measure in ("cpu", "wall")}
        for same in zip(*runs, strict=True)
    )
    marking = (all_here["cpu"] - few_here["cpu"]) / (STUDENTS - FEW)
    calling = (all_there["cpu"] - few_there["cpu"]) / (STUDENTS - FEW)
    joining = few_there["wall"] - few_here["wall"]
    yield Row(
        "cluster: the same two cores, against the local pool", "times as long", all_there["wall"] / all_here["wall"]
    )
    yield Row("cluster: joining it", "bare starts", joining / bare_start())
    yield Row("cluster: the caller's share of each student's work", "%", 100 * calling / marking)
    yield Row(
        "cluster: 8 cores would beat these 2 from", "students", joining / (marking / 2 - max(calling, marking / 8))
    )
