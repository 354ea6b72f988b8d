"""Opens scores.db, brings it up to date, and rescues what it can of a damaged one."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.storage import kept, results
from arcade_ecs.storage.folders import cause

if TYPE_CHECKING:
    from sqlite3 import Connection

T = TypeVar("T")

VERSION = 2
PATIENCE_S, _ATTEMPT_S = 10.0, 0.05
"""How long to wait for a lock in all, and at one try."""
_MIGRATIONS = (
    """
    CREATE TABLE results (
        recording TEXT NOT NULL, round INTEGER NOT NULL, game TEXT NOT NULL, level TEXT NOT NULL,
        outcome TEXT NOT NULL, score INTEGER, label TEXT NOT NULL, ranked INTEGER NOT NULL,
        finished_at TEXT NOT NULL, UNIQUE (recording, round))
    """,
    """
    ALTER TABLE results ADD COLUMN details TEXT NOT NULL DEFAULT '{}';
    CREATE INDEX best ON results (game, level, score DESC) WHERE ranked AND score IS NOT NULL;
    CREATE INDEX latest ON results (game, level) WHERE ranked;
    CREATE TABLE standings (
        game TEXT, level TEXT, played INTEGER, won INTEGER, streak INTEGER, best_streak INTEGER,
        unranked INTEGER, PRIMARY KEY (game, level));
    CREATE TABLE kept (game TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (game, name));
    CREATE TABLE summaries (
        game TEXT, level TEXT, revision INTEGER, last INTEGER, summary TEXT,
        PRIMARY KEY (game, level));
    CREATE TABLE bookmarks (file TEXT PRIMARY KEY, size INTEGER NOT NULL)
    """,
)
"""Statements that lead from each version to the next, beginning with no file at all."""
_NOT_DAMAGE = ("FULL", "READONLY", "CANTOPEN", "IOERR", "PERM", "NOMEM")


class Damaged(BadInput):
    """The file holds something that this arcade never wrote."""


class Locked(BadInput):
    """Another program is holding the file."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.locked_out = False
        """Whether a transaction is waiting for another program just now."""

    def run(self, work: Callable[[Connection], T], write: bool = False) -> T:
        """One transaction. It may wait for a lock, and raises BadInput if the file is no use.

        Reading changes nothing: a file that is missing or old is read from a copy in memory.
        """
        end = time.monotonic() + PATIENCE_S
        try:
            while True:
                try:
                    return self._attempt(work, write)
                except Locked:
                    if time.monotonic() > end:
                        raise
                    self.locked_out = True
        finally:
            self.locked_out = False

    def _attempt(self, work: Callable[[Connection], T], write: bool) -> T:
        import sqlite3  # Not needed for the first frame.

        try:
            if write:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(_connect(self.path if write or self.path.exists() else None)) as database:
                if not write and self._version(database) < VERSION:
                    with closing(_connect(None)) as copy:
                        database.backup(copy)
                        return self._transaction(copy, work, "BEGIN")
                return self._transaction(database, work, "BEGIN IMMEDIATE" if write else "BEGIN")
        except BadInput:
            raise
        except (OSError, sqlite3.Error, ValueError, TypeError, MemoryError) as error:
            code = getattr(error, "sqlite_errorname", "")
            undamaged = isinstance(error, OSError) or any(word in code for word in _NOT_DAMAGE)
            busy = code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))
            kind = Locked if busy else BadInput if undamaged else Damaged
            raise kind(f"cannot use {self.path.name}: {cause(error)}") from None

    def is_old(self) -> bool:
        """Whether the file is there, and a write would migrate it."""
        with suppress(OSError), self.path.open("rb") as file:
            return 0 < int.from_bytes(file.read(64)[60:]) < VERSION
        return False

    def _version(self, database: Connection) -> int:
        version: int = database.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise BadInput(f"{self.path.name} is from a newer arcade-ecs (version {version})")
        if version < 1 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise BadInput(f"{self.path.name} is some other program's database")
        return max(version, 0)

    def _transaction(self, database: Connection, work: Callable[[Connection], T], begin: str) -> T:
        database.execute(begin)
        if (version := self._version(database)) < VERSION:
            for statement in ";".join(_MIGRATIONS[version:]).split(";"):
                database.execute(statement)
            results.count_after(database, 0)
            database.execute(f"PRAGMA user_version = {VERSION}")
        value = work(database)
        database.execute("COMMIT")
        return value

    def set_aside(self) -> Path:
        """Rename a damaged file, and begin a new one with all that can still be read."""
        import sqlite3

        names = (self.path.with_suffix(f".damaged{n or ''}") for n in count())
        aside = next(name for name in names if not name.exists())
        try:
            self.path.rename(aside)
        except OSError as error:
            raise BadInput(
                f"cannot set the damaged {self.path.name} aside: {cause(error)}"
            ) from None

        def copy(database: Connection) -> None:
            rows = []
            with suppress(sqlite3.Error, ValueError, MemoryError), closing(_connect(aside)) as old:
                old.text_factory = lambda data: data.decode(errors="replace")
                # The added column stands in for the details, which version 1 lacks.
                for values in old.execute("SELECT *, '{}' FROM results"):
                    with suppress(ValueError, TypeError):
                        rows.append(results.Row.read(values[:10]))
                bookmarks = kept.bookmarks(old)  # Without them, each change would count again.
                for (game,) in old.execute("SELECT DISTINCT game FROM kept").fetchall():
                    for name, value in kept.values(old, game).items():
                        kept.put(database, game, name, value)
                    for file, size in bookmarks.items():
                        kept.set_bookmark(database, file, size)
            results.add(database, rows)

        self.run(copy, write=True)
        return aside


def _connect(path: Path | None) -> Connection:
    import sqlite3

    return sqlite3.connect(path or ":memory:", timeout=_ATTEMPT_S, isolation_level=None)
