"""Makes each problem of a course a pytest test. It is loaded by every pytest run, so it imports little."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest


class ProblemWarning(UserWarning):
    """What `grade check` warns of. `-W error` makes it fail the test."""


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() not in (".yaml", ".yml") or file_path.name.startswith("."):
        return None
    if not any(
        folder.name == "exercises" and (folder.parent / "course.yaml").is_file() for folder in file_path.parents
    ):
        return None
    # Another tool may use those two names as well.
    keys = set(re.findall(rb"(?m)^\W*(parts|text|title)\W*:", file_path.read_bytes().replace(b"\0", b"")))
    return ProblemFile.from_parent(parent, path=file_path) if b"parts" in keys or len(keys) > 1 else None


class ProblemFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ProblemCheck.from_parent(self, name=self.path.stem)


class ProblemCheck(pytest.Item):
    def runtest(self) -> None:
        from grader.authoring.check import check_file
        from grader.catalog.lookup import Catalog
        from grader.errors import InputError
        from grader.marking.fairness import SAMPLE

        try:
            report = check_file(self.path, Catalog(None).library_for(self.path), SAMPLE)
        except InputError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if report.errors:
            pytest.fail("\n".join(map(str, report.errors)), pytrace=False)
        for slip in report.warnings:
            warnings.warn_explicit(slip.message, ProblemWarning, slip.place.file, slip.place.line)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        return str(excinfo.value) if isinstance(excinfo.value, ProblemWarning) else super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"problem {self.name}"
