"""Imports the notes of the player's recordings into the database. Each result counts once.

A note is a `result` line or a `keep` line. A result is known by its recording and its number, and
changes kept values only as it is first stored, so reading it twice does no harm. A bookmark for
each file saves time, and keeps an old `keep` line from setting its value again.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from heapq import merge
from pathlib import Path
from sqlite3 import Connection

import msgspec
from msgspec import structs

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.storage import results
from arcade_ecs.storage.folders import sync
from arcade_ecs.storage.library import Entry, Library, file_name
from arcade_ecs.storage.ranking import what_counts
from arcade_ecs.storage.recording import Header, KeepNote, Note, Recording, ResultNote
from arcade_ecs.storage.results import KeptValues, Row

Notes = Iterable[tuple[Header, Note]]
"""Notes, each with the header of its recording."""

Disqualified = dict[str, int]
"""For each recording's id, the last of its rounds that a server has taken off its lists."""


class _UnreadPart(msgspec.Struct):
    entry: Entry
    start: int
    end: int
    """The end of the last whole line. It lies before `start` if the file has been cut."""
    is_read: bool = False


def is_behind(database: Connection, library: Library) -> bool:
    """Whether `import_unread` has anything to do."""
    return bool(_unread_parts(database, library)) or _owners(database) != set(library.owners())


class Imported(msgspec.Struct, frozen=True):
    has_cut_file: bool
    """Whether a recording has become shorter, so that only the database has its last results."""


def import_unread(database: Connection, library: Library) -> Imported:
    """Import the notes that come after each recording's bookmark, in the order of their times."""
    _share_owners(database, library)
    parts = _unread_parts(database, library)
    for part in parts:
        # The database must never hold what a power cut could take from the recording.
        sync(part.entry.path)
        if _bookmark_skips_a_result(database, part):
            part.start = 0
    # The notes are read only as they are stored, since there may be a million.
    streams = [_notes_of(part) for part in reversed(parts)]  # In a tie, the older file is first.
    notes_by_time = merge(*streams, key=_time_of)
    import_notes(database, notes_by_time)
    for part in parts:
        if part.is_read:
            set_bookmark(database, file_name(part.entry.header), part.end)
    apply_disqualified(database, library)
    return Imported(has_cut_file=any(part.end < part.start for part in parts))


def _bookmark_skips_a_result(database: Connection, part: _UnreadPart) -> bool:
    """Whether a result before the bookmark is not stored.

    That happens if a damaged file was rewritten, and grew again, while the database was locked.
    """
    header = part.entry.header
    first_new_round = max(results.next_round(database, header.id), header.inherited)
    return _count_results_before(part) > first_new_round


def _count_results_before(part: _UnreadPart) -> int:
    """How many results lie before the bookmark.

    Results are numbered from 0, so that is the number of the next `result` line. It is one too low
    if that line repeats a result, which does no harm: the repeated line gives that result its row.
    """
    with suppress(OSError, BadInput):
        for note in part.entry.recording.notes(part.start):
            if isinstance(note, ResultNote):
                return note.number
    # No result follows the bookmark, so all of them are before it.
    last_result = part.entry.last_result
    return last_result.number + 1 if last_result else 0


def _notes_of(part: _UnreadPart) -> Notes:
    """Yield a part's notes, and then mark it as read. After an OSError it waits for next time."""
    with suppress(OSError):
        yield from _dated_notes(part.entry.recording, part.start)
        part.is_read = True


def import_notes(database: Connection, notes: Notes) -> None:
    """Store the results among these notes, and the kept values that they change."""
    before = results.kept_values(database)
    after = {game: dict(values) for game, values in before.items()}
    results.add(database, _rows_updating_kept(database, notes, kept=after))
    for game, values in after.items():
        if values != before.get(game):
            for name, value in values.items():
                results.keep(database, game, name, value)


def import_results_again(database: Connection, library: Library) -> None:
    """Go through all recordings from their starts, and leave the stored kept values alone."""
    own_entries = [entry for entry in library.entries() if entry.own]
    for entry in reversed(own_entries):
        notes = _dated_notes(entry.recording, start=0)
        result_notes = ((header, note) for header, note in notes if isinstance(note, ResultNote))
        with suppress(OSError):
            results.add(database, _rows_updating_kept(database, result_notes, kept={}))
    apply_disqualified(database, library)


