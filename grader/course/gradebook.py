"""The course's SQLite file."""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

FILE_NAME = "gradebook.sqlite"
APPLICATION_ID = 0x57485957
VERSION = 1


def create_gradebook(path: Path) -> None:
    """With the course's secret, which keeps an assignment's numbers from being previewed."""
    path.touch(mode=0o600, exist_ok=False)
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(
            f"BEGIN; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};"
            "CREATE TABLE course (secret TEXT NOT NULL);"
        )
        database.execute("INSERT INTO course VALUES (?)", [secrets.token_hex(32)])
