"""Brings a game's own statistics up to date. The stored sums are only a cache."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import msgspec

from arcade_ecs.games.statistics import Played, Statistics
from arcade_ecs.storage.results import COLUMNS, Row

if TYPE_CHECKING:
    from sqlite3 import Connection

STORE_AFTER = 200
"""A sum is stored again once it is this many results behind."""


def played(row: Row) -> Played:
    return Played(row.outcome, row.score, row.ranked, row.finished_at, row.details)


def summed(database: "Connection", kind: type[Statistics], game: str, level: str) -> Statistics:
    import sqlite3

    key = (game, level if kind.by_level else "", kind.revision)
    after, summary = 0, dict[str, Any]()
    query = "SELECT last, summary FROM summaries WHERE (game, level, revision) = (?, ?, ?)"
    for last, text in database.execute(query, key):
        with suppress(ValueError, TypeError):
            after, summary = int(last), msgspec.json.decode(text, type=dict[str, Any])
    statistics = kind(summary)
    where = "rowid > ? AND game = ? AND ? IN ('', level)"
    query = f"SELECT {COLUMNS} FROM results NOT INDEXED WHERE {where}"
    for values in database.execute(query, (after, *key[:2])):
        with suppress(LookupError, TypeError, ValueError):  # Details that the game never wrote.
            statistics.add(played(Row.read(values)))
    (last,) = database.execute("SELECT coalesce(max(rowid), 0) FROM results").fetchone()
    if last - after >= STORE_AFTER:
        with suppress(sqlite3.OperationalError):  # Locked, or not ours to write.
            text = msgspec.json.encode(statistics.summary).decode()
            database.execute("REPLACE INTO summaries VALUES (?,?,?,?,?)", (*key, last, text))
    return statistics
