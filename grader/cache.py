"""Keeps what is costly to work out, under a key made of all that it depends on."""

import hashlib
import json
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import mlreference
from grader.folders import PACKAGE, cache_folder


def remembered(kind: str, key: object, compute: Callable[[], Any]) -> Any:
    """The stored JSON value, or else a new one. A damaged or read-only cache only costs time."""
    digest = hashlib.sha256(json.dumps([_program_digest(), key]).encode()).hexdigest()[:32]
    path = cache_folder() / kind / f"{digest}.json"
    with suppress(OSError, ValueError):
        return json.loads(path.read_bytes())
    text = json.dumps(compute())
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(text)
        os.replace(draft.name, path)
    return json.loads(text)


@cache
def _program_digest() -> str:
    """Changes with the code that fills the cache, whatever the version number says."""
    folders = [Path(mlreference.__file__).parent, *(PACKAGE / name for name in ("problems", "parts", "marking"))]
    sources = (path.read_bytes() for folder in folders for path in sorted(folder.glob("*.py")))
    return hashlib.sha256(b"".join(sources)).hexdigest()