def _dated_notes(recording: Recording, start: int) -> Notes:
    """An old note has no time, and is given that of its file. Raises OSError."""
    with suppress(BadInput):
        for note in recording.notes(start):
            if note.when:
                yield recording.header, note
            else:
                yield recording.header, structs.replace(note, when=recording.modified_at)


def _time_of(header_and_note: tuple[Header, Note]) -> float:
    _, note = header_and_note
    return note.when


def _rows_updating_kept(database: Connection, notes: Notes, kept: KeptValues) -> Iterator[Row]:
    """Yield a row for each result, and make the changes of each new note in `kept`.

    A result can come twice: a winner who plays on after `World.secure` gives it a later score.
    That score is compared with the stored row, so the caller must insert each row before it asks
    for the next. `results.add` does so.
    """
    first_new_rounds: dict[str, int] = {}
    for header, note in notes:
        if header.id not in first_new_rounds:
            first_new_rounds[header.id] = results.next_round(database, header.id)
        first_new_round = first_new_rounds[header.id]
        if isinstance(note, KeepNote):
            # If a later result is stored already, the kept value has moved on since this note.
            if note.results_before >= first_new_round:
                _change_kept(kept, header, {note.name: (note.value, None)})
        elif note.number < header.inherited:
            continue  # A fork has copied this result from its original.
        elif note.number >= first_new_round:
            first_new_rounds[header.id] = note.number + 1
            yield Row.of(header, note)
            _change_kept(kept, header, note.kept)
        else:  # The result is stored already. This is a later score, new details, or the same line.
            yield results.row_for_repeated_result(database, Row.of(header, note))


def _change_kept(
    kept: KeptValues, header: Header, changes: Mapping[str, tuple[object, float | None]]
) -> None:
    if changes and what_counts(header).kept:
        stored = kept.setdefault(header.filed_under, {})
        for name, (value, delta) in changes.items():
            stored[name] = _after_change(stored.get(name), value, delta)


def _after_change(stored: object, value: object, delta: float | None) -> object:
    """The new stored value, after a game's own copy has changed by `delta` and is now `value`.

    The delta is added, so that the gains and losses of two windows both count. Each of them may
    lose the whole bankroll, so the sum stops at 0, or at `value` if the game allows a debt.
    With no delta, `value` replaces the stored one.
    """
    if delta is None or not (isinstance(stored, int | float) and isinstance(value, int | float)):
        return value
    return max(stored + delta, min(value, 0))


# How far each recording has been read


def bookmarks(database: Connection) -> dict[str, int]:
    """For each recording's usual file name, how many of its bytes have been imported."""
    return dict(database.execute("SELECT * FROM bookmarks WHERE typeof(size) = 'integer'"))


def set_bookmark(database: Connection, file: str, size: int) -> None:
    database.execute("REPLACE INTO bookmarks VALUES (?,?)", (file, size))


def remove_bookmark(database: Connection, file: str) -> None:
    database.execute("DELETE FROM bookmarks WHERE file = ?", [file])


def _unread_parts(database: Connection, library: Library) -> list[_UnreadPart]:
    """The last played first."""
    imported = bookmarks(database)
    parts = []
    for entry in library.entries(wanted=lambda name, size: imported.get(name) != size):
        if not entry.own:
            continue
        start = imported.get(file_name(entry.header), 0)
        with suppress(OSError, BadInput):
            end = entry.recording.end_of_lines()
            if end != start:
                parts.append(_UnreadPart(entry, start, end))
    return parts


# The data folder's ids


def _owners(database: Connection) -> set[str]:
    return {str(owner) for (owner,) in database.execute("SELECT id FROM owners")}


def _share_owners(database: Connection, library: Library) -> None:
    """The database and the folder each hold the ids, so that either can bring back the other's."""
    lost = _owners(database).difference(library.owners())
    if lost:
        library.restore_owners(lost, bookmarks(database))
    for owner in library.owners():
        database.execute("INSERT OR IGNORE INTO owners VALUES (?)", [owner])


# Disqualified results. `admin strike` lists them in struck.json, so that they outlast scores.db.


def disqualified_path(library: Library) -> Path:
    return library.data_folder / "struck.json"


def read_disqualified(library: Library) -> Disqualified:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(disqualified_path(library).read_bytes(), type=Disqualified)
    return {}


def apply_disqualified(database: Connection, library: Library) -> None:
    """Every import ends with this, since a note that comes again would restore its result."""
    change = """UPDATE results SET shared = 0, begun_shared = 0
        WHERE recording = ? AND round <= ? AND (shared OR begun_shared)"""
    database.executemany(change, read_disqualified(library).items())
