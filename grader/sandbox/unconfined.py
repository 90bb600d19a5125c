"""One job in a plain process, where there is no confinement to be had."""

import importlib
import math
import os
import shutil
import signal
import sys
import threading
from contextlib import suppress
from typing import Any, NoReturn

from grader.sandbox.child import Child


def serve(settings: dict[str, Any]) -> NoReturn:
    for module in settings["preload"]:
        with suppress(ImportError if "." in module else ()):  # type: ignore[arg-type]
            importlib.import_module(module)
    child = Child(settings["folder"])
    if sys.platform != "win32":
        import resource

        # For a loop inside one long call into C, which no Python signal handler can interrupt.
        seconds = math.ceil(sum(os.times()[:2]) + settings["total_seconds"])
        for kind, most in ((resource.RLIMIT_CPU, seconds), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))
    threading.Thread(target=_end_with_grader, args=(os.dup(0), settings["folder"]), daemon=True).start()
    os.write(1, b"{}\n")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    child.run()


def _end_with_grader(pipe: int, folder: str) -> NoReturn:
    os.read(pipe, 1)
    shutil.rmtree(folder, ignore_errors=True)
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(1)
