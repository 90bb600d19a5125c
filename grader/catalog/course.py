"""A course folder, and the Python that it may add to the reference."""

import hashlib
import importlib
import sys
import traceback
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from types import ModuleType

from grader.catalog.loading import shown_path
from grader.errors import InputError
from grader.folders import config_folder
from grader.problems.environment import COURSE_PACKAGE
from grader.problems.library import Library, bundled_library

MARKER = "course.yaml"


@dataclass(frozen=True)
class Course:
    root: Path

    @property
    def exercises(self) -> Path:
        return self.root / "exercises"

    @property
    def reference_files(self) -> list[Path]:
        return sorted(path for path in (self.root / "reference").glob("*.py") if not path.name.startswith("."))

    @property
    def _trust_record(self) -> Path:
        # Kept with the user, since anything inside the course could have come from a student.
        return config_folder() / "trusted" / hashlib.sha256(bytes(self.root)).hexdigest()

    @property
    def is_trusted(self) -> bool:
        return self._trust_record.is_file()

    def trust(self) -> None:
        self._trust_record.parent.mkdir(parents=True, exist_ok=True)
        self._trust_record.write_bytes(bytes(self.root))

    def distrust(self) -> None:
        with suppress(FileNotFoundError):
            self._trust_record.unlink()

    def library(self) -> Library:
        files = self.reference_files
        if not files:
            return bundled_library()
        if not self.is_trusted:
            reason = (
                "The Python in reference/ was not loaded, because this course is not trusted. "
                "If you know who wrote it, run `grade trust` in the course."
            )
            return replace(bundled_library(), missing_because=reason)
        contents = b"\0".join(path.name.encode() + path.read_bytes() for path in files)
        return _imported(tuple(files), hashlib.sha256(contents).hexdigest())


def find_course(given: Path | None = None, start: Path | None = None) -> Course | None:
    """The course in the folder given, or else the nearest one upward."""
    if given is not None:
        if not (given / MARKER).is_file():
            raise InputError(f"{given}: there is no {MARKER} here. Name the course's folder, or run `grade init`.")
        return Course(given.resolve())
    here = (start or Path.cwd()).resolve()
    return next((Course(folder) for folder in (here, *here.parents) if (folder / MARKER).is_file()), None)


@cache
def _imported(files: tuple[Path, ...], digest: str) -> Library:
    # A package of its own, so that a course's statistics.py hides no module and two courses do not meet.
    folder = files[0].parent
    package = ModuleType(COURSE_PACKAGE + hashlib.sha256(bytes(folder) + digest.encode()).hexdigest()[:12])
    package.__path__ = [str(folder)]
    sys.modules[package.__name__] = package
    names: list[tuple[str, object]] = []
    # Bytecode would litter the course, and is judged fresh by the second, which an author's edit can beat.
    writing, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        for path in files:
            try:
                with redirect_stdout(sys.stderr):  # a stray print must not spoil --json
                    names += vars(importlib.import_module(f"{package.__name__}.{path.stem}")).items()
            except (Exception, SystemExit) as error:
                raise InputError(_import_failure(error, path)) from None
    finally:
        sys.dont_write_bytecode = writing
    return bundled_library().extended(names, package.__name__, digest)


def _import_failure(error: BaseException, path: Path) -> str:
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    file, line = next(((f, n) for f, n in reversed(places) if Path(f).parent == path.parent), (str(path), 1))
    remedy = "Correct it, or move the file out of reference/."
    if isinstance(error, ModuleNotFoundError) and (path.parent / f"{error.name}.py").exists():
        remedy = f"Import a file beside this one as `from . import {error.name}`."
    return f"{shown_path(Path(file))}:{line}: {type(error).__name__}: {getattr(error, 'msg', error)}. {remedy}"
