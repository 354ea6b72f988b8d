"""The results that are struck off a server's lists. It is a file, so that it outlasts scores.db."""

from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

import msgspec

from arcade_ecs.storage.folders import replace_file
from arcade_ecs.storage.library import Library

Struck = dict[str, int]
"""For each recording, its last round that is struck."""


def _path(library: Library) -> Path:
    return library.folder.with_name("struck.json")


def read(library: Library) -> Struck:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(_path(library).read_bytes(), type=Struck)
    return {}


def add(library: Library, more: Struck) -> None:
    """Raises OSError."""
    if more:
        replace_file(_path(library), msgspec.json.encode(read(library) | more))


def apply(database: Connection, library: Library) -> None:
    change = """UPDATE results SET shared = 0, begun_shared = 0
        WHERE recording = ? AND round <= ? AND (shared OR begun_shared)"""
    database.executemany(change, read(library).items())
