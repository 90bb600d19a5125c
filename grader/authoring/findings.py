"""What `grade check` found in one problem."""

from dataclasses import dataclass, field
from typing import Any

from grader.errors import Slip


@dataclass
class Report:
    id: str
    file: str
    errors: list[Slip] = field(default_factory=list)
    warnings: list[Slip] = field(default_factory=list)
    variants: int = 0
    fair_share: float | None = None
    distinct_keys: int | None = None
    live_mistakes: list[str] = field(default_factory=list)
    indistinguishable: list[list[str]] = field(default_factory=list)

    def passed(self, strict: bool) -> bool:
        return not self.errors and not (strict and self.warnings)

    def to_dict(self, strict: bool) -> dict[str, Any]:
        slips = {"errors": list(map(str, self.errors)), "warnings": list(map(str, self.warnings))}
        return {**vars(self), **slips, "ok": self.passed(strict)}
