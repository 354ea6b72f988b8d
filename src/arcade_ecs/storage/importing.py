"""Imports the notes of the player's recordings into the database, each exactly once.

A result is known by its recording and its number, and changes kept values only as it is first
stored. A bookmark for each file saves reading it again.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from heapq import merge
from itertools import repeat
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

import msgspec
from msgspec import structs

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.storage import results
from arcade_ecs.storage.folders import replace_file, sync
from arcade_ecs.storage.library import Library, file_name
from arcade_ecs.storage.ranking import what_counts
from arcade_ecs.storage.recording import Header, KeepNote, Note, Recording, ResultNote

Notes = Iterable[tuple[Header, Note]]


class Unread(NamedTuple):
    recording: Recording
    start: int
    end: int
    """That of its last whole line. It lies before `start` if the file has been cut."""


def unread(database: Connection, library: Library) -> list[Unread]:
    sizes, found = bookmarks(database), []
    for entry in library.entries(wanted=lambda name, size: sizes.get(name) != size):
        recording, start = entry.recording, sizes.get(file_name(entry.header), 0)
        with suppress(OSError, BadInput):
            if entry.own and (end := recording.end_of_lines()) != start:
                found.append(Unread(recording, start, end))
    return found


def is_behind(database: Connection, library: Library) -> bool:
    return bool(unread(database, library)) or _owners(database) != set(library.owners())


def _owners(database: Connection) -> set[str]:
    return {str(row[0]) for row in database.execute("SELECT id FROM owners")}


def catch_up(database: Connection, library: Library) -> bool:
    """In the order in which they happened. True if a file has lost what had been imported."""
    if lost := _owners(database).difference(library.owners()):
        library.restore_owners(lost, bookmarks(database))
    database.executemany("INSERT OR IGNORE INTO owners VALUES (?)", zip(library.owners()))
    parts = unread(database, library)
    for recording, _, end in parts:
        sync(recording.path)  # The database must never hold what a power cut could take from it.
        set_bookmark(database, file_name(recording.header), end)
    streams = (_notes(part.recording, part.start) for part in parts[::-1])
    import_notes(database, merge(*streams, key=lambda pair: pair[1].when))
    apply_disqualified(database, library)
    return any(part.end < part.start for part in parts)


def import_results(database: Connection, library: Library) -> None:
    """Go through all recordings again, and leave kept values alone."""
    for entry in [entry for entry in library.entries() if entry.own][::-1]:
        notes = (pair for pair in _notes(entry.recording, 0) if isinstance(pair[1], ResultNote))
        results.add(database, _rows(database, notes, None))
    apply_disqualified(database, library)


def import_notes(database: Connection, notes: Notes) -> None:
    before = results.kept_values(database)
    after = {game: dict(values) for game, values in before.items()}
    results.add(database, _rows(database, notes, after))
    for game, values in after.items():
        for name, value in values.items() if values != before.get(game) else ():
            results.keep(database, game, name, value)


def _notes(recording: Recording, start: int) -> Notes:
    """An old note has no time but that of its file."""
    notes = recording.notes(start)
    dated = (n if n.when else structs.replace(n, when=recording.played_at) for n in notes)
    with suppress(OSError, BadInput):
        yield from zip(repeat(recording.header), dated)


def _rows(
    database: Connection, notes: Notes, values: results.KeptValues | None
) -> Iterator[results.Row]:
    """On the way it changes `values`. One that is not there yet becomes what its note says."""
    first_new: dict[str, int] = {}
    for header, note in notes:
        if header.id not in first_new:
            first_new[header.id] = results.next_round(database, header.id)
        changes: dict[str, tuple[object, int | None]] = {}
        if isinstance(note, KeepNote):
            if note.results >= first_new[header.id]:
                changes = {note.name: (note.value, None)}
        elif note.number >= header.inherited:
            row = results.Row.of(header, note)
            if note.number >= first_new[header.id]:
                first_new[header.id], changes = note.number + 1, note.kept
            else:
                row = results.beside_a_ranked_win(database, row)
            yield row
        if changes and values is not None and what_counts(header).kept:
            stored = values.setdefault(header.game, {})
            for name, (value, step) in changes.items():
                stored[name] = _changed(stored.get(name), value, step)


def _changed(stored: object, value: object, step: int | None) -> object:
    """A kept value, after one game has moved its own copy by `step`, to `value`.

    Two windows can lose the same money. That makes no debt, unless the game itself shows one.
    """
    if step is None or not (isinstance(stored, int | float) and isinstance(value, int | float)):
        return value
    return max(stored + step, min(value, 0))


def bookmarks(database: Connection) -> dict[str, int]:
    """For each recording's usual file name, how many of its bytes have been imported."""
    return dict(database.execute("SELECT * FROM bookmarks WHERE typeof(size) = 'integer'"))


def set_bookmark(database: Connection, file: str, size: int | None) -> None:
    database.execute("DELETE FROM bookmarks WHERE file = ?", [file])
    if size is not None:
        database.execute("INSERT INTO bookmarks VALUES (?,?)", (file, size))


Disqualified = dict[str, int]
"""For each recording, its last round that is struck."""


def disqualified_path(library: Library) -> Path:
    return library.folder.with_name("struck.json")


def read_disqualified(library: Library) -> Disqualified:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(disqualified_path(library).read_bytes(), type=Disqualified)
    return {}


def add_disqualified(library: Library, more: Disqualified) -> None:
    """Raises OSError."""
    if more:
        replace_file(
            disqualified_path(library), msgspec.json.encode(read_disqualified(library) | more)
        )


def apply_disqualified(database: Connection, library: Library) -> None:
    change = """UPDATE results SET shared = 0, begun_shared = 0
        WHERE recording = ? AND round <= ? AND (shared OR begun_shared)"""
    database.executemany(change, read_disqualified(library).items())
