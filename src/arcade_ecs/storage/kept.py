"""What the database keeps from game to game, and how far it has read each recording."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import msgspec

if TYPE_CHECKING:
    from sqlite3 import Connection


def values(database: "Connection", game: str) -> dict[str, Any]:
    rows = database.execute("SELECT name, value FROM kept WHERE game = ?", [game])
    return {name: msgspec.json.decode(value) for name, value in rows}


def put(database: "Connection", game: str, name: str, value: object, replace: bool = True) -> None:
    verb, text = "REPLACE" if replace else "INSERT OR IGNORE", msgspec.json.encode(value).decode()
    database.execute(f"{verb} INTO kept VALUES (?,?,?)", (game, name, text))


def names(database: "Connection") -> set[tuple[str, str]]:
    """The game and the name of every value."""
    return set(database.execute("SELECT game, name FROM kept"))


def bookmarks(database: "Connection") -> dict[str, int]:
    """For each recording's file name, how many of its bytes have been taken up."""
    return msgspec.convert(dict(database.execute("SELECT * FROM bookmarks")), dict[str, int])


def set_bookmark(database: "Connection", file: str, size: int) -> None:
    database.execute("REPLACE INTO bookmarks VALUES (?,?)", (file, size))


def drop_bookmarks(database: "Connection", files: Iterable[str]) -> None:
    database.executemany("DELETE FROM bookmarks WHERE file = ?", [(file,) for file in files])
