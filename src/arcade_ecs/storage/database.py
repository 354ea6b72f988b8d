"""Opens scores.db and its backup, and brings them up to date. Only SQLite ever opens them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.storage import results
from arcade_ecs.storage.folders import cause, drafting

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
    """
    ALTER TABLE results ADD COLUMN statistics INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE results ADD COLUMN shared INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE results ADD COLUMN daily TEXT;
    ALTER TABLE results ADD COLUMN challenge TEXT;
    ALTER TABLE results ADD COLUMN code TEXT;
    ALTER TABLE results ADD COLUMN first_try INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN own_level INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN practice INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX tries ON results (daily) WHERE first_try;
    CREATE TABLE owners (id TEXT PRIMARY KEY);
    CREATE TRIGGER counted AFTER INSERT ON results BEGIN
        INSERT INTO standings VALUES (new.game, new.level, 0, 0, 0, 0, 0)
        ON CONFLICT DO NOTHING; UPDATE standings SET
            played = played + new.ranked, unranked = unranked + (NOT new.ranked),
            won = won + (new.ranked AND new.outcome = 'won'),
            best_streak = max(best_streak, streak + (new.ranked AND new.outcome = 'won')),
            streak = CASE WHEN NOT new.ranked OR new.outcome = 'draw' THEN streak
                WHEN new.outcome = 'won' THEN streak + 1 ELSE 0 END
        WHERE game = new.game AND level = new.level; END;
    CREATE TRIGGER changed AFTER UPDATE ON results BEGIN
        DELETE FROM summaries WHERE game = old.game AND last >= old.rowid; END
    """,
    """
    ALTER TABLE results ADD COLUMN begun_shared INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN seat INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN made_at REAL NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN lower_is_better INTEGER NOT NULL DEFAULT 0
    """,
)
"""Statements that lead from each version to the next, beginning with no file at all.

`migrate` splits them at each semicolon that ends a line. So within a trigger, the next statement
begins on the line of the semicolon.
"""
VERSION = len(_MIGRATIONS)
_NOT_DAMAGE = ("BUSY", "LOCKED", "FULL", "READONLY", "CANTOPEN", "IOERR", "PERM", "NOMEM")


class Unavailable(BadInput):
    """The disk is full or read-only, or the like."""


class Locked(Unavailable):
    """Another program is holding the file."""


class Damaged(BadInput):
    """The file fails SQLite's own check."""


@contextmanager
def connect(path: Path | None, wait_s: float = 0) -> Iterator[Connection]:
    """With no path, a temporary database. What goes wrong in the block becomes a BadInput."""
    try:
        with closing(sqlite3.connect(path or "", timeout=wait_s, isolation_level=None)) as database:
            database.text_factory = lambda data: data.decode(errors="replace")
            database.execute("PRAGMA fullfsync = ON")  # Only macOS needs it, or heeds it.
            yield database
    except BadInput:
        raise
    except (OSError, sqlite3.Error, ValueError, MemoryError) as error:
        raise _explained(error, path) from None


def _explained(error: Exception, path: Path | None) -> BadInput:
    name = path.name if path else "the scores"
    message = f"cannot use {name}: {cause(error)}"
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return Locked(message)
    if _lies_outside_the_file(error):
        return Unavailable(message)
    if path and is_damaged(path):
        return Damaged(message)
    return BadInput(message)


def _lies_outside_the_file(error: Exception) -> bool:
    """Whether the cause is the disk, a lock or a permission, and not what the file holds."""
    code = getattr(error, "sqlite_errorname", "")
    return isinstance(error, OSError) or any(word in code for word in _NOT_DAMAGE)


def is_damaged(path: Path, check: str = "integrity_check") -> bool:
    try:
        with closing(sqlite3.connect(path)) as database:
            return bool(database.execute(f"PRAGMA {check}(1)").fetchall() != [("ok",)])
    except (sqlite3.Error, ValueError, MemoryError) as error:
        return not _lies_outside_the_file(error)


def version_of(database: Connection) -> int:
    """0 for an empty database. Raises BadInput for a newer arcade's, or another program's."""
    query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    version, tables = database.execute(query).fetchone()
    if version > VERSION:
        raise BadInput(f"scores.db is from a newer arcade-ecs (version {version})")
    if version < 1 and tables:
        raise BadInput("scores.db is some other program's database")
    return max(int(version), 0)


def migrate(database: Connection) -> int:
    """Call this in a transaction. Returns the version that the database had."""
    version = version_of(database)
    if version < VERSION:
        for script in _MIGRATIONS[version:]:
            for statement in script.split(";\n"):
                database.execute(statement)
        if version < 2:  # It had no standings.
            results.count_again(database)
        database.execute(f"PRAGMA user_version = {VERSION}")
    return version


def copy(source: Path, target: Connection, wait_s: float) -> None:
    with connect(source, wait_s) as database:
        database.execute("BEGIN")
        # A read takes the lock, or gives up after `wait_s`. `backup` alone would wait for ever.
        version_of(database)
        database.backup(target)


def back_up(source: Path, target: Path, wait_s: float) -> None:
    """The last backup stays, unless the new one is whole and sound."""
    try:
        with drafting(target) as draft:
            with connect(draft) as database:
                copy(source, database, wait_s)
            if is_damaged(draft, "quick_check"):
                raise Damaged(f"{source.name} is damaged")
    except OSError as error:
        raise Unavailable(f"cannot write {target.name}: {cause(error)}") from None
