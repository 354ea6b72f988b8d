"""Makes a new scores.db in the place of one that is lost or damaged."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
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
                database.copy(folders.backup, new, wait_s=0)
        yield new


def rebuild(folders: Folders, library: Library) -> str:
    """Rebuild from the backup, the recordings and the old file. Returns a notice for the player."""
    path = folders.database
    is_damaged = path.exists() and database.is_damaged(path)
    notice = "scores.db was missing, and was rebuilt"
    with from_backup(folders) as new:
        new.execute("BEGIN")
        had_backup = database.migrate(new) > 0
        with ExitStack() as stack:
            old = stack.enter_context(database.connect(path)) if is_damaged else None
            _fill(new, library, old, had_backup=had_backup)
            new.execute("COMMIT")
        if is_damaged:
            notice = f"scores.db was damaged. It is now {_set_aside(path).name}, and was rebuilt"
        with database.connect(path, wait_s=1) as target:
            new.backup(target)
    if not had_backup:
        notice += ". It had no backup, so the oldest results may be gone"
    return notice


def _fill(new: Connection, library: Library, old: Connection | None, *, had_backup: bool) -> None:
    """Add what the recordings hold, and what can be read of the damaged database, if any."""
    old_values = _readable_kept_values(old) if old else {}
    importing.import_unread(new, library)
    for game, values in old_values.items():
        for name, value in values.items():
            # A backup with the recordings after it is surer than a damaged file.
            results.keep(new, game, name, value, replace=not had_backup)
    if old:
        results.add(new, _readable_rows(old))
    importing.import_results_again(new, library)
    results.count_again(new)


def _readable_kept_values(old: Connection) -> results.KeptValues:
    with suppress(Exception):  # A damaged file can fail in any way.
        old.execute("PRAGMA writable_schema = ON")  # For a file that is cut short.
        return results.kept_values(old)
    return {}


def _readable_rows(old: Connection) -> Iterator[results.Row]:
    """Rows are asked for one by one, since a scan stops at the first damaged page."""
    last_found = 0
    for rowid in count(1):
        if rowid >= last_found + _LONGEST_GAP:
            return
        try:
            columns = old.execute("SELECT * FROM results WHERE rowid = ?", [rowid]).fetchone()
            row = results.Row.read(columns) if columns else None
        except Exception:  # A damaged file can fail in any way.
            continue
        if row:
            last_found = rowid
            yield row


def _set_aside(path: Path) -> Path:
    """Rename a damaged file, without replacing one that was set aside before."""
    candidates = (path.with_suffix(f".damaged{number or ''}") for number in count())
    return path.rename(next(candidate for candidate in candidates if not candidate.exists()))
