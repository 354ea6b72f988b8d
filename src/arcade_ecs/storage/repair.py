"""Makes a new scores.db in the place of one that is lost or damaged."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from sqlite3 import Connection

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.storage import database, importing, results
from arcade_ecs.storage.folders import Folders
from arcade_ecs.storage.library import Library

_LONGEST_GAP = 12_000
"""More rows than one damaged page can hide."""


@contextmanager
def from_backup(folders: Folders) -> Iterator[Connection]:
    """A temporary database, with what the backup holds if that is sound."""
    with database.connect(None) as new:
        with suppress(BadInput):
            if folders.backup.exists() and not database.is_damaged(folders.backup):
                database.copy(folders.backup, new, 0)
        yield new


def rebuild(folders: Folders, library: Library) -> str:
    """From the backup, the recordings and what can be read. Gives the news for the player."""
    path, news = folders.database, "scores.db was missing, and was rebuilt"
    with from_backup(folders) as new, ExitStack() as reading:
        new.execute("BEGIN")
        had_backup = database.migrate(new) > 0
        last_values: results.KeptValues = {}
        if is_damaged := path.exists() and database.is_damaged(path):
            old = reading.enter_context(database.connect(path))
            with suppress(Exception):  # Such a file can fail in any way.
                old.execute("PRAGMA writable_schema = ON")  # For a file that is cut short.
                last_values = results.kept_values(old)
        importing.catch_up(new, library)
        for game, values in last_values.items():  # A backup and the recordings are surer.
            for name, value in values.items():
                results.keep(new, game, name, value, replace=not had_backup)
        if is_damaged:
            results.add(new, _readable_rows(old))
        importing.import_results(new, library)
        results.count_again(new)
        new.execute("COMMIT")
        reading.close()
        if is_damaged:
            names = (path.with_suffix(f".damaged{n or ''}") for n in count())
            aside = path.rename(next(name for name in names if not name.exists()))
            news = f"scores.db was damaged. It is now {aside.name}, and was rebuilt"
        with database.connect(path, 1) as target:
            new.backup(target)
    return news if had_backup else f"{news}. It had no backup, so the oldest results may be gone"


def _readable_rows(old: Connection) -> Iterator[results.Row]:
    """Asked for one by one, since a scan stops at the first damaged page."""
    number = last_found = 0
    while (number := number + 1) < last_found + _LONGEST_GAP:
        row = None
        with suppress(Exception):
            for values in old.execute("SELECT * FROM results WHERE rowid = ?", [number]):
                row, last_found = results.Row.read(values), number
        if row:
            yield row
