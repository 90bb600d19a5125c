"""As many sandboxes as there are jobs running, so that one student's endless loop holds up nobody."""

import queue
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from grader.sandbox.jobs import Failure, Job, Run
from grader.sandbox.runner import Sandbox

T = TypeVar("T")
PATIENCE = 0.15  # seconds to wait for an idle one; a usual job takes far less, and starting one about as long


class SandboxPool:
    def __init__(self, hidden: Sequence[Path]) -> None:
        self._hidden, self._idle = hidden, queue.LifoQueue[Sandbox]()
        self._idle.put(Sandbox(hidden))
        self._growing = threading.Lock()
        self.missing: dict[frozenset[str], dict[str, str]] = {}

    def use(self, work: Callable[[Sandbox], T]) -> T:
        with self._growing:  # one at a time, or a rush would start one for each request
            try:
                sandbox = self._idle.get(timeout=PATIENCE)
            except queue.Empty:
                sandbox = Sandbox(self._hidden)
        try:
            return work(sandbox)
        finally:
            self._idle.put(sandbox)

    def shrink(self, to: int) -> None:
        with suppress(queue.Empty):
            while self._idle.qsize() > to:
                self._idle.get_nowait().__exit__()


class Borrowed(Sandbox):
    """Stands for whichever sandbox is free. It lets others have the `turn` while code runs."""

    def __init__(self, pool: SandboxPool, turn: "threading.Lock | None" = None) -> None:
        super().__init__()
        self._pool, self._turn = pool, turn

    def run(self, job: Job, given_up: dict[int, Failure] | None = None) -> Run:
        return self._use(lambda sandbox: sandbox.run(job, given_up))

    def missing_layers(self, preload: frozenset[str] = frozenset()) -> dict[str, str]:
        if preload not in self._pool.missing:
            self._pool.missing[preload] = self._use(lambda sandbox: sandbox.missing_layers(preload))
        return self._pool.missing[preload]

    def _use(self, work: Callable[[Sandbox], T]) -> T:
        if self._turn is None:
            return self._pool.use(work)
        self._turn.release()
        try:
            return self._pool.use(work)
        finally:
            self._turn.acquire()
