"""A class of 300 hands in at the server, all at once."""

import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

from classes import anew
from measuring import GRADE, Row, cost

from served import Server, paths_in


def rows():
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
