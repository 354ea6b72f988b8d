"""Takes the notes of recordings into the database, each exactly once.

A result is known by its recording and its number, and changes kept values only as it is first
stored. A bookmark for each file saves reading it again.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.storage import kept, results
from arcade_ecs.storage.library import Library, file_name
from arcade_ecs.storage.recording import (
    LARGEST_BYTES,
    Header,
    KeepNote,
    Note,
    notes_in,
    read_header,
)

if TYPE_CHECKING:
    from sqlite3 import Connection


class Unread(NamedTuple):
    """What a recording holds past its bookmark."""

    file: str
    header: Header
    notes: Sequence[Note]
    size: int
    when: float


def unread(library: Library, bookmarks: dict[str, int]) -> Iterator[Unread]:
    """The oldest first."""
    for name, status in reversed(library.files().items()):
        if status.st_size > (start := bookmarks.get(name, 0)):
            path = library.folder / name
            with suppress(OSError, BadInput), path.open("rb") as file:
                header = read_header(path)
                file.seek(start)
                data = file.read(min(status.st_size, LARGEST_BYTES))
                if end := data.rfind(b"\n") + 1:
                    yield Unread(name, header, list(notes_in(data)), start + end, status.st_mtime)


def catch_up(database: "Connection", library: Library) -> None:
    """A kept value that is not stored yet becomes the last one that the recordings name."""
    bookmarks, stored = kept.bookmarks(database), kept.names(database)
    for part in unread(library, bookmarks):
        is_copy = part.file != file_name(part.header)  # A copy changes no kept value.
        take_up(database, part.header, part.notes, part.when, None if is_copy else stored)
        kept.set_bookmark(database, part.file, part.size)
    kept.drop_bookmarks(database, bookmarks.keys() - library.files().keys())


def recover_results(database: "Connection", library: Library) -> None:
    """After damage: restore results that were taken up before, and leave kept values alone."""
    bookmarks = kept.bookmarks(database)
    for part in unread(library, {}):
        if part.size <= bookmarks.get(part.file, 0):
            take_up(database, part.header, part.notes, part.when, None)


def take_up(
    database: "Connection",
    header: Header,
    notes: Sequence[Note],
    when: float,
    stored: set[tuple[str, str]] | None,
) -> None:
    """`stored` has the game and the name of each kept value in the database.

    A change is added to one of those, and any other value is set. With None, no value is touched.
    """
    game, rows = header.game, []
    first_new = results.next_round(database, header.id) if notes else 0
    for note in notes:
        if isinstance(note, KeepNote):
            if stored is not None and note.results >= first_new:
                kept.put(database, game, note.name, note.value)
        elif note.number >= header.inherited:
            rows.append(results.Row.of(header, note, when))
            if stored is None or note.number < first_new:
                continue
            for name, (value, change) in note.kept.items():
                if change is not None and (game, name) in stored:
                    value = kept.values(database, game)[name] + change
                kept.put(database, game, name, value)
    if rows:
        results.add(database, rows)
