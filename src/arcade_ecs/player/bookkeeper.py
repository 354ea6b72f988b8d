"""Keeps the database in step with the recordings, on a thread so that no key waits for it.

Every result and every kept value is a note in a recording first, so one that a crash or a lock
leaves behind is found later.
"""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.scheduler import fulfil
from arcade_ecs.player.news import News
from arcade_ecs.storage import kept, ledger, results
from arcade_ecs.storage.database import Damaged, Database
from arcade_ecs.storage.library import MOST_RECORDINGS, Library, file_name
from arcade_ecs.storage.recording import Header, Note

if TYPE_CHECKING:
    from sqlite3 import Connection

T = TypeVar("T")

SHORT_WAIT_S = 0.025
"""How long a screen waits for an answer before it goes on without one."""
PATIENT_S = 1.0
"""The same for a kept value, or at exit. Whatever is not in time is found in the recordings."""


class Bookkeeper:
    """Jobs run in the order given. Without `threaded` each one runs at once."""

    def __init__(self, database: Database, library: Library, news: News, threaded: bool) -> None:
        self.database, self._library, self._news = database, library, news
        self._threaded = threaded
        self._jobs: deque[tuple[Future[Any], Callable[[], Any]]] = deque()
        self._lock = threading.Lock()
        self._unsaved: deque[Callable[[Connection], None]] = deque()
        self._last_write: Future[None] | None = None

    def read(self, query: Callable[[Connection], T]) -> Future[T]:
        """After taking up all that has happened. The future may hold BadInput."""

        def job() -> T:
            self._save()
            return self._run(query)

        return self.submit(job)

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Do it on the thread, after the jobs before it."""
        future: Future[T] = Future()
        with self._lock:
            self._jobs.append((future, job))
            idle = len(self._jobs) == 1
        if idle and self._threaded:
            threading.Thread(target=self._work, daemon=True).start()
        elif idle:
            self._work()
        return future

    def wait_for(self, future: Future[Any], patient: bool = False) -> bool:
        """Wait a moment for a job. Even a patient wait ends once another program is in the way."""
        end = time.monotonic() + (PATIENT_S if patient else 0)
        while not (future.done() or self.database.locked_out):
            if not wait([future], SHORT_WAIT_S).done and time.monotonic() > end:
                break
        return future.done()

    def enter(self, header: Header, notes: Sequence[Note]) -> None:
        """The notes of a game in play, whose recording may not have reached the disk."""
        when = time.time()
        self._write(lambda db: ledger.take_up(db, header, notes, when, kept.names(db)))

    def read_again(self, header: Header) -> None:
        """Its recording has been written afresh."""
        self._write(partial(kept.set_bookmark, file=file_name(header), size=0))

    def keep(self, game: str, name: str, value: object, replace: bool = True) -> None:
        self._write(partial(kept.put, game=game, name=name, value=value, replace=replace))

    def warm_up(self) -> None:
        """Do now, off the loop, what the first move and the first menu would wait for."""

        def job() -> None:
            import_module("filelock")
            list(self._library.entries())

        self.submit(job)

    def prune(self) -> None:
        self.submit(partial(self.prune_now, MOST_RECORDINGS))

    @property
    def migrating(self) -> bool:
        return bool(self._jobs) and not self.database.locked_out and self.database.is_old()

    def close(self) -> None:
        """A migration is waited for, since one that is cut short must begin again."""
        while self.migrating:
            time.sleep(SHORT_WAIT_S)
        if self._last_write:
            self.wait_for(self._last_write, patient=True)

    # On the thread

    def prune_now(self, most: int) -> None:
        if len(self._library.files()) > most and self._save():
            self._library.prune(self._run(_best_recordings), most)

    def _write(self, write: Callable[[Connection], None]) -> None:
        def job() -> None:
            if self._unsaved:
                self._save()

        self._unsaved.append(write)
        self._last_write = self.submit(job)

    def _save(self) -> bool:
        """Write all that is waiting in one transaction. After a failure it goes on waiting."""
        writes = list(self._unsaved.copy())

        def save(database: Connection) -> None:
            ledger.catch_up(database, self._library)
            for write in writes:
                write(database)

        try:
            if writes or self.database.is_old() or self._is_behind():
                self._run(save, write=True)
        except BadInput as error:
            self._news.warn("Scores are not saved", error)
            return False
        for _ in writes:
            self._unsaved.popleft()
        return True

    def _is_behind(self) -> bool:
        return any(ledger.unread(self._library, self._run(kept.bookmarks)))

    def _run(self, work: Callable[[Connection], T], write: bool = False) -> T:
        try:
            return self.database.run(work, write)
        except Damaged:
            aside = self.database.set_aside()
        self._news.tell(f"scores.db was damaged. It is now {aside.name}, and was rebuilt")
        self.database.run(self._rebuild, write=True)
        return self.database.run(work, write)

    def _rebuild(self, database: Connection) -> None:
        ledger.recover_results(database, self._library)
        ledger.catch_up(database, self._library)

    def _work(self) -> None:
        while True:
            fulfil(*self._jobs[0])
            with self._lock:
                self._jobs.popleft()
                if not self._jobs:
                    return


def _best_recordings(database: Connection) -> set[str]:
    levels: Iterable[results.Standing] = results.standings(database)
    return {row.recording for s in levels for row in results.top(database, s.game, s.level)}
