"""The fork server: a fresh interpreter that sees no key and no student's source, and forks a child for each job.

It reads one line for each job from standard input, and ends, with its child, when the grader's end of that closes.
"""

import gc
import importlib.util
import json
import os
import select
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any, NoReturn

from grader.sandbox import confinement
from grader.sandbox.child import Child
from grader.sandbox.confinement import Apply
from grader.sandbox.readable import readable_paths

SCRATCH_BYTES = 32 * 2**20
SCRATCH_FILES = 200
TICK = 0.025
LONGEST_WAIT = 300  # for a child that gets no CPU, which is the machine's fault
_READY = b"ready"


def serve(settings: dict[str, Any]) -> NoReturn:
    gc.disable()  # until the imports are done
    folder = settings["folder"]
    try:
        server = _Server(settings)
        _reply({"missing": server.missing})
        while line := sys.stdin.buffer.readline():
            _reply(server.run(*json.loads(line)))
    except BrokenPipeError:
        pass
    except Exception as error:
        _reply({"error": f"{type(error).__name__}: {error}"})
    finally:
        with suppress(OSError):
            for path in (os.path.join(folder, "scratch"), folder):
                _empty(path)
                os.rmdir(path)
        os._exit(0)


def _reply(message: dict[str, Any]) -> None:
    os.write(1, json.dumps(message).encode() + b"\n")


def _empty(folder: str) -> None:
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            import shutil

            shutil.rmtree(entry.path)
        else:
            os.unlink(entry.path)


class _Server:
    def __init__(self, settings: dict[str, Any]) -> None:
        self.folder = settings["folder"]
        self.scratch = os.path.join(self.folder, "scratch")
        for module in settings["preload"]:
            try:
                importlib.import_module(module)
            except ImportError:
                if "." not in module:  # a misspelt submodule is the student's to hear about
                    raise
        self.wakeup, woken = os.pipe2(os.O_NONBLOCK)
        signal.set_wakeup_fd(woken, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda number, frame: None)
        self.private = (self.wakeup, woken)
        self.missing: dict[str, str] = {}
        self.layers: dict[str, Apply] = {}
        self._prepare(settings)
        self.become_user = settings["user"] and confinement.other_user(settings["user"], self.folder, self.scratch)
        gc.freeze()  # a collection in a child would copy every page
        gc.enable()

    def _prepare(self, settings: dict[str, Any]) -> None:
        readable = readable_paths(settings["package_folders"], settings["hidden"])
        makers: dict[str, Callable[[], Apply]] = {
            "limits": confinement.limits,
            "capabilities": confinement.capabilities,
            "landlock": lambda: confinement.landlock(readable, self.scratch),
            "seccomp": confinement.seccomp,
        }
        for name, make in makers.items():
            try:
                if name not in settings["layers"]:
                    raise RuntimeError("switched off")
                self.layers[name] = make()
            except Exception as error:
                self.missing[name] = str(error)
        reading, writing = os.pipe()
        if (trial := os.fork()) == 0:
            for name, apply in self.layers.items():
                try:
                    apply(10)
                except Exception as error:
                    self.missing[name] = str(error)
            os.write(writing, json.dumps(self.missing).encode())
            os._exit(0)
        os.close(writing)
        with open(reading, "rb") as report:
            self.missing = json.loads(report.read())
        os.waitpid(trial, 0)
        self.layers = {name: apply for name, apply in self.layers.items() if name not in self.missing}

    def run(self, seconds: float, total_seconds: float) -> dict[str, str]:
        # A child may not list the folders that hold packages, so the importers' listings must be fresh.
        importlib.util.find_spec("no_such_module")
        reading, writing = os.pipe()
        server = os.getpid()
        if (child := os.fork()) == 0:
            os.close(reading)
            self._become_child(server, writing, total_seconds)
        os.close(writing)
        try:
            ending = self._watch(child, seconds, total_seconds)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(child, signal.SIGKILL)
            os.kill(child, signal.SIGKILL)
            _, status, usage = os.wait4(child, 0)
            _empty(self.scratch)
        with open(reading, "rb", buffering=0) as pipe:
            report = pipe.read(1000)
        if report != _READY:
            return {"error": report.decode(errors="replace") or "the process ended before it was set up"}
        if ending == "ended" and os.WIFSIGNALED(status) and os.WTERMSIG(status) == signal.SIGKILL:
            # A child cannot send signals. Short of its CPU limit, this came from outside, as when memory runs out.
            if usage.ru_utime + usage.ru_stime >= total_seconds:
                return {"ending": "time"}
            if "seccomp" in self.layers:
                return {"error": "the process was killed from outside"}
        return {"error": "the machine is too busy"} if ending == "starved" else {"ending": ending}

    def _become_child(self, server: int, report: int, seconds: float) -> NoReturn:
        """Only this code holds `report`, so a student cannot pass a failure off as the sandbox's."""
        try:
            confinement.die_with_parent(server)
            os.setpgid(0, 0)
            signal.set_wakeup_fd(-1)
            nowhere = os.open(os.devnull, os.O_RDWR)
            for stream in (0, 1, 2):
                os.dup2(nowhere, stream)
            for descriptor in (nowhere, *self.private):
                os.close(descriptor)
            child = Child(self.folder)
            if self.become_user:
                self.become_user(server)
            for apply in self.layers.values():
                apply(seconds)
            if not self.become_user:
                os.close(os.open(json.__file__, os.O_RDONLY))  # if this fails, so would the student's imports
            os.write(report, _READY)
            os.close(report)
        except BaseException as error:
            os.write(report, f"{type(error).__name__}: {error}".encode())
            os._exit(1)
        try:
            child.run()
        finally:
            os._exit(1)

    def _watch(self, child: int, seconds: float, total_seconds: float) -> str:
        """Counts CPU time and sleep, not the clock, so that a busy machine costs nobody marks."""
        started, recorded, cpu_then, asleep, asleep_then = monotonic(), 0, 0.0, 0.0, 0.0
        while not os.waitid(os.P_PID, child, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            ready = select.select([0, self.wakeup], [], [], TICK)[0]
            if 0 in ready:
                raise BrokenPipeError
            if ready:
                os.read(self.wakeup, 4096)
                continue
            with open(f"/proc/{child}/stat") as status:
                fields = status.read().rpartition(")")[2].split()
            cpu = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
            asleep += TICK * (fields[0] in "ST")
            if (size := os.stat(os.path.join(self.folder, "result")).st_size) > recorded:
                recorded, cpu_then, asleep_then = size, cpu, asleep
            if cpu > total_seconds or cpu - cpu_then > 0.85 * seconds:
                return "time"
            if asleep > 3 * seconds or asleep - asleep_then > seconds:
                return "asleep"
            if "limits" in self.layers and self._scratch_is_full():
                return "disk"
            if monotonic() - started > LONGEST_WAIT + 10 * total_seconds:
                return "starved"
        return "disk" if "limits" in self.layers and self._scratch_is_full() else "ended"

    def _scratch_is_full(self) -> bool:
        entries, size = list(os.scandir(self.scratch)), 0
        for entry in entries:
            with suppress(FileNotFoundError):
                size += entry.stat(follow_symlinks=False).st_size
        return len(entries) > SCRATCH_FILES or size > SCRATCH_BYTES
