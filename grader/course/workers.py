"""Marking on all cores. Only the calling process touches the gradebook."""

import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from dataclasses import replace

from grader.catalog.lookup import Catalog
from grader.course.marker import Marked, Marker, Task
from grader.sandbox.runner import Sandbox

TASKS_PER_CHUNK = 8
BYTES_PER_CHUNK = 4 * 10**6
_worker: tuple[Marker, Sandbox]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _mark_chunk(chunk: list[Task]) -> list[Marked]:
    marker, sandbox = _worker
    return [marker.mark(task, sandbox) for task in chunk]


class Workers:
    """Processes on this machine. Any other `Executor` can take their place."""

    crash: type[Exception] = BrokenExecutor

    def __init__(self, size: int | None = None) -> None:
        self.size = size or cores()
        self.job: Callable[[list[Task]], list[Marked]] = _mark_chunk

    def executor(self, marker: Marker, size: int) -> Executor:
        # A fork has the problems loaded already. Elsewhere it is not safe, and each worker loads them itself.
        forking = sys.platform == "linux"
        portable = marker if forking else replace(marker, catalog=Catalog(marker.catalog.course))
        context = multiprocessing.get_context("fork" if forking else "spawn")
        return ProcessPoolExecutor(size, context, _start, (portable,))

    def marked(self, marker: Marker, tasks: Iterable[Task], count: int) -> Iterator[list[tuple[Task, Marked]]]:
        """In chunks and in the tasks' order, with only a few in memory at a time. `count` is about how many."""
        chunks, size = _chunks(tasks), min(self.size, 1 + count // TASKS_PER_CHUNK)
        waiting: deque[tuple[list[Task], Future[list[Marked]]]] = deque()
        pool = self.executor(marker, size)
        try:
            while True:
                while len(waiting) < 4 * size and (chunk := next(chunks, None)):
                    waiting.append((chunk, self._submitted(pool, chunk)))
                if not waiting:
                    return
                chunk, future = waiting.popleft()
                try:
                    marks = future.result()
                except self.crash:
                    # A worker died. Trying this chunk's tasks alone shows whether one of them is the cause.
                    pool.shutdown(wait=isinstance(pool, ProcessPoolExecutor))
                    marks = [self._alone(marker, task) for task in chunk]
                    pool = self.executor(marker, size)
                    waiting = deque((later, self._submitted(pool, later)) for later, _ in waiting)
                yield list(zip(chunk, marks, strict=True))
        finally:
            for _, future in waiting:
                future.cancel()
            pool.shutdown(wait=isinstance(pool, ProcessPoolExecutor))

    def _submitted(self, pool: Executor, chunk: list[Task]) -> Future[list[Marked]]:
        try:
            return pool.submit(self.job, chunk)
        except self.crash as broken:
            failed: Future[list[Marked]] = Future()
            failed.set_exception(broken)
            return failed

    def _alone(self, marker: Marker, task: Task) -> Marked:
        with self.executor(marker, 1) as pool:
            try:
                return self._submitted(pool, [task]).result()[0]
            except self.crash:
                return marker.not_marked(task, "error", "The grader crashed on this submission.")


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
