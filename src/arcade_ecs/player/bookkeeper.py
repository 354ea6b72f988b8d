"""Keeps the database in step with the recordings, on a thread so that no key waits for it.

Every result and every change to a kept value is a note in a recording first. The database has a
bookmark in each file, so a note counts once, and one that a crash left behind is found later.
"""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.scheduler import fulfil
from arcade_ecs.player.news import News
from arcade_ecs.storage import kept, results
from arcade_ecs.storage.database import Damaged, Database
from arcade_ecs.storage.library import KEPT, Library, file_name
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

T = TypeVar("T")

GLANCE_S = 0.025
"""How long a screen waits for an answer before it goes on without one."""
PATIENT_S = 1.0
"""The same for a bankroll, or at exit. Whatever is not in time is found in the recordings."""


class Batch(NamedTuple):
    """Notes of one recording, each with the place where it ends."""

    file: str
    header: Header
    notes: Sequence[tuple[int, Note]]
    size: int
    when: float


class Bookkeeper:
    """Jobs run in the order given. Without `threaded` each one runs at once."""

    def __init__(self, database: Database, library: Library, news: News, threaded: bool) -> None:
        self.database, self._library, self._news = database, library, news
        self._threaded = threaded
        self._jobs: deque[tuple[Future[Any], Callable[[], Any]]] = deque()
        self._lock = threading.Lock()
        self._unsaved: deque[Callable[[Connection, dict[str, int]], None]] = deque()
        self._last_write: Future[None] | None = None

    def read(self, query: Callable[[Connection], T]) -> Future[T]:
        """After taking up all that has happened. The future may hold BadInput."""

        def job() -> T:
            self._save()
            return self._run(query)

        return self._submit(job)

    def arrives(self, future: Future[Any], patient: bool = False) -> bool:
        """Wait a moment for a job. Even a patient wait ends once another program is in the way."""
        end = time.monotonic() + (PATIENT_S if patient else 0)
        while not (future.done() or self.database.locked_out):
            if not wait([future], GLANCE_S).done and time.monotonic() > end:
                break
        return future.done()

    def enter(self, header: Header, notes: Sequence[tuple[int, Note]], size: int) -> None:
        """The notes of a game in play, whose recording may not have reached the disk."""
        batch = Batch(file_name(header), header, notes, size, time.time())

        def write(database: Connection, bookmarks: dict[str, int]) -> None:
            _take_up(database, batch, bookmarks)
            stored = kept.values(database, header.game)
            for _, note in notes:  # Only here is a value begun: old files may have been pruned.
                if isinstance(note, KeepNote) and note.name not in stored:
                    kept.put(database, header.game, note.name, note.value)

        self._write(write)

    def move_bookmark(self, header: Header, size: int) -> None:
        """A recording goes on from here, though it may have been longer."""

        def write(database: Connection, bookmarks: dict[str, int]) -> None:
            bookmarks[file_name(header)] = size
            kept.set_bookmark(database, file_name(header), size)

        self._write(write)

    def keep(self, game: str, name: str, value: object) -> None:
        self._write(lambda database, _: kept.put(database, game, name, value))

    def prune(self) -> None:
        def job() -> None:
            if len(self._library.files()) > KEPT and self._save():
                best = self._run(_best_recordings)
                if deleted := self._library.prune(best):
                    self._run(partial(kept.drop_bookmarks, files=deleted), write=True)

        self._submit(job)

    def close(self) -> None:
        if self._last_write:
            self.arrives(self._last_write, patient=True)

    # On the thread

    def _write(self, write: Callable[[Connection, dict[str, int]], None]) -> None:
        def job() -> None:
            if self._unsaved:
                self._save()

        self._unsaved.append(write)
        self._last_write = self._submit(job)

    def _save(self) -> bool:
        """Write all that is waiting in one transaction. After a failure it goes on waiting."""
        writes = list(self._unsaved.copy())

        def save(database: Connection) -> None:
            bookmarks = kept.bookmarks(database)
            for batch in self._unread(bookmarks):
                _take_up(database, batch, bookmarks)
            for write in writes:
                write(database, bookmarks)

        try:
            if writes or self.database.is_old() or any(self._unread(self._run(kept.bookmarks))):
                self._run(save, write=True)
        except BadInput as error:
            self._news.warn("Scores are not saved", error)
            return False
        for _ in writes:
            self._unsaved.popleft()
        return True

    def _unread(self, bookmarks: dict[str, int]) -> Iterator[Batch]:
        """What the recordings hold past their bookmarks, the oldest first."""
        for name, status in reversed(self._library.files().items()):
            if status.st_size > (start := bookmarks.get(name, 0)):
                path = self._library.folder / name
                with suppress(OSError, BadInput), path.open("rb") as file:
                    header = read_header(path)
                    file.seek(start)
                    data = file.read(min(status.st_size, LARGEST_BYTES))
                    if end := data.rfind(b"\n") + 1:
                        notes = list(notes_in(data, start))
                        yield Batch(name, header, notes, start + end, status.st_mtime)

    def _run(self, work: Callable[[Connection], T], write: bool = False) -> T:
        try:
            return self.database.run(work, write)
        except Damaged:
            aside = self.database.set_aside()
        self._news.tell(f"scores.db was damaged. It is now {aside.name}, and was rebuilt")
        self.database.run(self._rebuild, write=True)
        return self.database.run(work, write)

    def _rebuild(self, database: Connection) -> None:
        """Bookmarks that were rescued still hold for kept values, but results may be missing."""
        bookmarks = kept.bookmarks(database)
        for batch in self._unread({}):
            _take_up(database, batch, bookmarks)

    def _submit(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        with self._lock:
            self._jobs.append((future, job))
            idle = len(self._jobs) == 1
        if idle and self._threaded:
            threading.Thread(target=self._work, daemon=True).start()
        elif idle:
            self._work()
        return future

    def _work(self) -> None:
        while True:
            fulfil(*self._jobs[0])
            with self._lock:
                self._jobs.popleft()
                if not self._jobs:
                    return


def _take_up(database: Connection, batch: Batch, bookmarks: dict[str, int]) -> None:
    header, bookmark, rows = batch.header, bookmarks.get(batch.file, 0), []
    for end, note in batch.notes:
        if not isinstance(note, KeepNote):
            if note.number >= header.inherited:
                rows.append(results.Row.of(header, note, batch.when))
        elif end > bookmark and batch.file == file_name(header):  # A copy must not pay again.
            kept.apply(database, header.game, note)
    if rows:
        results.add(database, rows)
    if batch.size > bookmark:
        bookmarks[batch.file] = batch.size
        kept.set_bookmark(database, batch.file, batch.size)


def _best_recordings(database: Connection) -> set[str]:
    levels: Iterable[results.Standing] = results.standings(database)
    return {row.recording for s in levels for row in results.top(database, s.game, s.level)}
