"""An assignment: a title and a list of problems."""

from dataclasses import dataclass
from pathlib import Path

from grader.catalog.loading import read_text, shown_path
from grader.catalog.lookup import Catalog, problem_files
from grader.errors import Place, ProblemError, Slip
from grader.folders import bundled
from grader.problems.model import Located
from grader.problems.settings import SettingsReader, Unusable, setting
from grader.problems.yaml_nodes import compose


@dataclass(frozen=True, kw_only=True, eq=False)
class Assignment(Located):
    id: str
    title: str = setting("The assignment's heading.", prose=True)
    problems: tuple[str, ...] = setting("The ids of its problems, in order.")


def assignment_files(catalog: Catalog) -> dict[str, Path]:
    """By id: the course's own, then the ready-made ones."""
    folders = [*([catalog.course.root / "assignments"] if catalog.course else []), bundled("assignments")]
    files: dict[str, Path] = {}
    for path in (path for folder in folders for path in problem_files(folder)):
        files.setdefault(path.stem, path)
    return files


def load_assignment(path: Path, catalog: Catalog) -> Assignment:
    text, name = read_text(path), shown_path(path)
    reader = SettingsReader(text, name, {})
    if (root := compose(text, name)) is None:
        raise ProblemError(Slip(Place(name, 1), "the file is empty. An assignment needs title and problems."))
    try:
        assignment = reader.record(
            Assignment, root, "the assignment", also=("due", "late", "attempts", "reveal"), id=path.stem
        )
    except Unusable:
        raise ProblemError(*reader.slips) from None
    unknown = [
        assignment.slip("problems", catalog.unknown(id)) for id in assignment.problems if id not in catalog.paths
    ]
    if reader.slips or unknown:
        raise ProblemError(*reader.slips, *unknown)
    return assignment
