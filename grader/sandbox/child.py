"""Loads a student's files a statement at a time, calls one function on every case, and records what happens."""

import builtins
import io
import json
import marshal
import os
import random
import signal
import sys
from time import process_time
from types import FrameType, ModuleType
from typing import Any, NoReturn

from grader.sandbox.values import plain

MOST_PRINTED = 2000
_encode = json.JSONEncoder(separators=(",", ":")).encode
_write, _exit = os.write, os._exit


class _Printed(io.TextIOBase):
    """Keeps the end of what is printed."""

    text = ""
    encoding = "utf-8"

    def write(self, text: str) -> int:
        self.text = (self.text + text[-MOST_PRINTED:])[-MOST_PRINTED:]
        return len(text)

    def reconfigure(self, **settings: object) -> None:
        """There is no encoding to choose."""


class _OnlyLoadedPackages:
    """Libraries try optional packages. One that cannot be read must look absent to them, not broken."""

    def __init__(self) -> None:
        self.packages = {*sys.modules, *sys.stdlib_module_names, "tzdata", "pytz"}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if path is None and name not in self.packages and not name.startswith("_sysconfigdata"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


class Child:
    def __init__(self, folder: str) -> None:
        """Opens the job's two files, which is not possible once the process is confined."""
        with open(os.path.join(folder, "job"), "rb") as job:
            self.job: dict[str, Any] = marshal.loads(job.read())
        self.results = os.open(os.path.join(folder, "result"), os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0))
        os.chdir(os.path.join(folder, "scratch"))
        self.files = set(self.job["modules"].values())
        self.modules: dict[str, ModuleType] = {}
        self.printed = _Printed()
        self.spare_seconds = self.job["seconds"] * 0.2  # for all the top-level code that no function needs
        self.builtins = {**vars(builtins), "__import__": self.import_module, "display": print, "input": _no_input}
        self.builtins |= {"exit": sys.exit, "quit": sys.exit}

    def record(self, *record: object) -> None:
        _write(self.results, (_encode(record) + "\n").encode())

    def run(self) -> NoReturn:
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), self.printed, _Printed()
        sys.meta_path.insert(0, _OnlyLoadedPackages())
        random.seed(0)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(0)
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGPROF, self.out_of_time)
        calls = [self.contained(arguments) for arguments in marshal.loads(self.job["calls"])]
        function = vars(self.load(self.job["module"])).get(self.job["function"])
        self.record("calls")
        if not callable(function):
            self.stop("undefined", None)
        for arguments in calls:
            self.printed.text = ""
            self.allow(self.job["seconds"] * 0.75)
            try:
                value = plain(function(*arguments))
            except BaseException as error:
                self.raised(error)
            else:
                self.record("returned", value, self.printed.text if value is None else "")
        self.record("done")
        _exit(0)

    def raised(self, error: BaseException) -> None:
        failure = self.failure(error)
        if isinstance(error, MemoryError):  # filling the memory again for each case would take too long
            self.record("stopped", failure)
            _exit(0)
        self.record("raised", failure)

    def contained(self, arguments: list[Any]) -> list[Any]:
        makers = {"array": ("numpy", "array"), "series": ("pandas", "Series"), "dataframe": ("pandas", "DataFrame")}
        for index, container in enumerate(self.job["containers"]):
            if container:
                package, maker = makers[container]
                arguments[index] = getattr(sys.modules[package], maker)(arguments[index])
        return arguments

    def load(self, name: str) -> ModuleType:
        module = self.modules[name] = ModuleType(name)
        sys.modules.setdefault(name, module)  # dataclasses look their module up
        space = vars(module)
        space.update(__builtins__=self.builtins, __file__=self.job["modules"][name])
        functions = {name: self.builtins.get(name) for name in {self.job["function"], *self.job["called_names"]}}
        statements = [each for each in self.job["statements"] if each[1] == space["__file__"]]
        fallbacks, too_early = [each for each in statements if each[5]], []
        for statement in (each for each in statements if not each[5]):
            is_essential = statement[4]
            error = self.execute(statement, space, unreported=NameError if is_essential else ())
            if is_essential and isinstance(error, NameError):  # a notebook's cell may use what a later one defines
                too_early.append(statement)
            functions.update((name, space[name]) for name in functions.keys() & space.keys() if callable(space[name]))
        for statement in (*too_early, *fallbacks):
            if not statement[5] or not space.keys() >= set(statement[5]):
                defined = dict(space)
                self.execute(statement, space, unreported=BaseException if statement[5] else ())
                space.update(defined)
        for called, function in sorted(functions.items()):
            if function is not None and not callable(space.get(called, self.builtins.get(called))):
                space[called] = function
                self.record("restored", called)
        return module

    def execute(self, statement: tuple[Any, ...], space: dict[str, Any], unreported: Any) -> BaseException | None:
        index, _, _, code, essential, _ = statement
        self.record("statement", index)
        started = process_time()
        self.allow(self.job["seconds"] * 0.75 if essential else max(self.spare_seconds, 0.02))
        try:
            exec(code, space)
        except BaseException as error:
            if not isinstance(error, unreported):
                self.record("failed", index, self.failure(error))
            return error.with_traceback(None)
        finally:
            self.spare_seconds -= 0 if essential else process_time() - started
        return None

    def import_module(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        package, forbidden = name.partition(".")[0], self.job["forbidden"]
        if level and not name:
            package_of_helpers = ModuleType("helpers")
            vars(package_of_helpers).update((helper, self.import_module(helper)) for helper in fromlist)
            return package_of_helpers
        if name in self.job["modules"] and name != (globals or {}).get("__name__"):
            return self.modules.get(name) or self.load(name)
        wanted = {package, name, *(f"{name}.{member}" for member in fromlist or ())}
        if wanted & forbidden or (package == "importlib" and forbidden):
            raise ImportError(f"this problem does not allow importing {min(wanted & forbidden, default=package)}")
        # Compiled parts of a package import through the caller's builtins, so what is loaded already must pass.
        from_a_package = isinstance(fromlist, list) and package in sys.modules
        if package not in sys.stdlib_module_names and package not in self.job["allowed"] and not from_a_package:
            raise ModuleNotFoundError(
                f"{package} is not among the modules that this problem allows, or the .py files beside yours"
            )
        return __import__(name, globals, locals, fromlist, 0)

    def allow(self, seconds: float) -> None:
        if hasattr(signal, "setitimer"):
            signal.setitimer(signal.ITIMER_PROF, seconds)

    def out_of_time(self, number: int, frame: FrameType | None) -> None:
        # Not an exception, which a bare `except` in the loop would swallow.
        self.stop("time", frame)

    def stop(self, kind: str, frame: FrameType | None) -> NoReturn:
        while frame is not None and frame.f_code.co_filename not in self.files:
            frame = frame.f_back
        self.record("stopped", [kind, "", frame.f_code.co_filename if frame else "", (frame and frame.f_lineno) or 0])
        _exit(0)

    def failure(self, error: BaseException) -> list[object]:
        """The exception, at the innermost line that is the student's own."""
        file, line, step = "", 0, error.__traceback__
        while step is not None:
            if step.tb_frame.f_code.co_filename in self.files:
                file, line = step.tb_frame.f_code.co_filename, step.tb_lineno or 0
            step = step.tb_next
        error.__traceback__ = None  # lets go of whatever filled the memory
        try:
            message = str(error)[:1000]
        except Exception:
            message = ""
        return ["MemoryError" if isinstance(error, MemoryError) else type(error).__name__, message, file, line]


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() has nobody to ask while the code is being marked")
