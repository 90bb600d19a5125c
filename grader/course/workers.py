"""Marking on all cores. Only the calling process touches the gradebook."""

import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace

from grader.catalog.lookup import Catalog
from grader.course.marker import Marked, Marker, Task
from grader.sandbox.runner import Sandbox

TASKS_PER_CHUNK = 8
BYTES_PER_CHUNK = 4 * 10**6
_worker: tuple[Marker, Sandbox]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def marked_in_chunks(marker: Marker, tasks: Iterable[Task], jobs: int) -> Iterator[list[tuple[Task, Marked]]]:
    """In the tasks' order, with only a few chunks in memory at a time."""
    chunks = _chunks(tasks)
    waiting: deque[tuple[list[Task], Future[list[Marked]]]] = deque()
    pool = _pool(marker, jobs)
    try:
        while True:
            while len(waiting) < 2 * jobs + 1 and (chunk := next(chunks, None)):
                waiting.append((chunk, _submitted(pool, chunk)))
            if not waiting:
                return
            chunk, future = waiting.popleft()
            try:
                marks = future.result()
            except BrokenProcessPool:
                # A worker died. Trying this chunk's tasks alone shows whether one of them is the cause.
                pool.shutdown()
                marks = [_alone(marker, task) for task in chunk]
                pool = _pool(marker, jobs)
                waiting = deque((later, _submitted(pool, later)) for later, _ in waiting)
            yield list(zip(chunk, marks, strict=True))
    finally:
        pool.shutdown(cancel_futures=True)


def _chunks(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    chunk, size = [], 0
    for task in tasks:
        chunk.append(task)
        size += sum(map(len, task.files.values()))
        if len(chunk) == TASKS_PER_CHUNK or size > BYTES_PER_CHUNK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _pool(marker: Marker, jobs: int) -> ProcessPoolExecutor:
    # A fork has the problems loaded already. Elsewhere it is not safe, and each worker loads them itself.
    forking = sys.platform == "linux"
    portable = marker if forking else replace(marker, catalog=Catalog(marker.catalog.course))
    return ProcessPoolExecutor(jobs, multiprocessing.get_context("fork" if forking else "spawn"), _start, (portable,))


def _submitted(pool: ProcessPoolExecutor, chunk: list[Task]) -> Future[list[Marked]]:
    try:
        return pool.submit(_mark_chunk, chunk)
    except BrokenProcessPool as broken:
        failed: Future[list[Marked]] = Future()
        failed.set_exception(broken)
        return failed


def _alone(marker: Marker, task: Task) -> Marked:
    with _pool(marker, 1) as pool:
        try:
            return _submitted(pool, [task]).result()[0]
        except BrokenProcessPool:
            return marker.not_marked(task, "error", "The grader crashed on this submission.")


def _start(marker: Marker) -> None:
    global _worker
    _worker = marker, marker.sandbox()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the caller decides what Ctrl-C does
    multiprocessing.util.Finalize(None, _worker[1].__exit__, exitpriority=0)
    threading.Thread(target=_end_with_caller, daemon=True).start()


def _end_with_caller() -> None:
    if caller := multiprocessing.parent_process():
        caller.join()
        os._exit(1)


def _mark_chunk(chunk: list[Task]) -> list[Marked]:
    marker, sandbox = _worker
    return [marker.mark(task, sandbox) for task in chunk]
