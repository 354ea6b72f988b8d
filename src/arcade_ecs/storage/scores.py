"""The database of results."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Outcome, Result
from arcade_ecs.storage.places import cause
from arcade_ecs.storage.recording import Header

if TYPE_CHECKING:
    import sqlite3

VERSION = 1
PATIENCE_S = 10.0
_SCHEMA = """
CREATE TABLE results (
    recording TEXT NOT NULL, round INTEGER NOT NULL, game TEXT NOT NULL, level TEXT NOT NULL,
    outcome TEXT NOT NULL, score INTEGER, label TEXT NOT NULL, ranked INTEGER NOT NULL,
    finished_at TEXT NOT NULL, UNIQUE (recording, round)
)
"""


class Busy(BadInput):
    """Another arcade is holding the database."""


class Row(NamedTuple):
    recording: str
    round: int
    game: str
    level: str
    outcome: str
    score: int | None
    label: str
    ranked: bool
    finished_at: str

    @classmethod
    def of(cls, header: Header, number: int, result: Result, when: float | None = None) -> "Row":
        ranked = header.ranked and not result.assisted
        stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(when))
        figures = (result.outcome.value, result.score, result.label)
        return cls(header.id, number, header.game, header.level, *figures, ranked, stamp)


class Standing(NamedTuple):
    """One level of one game. All but `unranked` counts ranked results alone."""

    game: str
    level: str
    played: int
    won: int
    streak: int
    best_streak: int
    best: Row | None
    unranked: int


def standings(rows: Sequence[Row]) -> list[Standing]:
    """From results in the order that they were finished. A draw leaves a streak standing."""
    found = []
    for key, group in groupby(sorted(rows, key=_level), _level):
        everything = list(group)
        ranked = [row for row in everything if row.ranked]
        won = streak = best_streak = 0
        for row in ranked:
            won += row.outcome == Outcome.WON
            streak = 0 if row.outcome == Outcome.LOST else streak + (row.outcome == Outcome.WON)
            best_streak = max(best_streak, streak)
        scored = [row for row in ranked if row.score is not None]
        best = max(scored, key=lambda row: row.score or 0, default=None)
        unranked = len(everything) - len(ranked)
        found.append(Standing(*key, len(ranked), won, streak, best_streak, best, unranked))
    return found


def _level(row: Row) -> tuple[str, str]:
    return row.game, row.level


class Scores:
    """Each call is one transaction, and raises BadInput if the file cannot be used."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def add(self, rows: Sequence[Row], patience_s: float = PATIENCE_S) -> bool:
        """Add those that are not there yet, and say whether the last beats an earlier best."""
        with self._open(patience_s, write=True) as database:
            last = rows[-1]
            query = "SELECT max(score) FROM results WHERE game = ? AND level = ? AND ranked"
            (best,) = database.execute(query, _level(last)).fetchone()
            database.executemany("INSERT OR IGNORE INTO results VALUES (?,?,?,?,?,?,?,?,?)", rows)
            return last.ranked and last.score is not None and best is not None and last.score > best

    def rows(self) -> list[Row]:
        with self._open(PATIENCE_S, write=False) as database:
            found = database.execute("SELECT * FROM results ORDER BY finished_at, rowid")
            return [Row._make((*row[:7], bool(row[7]), row[8])) for row in found]

    @contextmanager
    def _open(self, patience_s: float, write: bool) -> Iterator["sqlite3.Connection"]:
        import sqlite3  # Not needed until a game ends.

        try:
            if write:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            place = self.path if write or self.path.exists() else ":memory:"
            database = sqlite3.connect(place, timeout=patience_s, isolation_level=None)
            with closing(database):
                database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                self._prepare(database, write)
                yield database
                database.execute("COMMIT")
        except (OSError, OverflowError, sqlite3.Error) as error:
            kind = Busy if "locked" in str(error) else BadInput
            raise kind(f"cannot use {self.path.name}: {cause(error)}") from None

    def _prepare(self, database: "sqlite3.Connection", write: bool) -> None:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise BadInput(f"{self.path.name} is from a newer arcade-ecs (version {version})")
        if version < VERSION:
            if database.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise BadInput(f"{self.path.name} is some other program's database")
            database.execute(_SCHEMA if write else _SCHEMA.replace("TABLE", "TEMP TABLE"))
            if write:
                database.execute(f"PRAGMA user_version = {VERSION}")
