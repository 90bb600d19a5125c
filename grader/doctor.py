"""Finds out which guards this machine has, by running harmless code against a file and a listener of its own."""

import socket
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from grader.sandbox.jobs import Job, Statement
from grader.sandbox.runner import Sandbox

_PROBES = """
import os
def limits(path, port):
    import mmap
    mmap.mmap(-1, 2**30).close()
def capabilities(path, port):
    os.close(os.open("locked", os.O_CREAT | os.O_WRONLY, 0))
    open("locked").close()
def landlock(path, port):
    open(path).close()
def seccomp(path, port):
    import socket
    socket.socket(socket.AF_INET, socket.SOCK_DGRAM).sendto(b"", ("127.0.0.1", port))
def works(path, port):
    pass
"""
_TRIED = {
    "limits": "taking 1 GiB of memory",
    "capabilities": "overriding a file's permissions",
    "landlock": "reading a file outside the sandbox",
    "seccomp": "opening a socket",
}


@dataclass(frozen=True)
class Layer:
    name: str
    works: bool
    detail: str


def examine() -> list[Layer]:
    """Raises SandboxError if code cannot be run at all."""
    statement = Statement("probes.py", 1, compile(_PROBES, "probes.py", "exec"), True)
    with (
        tempfile.TemporaryDirectory() as folder,
        Sandbox() as sandbox,
        socket.socket(type=socket.SOCK_DGRAM) as listener,
    ):
        file = Path(folder, "private.txt")
        file.touch()

        def gets_through(probe: str, port: int = 0) -> bool:
            run = sandbox.run(Job([statement], {"probes": "probes.py"}, "probes", probe, [[str(file), port]]))
            return bool(run.outcomes) and run.outcomes[0].failure is None

        missing, runs = sandbox.missing_layers(), gets_through("works")
        if "seccomp" not in missing and sys.platform == "linux":
            listener.bind(("127.0.0.1", 0))
        layers = []
        for name, tried in _TRIED.items():
            if name in missing or not runs:
                layers.append(Layer(name, False, missing.get(name, "even harmless code did not run")))
            else:
                stopped = not gets_through(name, listener.getsockname()[1])
                layers.append(Layer(name, stopped, f"{tried} was {'stopped' if stopped else 'NOT stopped'}"))
        return layers
