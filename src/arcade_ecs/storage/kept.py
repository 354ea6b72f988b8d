"""What the database keeps from game to game, and how far it has read each recording."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import msgspec

from arcade_ecs.storage.recording import KeepNote

if TYPE_CHECKING:
    from sqlite3 import Connection


def values(database: "Connection", game: str) -> dict[str, Any]:
    rows = database.execute("SELECT name, value FROM kept WHERE game = ?", [game])
    return {name: msgspec.json.decode(value) for name, value in rows}


def put(database: "Connection", game: str, name: str, value: object) -> None:
    text = msgspec.json.encode(value).decode()
    database.execute("REPLACE INTO kept VALUES (?,?,?)", (game, name, text))


def apply(database: "Connection", game: str, note: KeepNote) -> None:
    """Change a value that is there already."""
    if (stored := values(database, game).get(note.name)) is not None:
        put(database, game, note.name, note.value if note.change is None else stored + note.change)


def bookmarks(database: "Connection") -> dict[str, int]:
    """For each recording's file name, how many of its bytes have been taken up."""
    return msgspec.convert(dict(database.execute("SELECT * FROM bookmarks")), dict[str, int])


def set_bookmark(database: "Connection", file: str, size: int) -> None:
    database.execute("REPLACE INTO bookmarks VALUES (?,?)", (file, size))


def drop_bookmarks(database: "Connection", files: Iterable[str]) -> None:
    database.executemany("DELETE FROM bookmarks WHERE file = ?", [(file,) for file in files])
