"""Errors that a user can put right. Each message gives the place, the value and the remedy."""

from dataclasses import dataclass


class InputError(Exception):
    """A file or an argument cannot be used as it is."""


@dataclass(frozen=True, order=True)
class Place:
    """Where something stands in a problem's file."""

    file: str
    line: int
    owner: str = ""  # such as: part "gain"

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" + (f": {self.owner}" if self.owner else "")


@dataclass(frozen=True, order=True)
class Slip:
    """One thing that is wrong in a problem."""

    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class ProblemError(InputError):
    """A problem is faulty. Holds every slip that was found."""

    def __init__(self, *slips: Slip) -> None:
        super().__init__(*slips)
        self.slips = sorted(set(slips))

    def __str__(self) -> str:
        return "\n".join(map(str, self.slips))
