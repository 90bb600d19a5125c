"""Files, folders and zips, to the contents of those that could matter. Nothing is unpacked to disk."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from grader.decoding import decode
from grader.errors import InputError

MEGABYTE = 10**6
LARGEST = {".ipynb": 40 * MEGABYTE}  # a notebook carries its pictures
LARGEST_OTHER = MEGABYTE
MOST_ENTRIES = 5000
DEEPEST = 4

CODE_SUFFIXES = (".py", ".ipynb")
SHEET_SUFFIXES = (".txt", ".text", ".md", ".yaml", ".yml", ".json", "")
WORD_PROCESSOR_SUFFIXES = (".rtf", ".doc", ".docx", ".odt", ".pages", ".pdf")
_CLUTTER = re.compile(r"\.|~\$|__MACOSX$|__pycache__$|venv$|node_modules$|site-packages$")


@dataclass(frozen=True)
class HandedIn:
    """One file. `named` if the user pointed at this very file, and not at a folder."""

    path: str  # for messages
    size: int
    content: Callable[[], bytes]
    named: bool = False

    @property
    def name(self) -> str:
        return self.path.replace("\\", "/").rpartition("/")[2]

    @property
    def folder(self) -> str:
        return self.path[: -len(self.name)]

    @property
    def suffix(self) -> str:
        """Notepad and browsers add an ending of their own: `solution.py.txt` is code."""
        return PurePosixPath(re.sub(r"(\.py|\.ipynb)\.(txt|json)$", r"\1", self.name.lower())).suffix

    @property
    def stem(self) -> str:
        return re.sub(r"(\.(py|ipynb|txt|text|md|json|ya?ml|rtf|docx?))+$", "", self.name, flags=re.IGNORECASE)

    def text(self) -> str:
        largest = LARGEST.get(self.suffix, LARGEST_OTHER)
        if self.size > largest:
            raise InputError(
                f"{self.path}: this has {self.size / MEGABYTE:.1f} MB, over the limit of {largest // MEGABYTE} MB. "
                "Check that it is the right file, and remove what was pasted into it by accident."
            )
        content = self.content()
        if self.suffix in WORD_PROCESSOR_SUFFIXES or content.startswith(
            (b"{\\rtf", b"PK\3\4", b"%PDF", b"\xd0\xcf\x11")
        ):
            raise InputError(
                f"{self.path}: this is a formatted document, not plain text. In Word, choose Save As and Plain Text "
                "(.txt); in TextEdit, choose Format and Make Plain Text. Then hand in that file."
            )
        return decode(content, self.path)


def gather(paths: Sequence[Path]) -> list[HandedIn]:
    files: dict[str, HandedIn] = {}
    for path in paths:
        if path.is_dir():
            found = list(_in_folder(path))
        elif not path.exists():
            raise InputError(
                f"{path}: there is no such file or folder. Check the name, and the folder that you are in."
            )
        elif path.suffix.lower() == ".zip":
            found = list(_in_zip(path))
        else:
            found = [_on_disk(path, named=True)]
        files |= {
            os.path.abspath(file.path): file for file in found if file.named or os.path.abspath(file.path) not in files
        }
    return list(files.values())


def beside(file: HandedIn) -> list[HandedIn]:
    """The other files in the folder of one that was named."""
    return [other for other in _in_folder(Path(file.path).parent, depth=0) if other.name != file.name]


def _on_disk(path: Path, named: bool = False) -> HandedIn:
    def content() -> bytes:
        try:
            with path.open("rb") as file:
                return file.read(max(LARGEST.values()) if path.is_file() else LARGEST_OTHER)
        except OSError as error:
            raise InputError(f"{path}: cannot read this file ({error.strerror}). Check its permissions.") from None

    return HandedIn(str(path), path.stat().st_size, content, named)


def _in_folder(root: Path, depth: int = DEEPEST) -> Iterator[HandedIn]:
    """Level by level, so that a huge folder is cut off at its deep end. Links could lead to a key, and are skipped."""
    level, seen = [root], 0
    for _ in range(depth + 1):
        below = []
        for folder in level:
            try:
                entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
            except OSError as error:
                if folder == root:
                    raise InputError(
                        f"{root}: cannot read this folder ({error.strerror}). Check its permissions."
                    ) from None
                continue
            if (seen := seen + len(entries)) > MOST_ENTRIES and folder != root:
                return
            for entry in entries:
                if _CLUTTER.match(entry.name):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    below.append(Path(entry.path))
                elif entry.is_file(follow_symlinks=False):
                    yield _on_disk(Path(entry.path))
        level = below


def _in_zip(path: Path) -> Iterator[HandedIn]:
    import io
    import stat
    import zipfile

    def damaged(error: Exception) -> InputError:
        return InputError(f"{path}: cannot read this zip ({error}). Make it again, without a password.")

    def reader(member: zipfile.ZipInfo) -> Callable[[], bytes]:
        def content() -> bytes:
            try:
                with archive.open(member) as file:
                    return file.read(member.file_size)
            except Exception as error:  # each compression method has errors of its own
                raise damaged(error) from None

        return content

    if path.stat().st_size > 50 * MEGABYTE:
        raise InputError(f"{path}: this zip is over the limit of 50 MB. Zip only your sheet and your code.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise damaged(error) from None
    members = archive.infolist()
    if len(members) > MOST_ENTRIES or sum(member.file_size for member in members) > 200 * MEGABYTE:
        raise InputError(
            f"{path}: this zip is over the limit of {MOST_ENTRIES:,} files or 200 MB unpacked. "
            "Zip only your sheet and your code."
        )
    for member in members:
        steps = [step for step in member.filename.replace("\\", "/").split("/") if step not in ("", ".", "..")]
        is_file = steps and not member.is_dir() and not stat.S_ISLNK(member.external_attr >> 16)
        # Only the standard methods unpack in bounded memory.
        if is_file and not any(map(_CLUTTER.match, steps)):
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise damaged(ValueError("it uses an unusual compression method"))
            yield HandedIn("/".join([str(path), *steps]), member.file_size, reader(member))
