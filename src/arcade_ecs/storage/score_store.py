"""A player's scores and kept values. The recordings are the journal, and scores.db is their index.

Every method may wait for the disk, so the event loop calls them through a `Worker`. Those that
read raise BadInput if there is no answer.
"""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from sqlite3 import Connection
from typing import Protocol, TypeVar

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.storage import database, importing, repair, results, score_pages
from arcade_ecs.storage.database import Damaged, Locked, Unavailable
from arcade_ecs.storage.folders import Folders
from arcade_ecs.storage.library import Entry, Library, file_name
from arcade_ecs.storage.recording import Header, Note
from arcade_ecs.storage.score_pages import Placing

T = TypeVar("T")

MOST_RECORDINGS = 200
LARGE_BYTES, DAY_S = 4 << 20, 24 * 3600
PATIENCE_S, RETRY_S = 1.0, 0.02
"""How long to wait for another program's lock, and how long once that has been in vain."""


class Notifier(Protocol):
    """Whatever tells the player of a repair, or of a failure to save."""

    def tell(self, message: str) -> None: ...

    def fail(self, heading: str, reason: object) -> None: ...


class ScoreStore:
    def __init__(
        self,
        folders: Folders,
        library: Library,
        news: Notifier,
        level_for_medals: score_pages.LevelForMedals,
    ) -> None:
        self._level_for_medals = level_for_medals
        self._folders, self._library, self._news = folders, library, news
        self._lock = threading.RLock()
        self._wait_s = PATIENCE_S
        self._unsaved: list[Callable[[Connection], None]] = []
        self.needed_by_lists: Callable[[], set[str]] = set
        """A server sets this, to give the ids of the recordings that must not be deleted."""

    def kept(self) -> results.KeptValues:
        return self._read(results.kept_values)

    def rows(self, game: str = "") -> list[results.Row]:
        clauses = "WHERE ? IN ('', game) ORDER BY finished_at, rowid"
        return self._read(lambda db: list(results.select(db, clauses, game)))

    def select(self, clauses: str) -> list[results.Row]:
        """The results that these SQL clauses pick. No text of a user's may stand in them."""
        return self._read(lambda db: list(results.select(db, clauses)))

    def count_results(self, recording_id: str) -> int:
        return self._read(partial(results.next_round, recording=recording_id))

    def ask(self, query: Callable[[Connection], T]) -> T:
        """For several questions whose answers must be of one moment."""
        return self._read(query)

    def pages(
        self, kinds: score_pages.Kinds, game: str = "", hurry: bool = False
    ) -> list[score_pages.Page]:
        return self._read(partial(score_pages.read, kinds=kinds, game=game, hurry=hurry))

    def placing(self, header: Header, number: int, game: Game, is_over: bool) -> Placing:
        """The best at a game's level, and where its result of that number stands."""
        return self._read(
            lambda db: score_pages.placing(
                db, header, number, game, is_over, self._level_for_medals
            )
        )

    def medals(self, games: Mapping[str, Game]) -> dict[str, list[score_pages.Award]]:
        return self._read(
            lambda db: {
                n: score_pages.awards(db, n, g, self._level_for_medals) for n, g in games.items()
            }
        )

    def add(self, header: Header, notes: Sequence[Note]) -> None:
        """For notes that may not be in any recording of the library."""
        self._write(partial(importing.import_notes, notes=[(header, note) for note in notes]))

    def keep(self, game: str, name: str, value: object, replace: bool = True) -> None:
        self._write(partial(results.keep, game=game, name=name, value=value, replace=replace))

    def strike(self, game: str = "") -> int:
        """Take the results so far off a server's lists. Gives how many. May raise OSError too."""
        with self._lock:
            rows = [row for row in self.rows(game) if row.is_for_lists]
            if rows:
                last = {row.recording: row.round for row in sorted(rows, key=lambda r: r.round)}
                importing.add_disqualified(self._library, last)
                self._write(partial(importing.apply_disqualified, library=self._library))
            return len(rows)

    def prune(self, is_spared: Callable[[Entry], bool], most: int | None = None) -> None:
        """Delete old recordings, but not the best, nor any that a server's list needs."""
        most = MOST_RECORDINGS if most is None else most
        if len(self._library.files()) <= most:
            return
        with self._lock, suppress(BadInput):
            tops = (page.top for page in self.pages({}))
            best = {row.recording for top in tops for row in top} | self.needed_by_lists()
            old = [e for e in self._library.oldest(most) if e.header.id not in best]
            self._delete([entry for entry in old if not is_spared(entry)])

    def delete(self, entries: Sequence[Entry]) -> None:
        """Raises BadInput."""
        if not self.needed_by_lists().isdisjoint(entry.header.id for entry in entries):
            raise BadInput("This server's lists need that replay, so it stays")
        self._delete(entries)

    def _delete(self, entries: Sequence[Entry]) -> None:
        """Delete recordings, once the backup has their results."""
        with self._lock:
            if entries and not self.catch_up():
                raise BadInput("The scores cannot be saved, so no recording is deleted")
            if not self._are_backed_up([entry for entry in entries if entry.own]):
                self._repairing(self._back_up)
            for entry in entries:
                self._library.delete(entry)
                if entry.own:
                    gone = partial(importing.set_bookmark, file=file_name(entry.header), size=None)
                    self._unsaved.append(gone)
            self.catch_up()

    def back_up(self) -> None:
        """After each game. A large database waits for a day, since the recordings cover that."""
        with self._lock, suppress(OSError, BadInput):
            if self.catch_up():
                new, old = self._folders.database.stat(), self._folders.backup.stat()
                is_due = new.st_mtime - old.st_mtime > (DAY_S if new.st_size > LARGE_BYTES else -1)
                if is_due or old.st_mtime > time.time():  # A time that lies ahead says nothing.
                    self._repairing(self._back_up)

    def catch_up(self) -> bool:
        """Import all that is new. After a failure, it is all tried again at the next call."""
        with self._lock:
            try:
                self._repairing(self._update)
            except Locked:
                self._wait_s = RETRY_S
                return False
            except BadInput as error:
                self._news.fail("Scores are not saved", error)
                return False
            self._wait_s = PATIENCE_S
            return True

    def _write(self, write: Callable[[Connection], None]) -> None:
        with self._lock:
            self._unsaved.append(write)
            self.catch_up()

    def _read(self, query: Callable[[Connection], T]) -> T:
        """Where scores.db cannot be written or is locked, a temporary copy gives the answer."""

        def ask() -> T:
            with database.connect(path, self._wait_s) as db:
                db.execute("BEGIN")
                answer = query(db)
                db.commit()
                return answer

        path = self._folders.database
        with self._lock, ExitStack() as stack:
            with suppress(Unavailable):
                if self.catch_up() and path.exists():
                    return self._repairing(ask)
            try:
                if not path.exists():
                    raise Unavailable
                database.copy(path, copy := stack.enter_context(database.connect(None)), RETRY_S)
            except (Unavailable, Damaged):
                copy = stack.enter_context(repair.from_backup(self._folders))
            self._import(copy)
            return query(copy)

    def _update(self) -> None:
        path, library = self._folders.database, self._library
        has_backup = self._folders.backup.exists()
        if not (path.exists() or has_backup or self._unsaved or library.files()):
            return
        library.owners()  # This also makes the folder.
        with database.connect(path, self._wait_s) as db:
            version = database.version_of(db)
            if not version and (has_backup or any(map(_was_stored, library.entries()))):
                raise Damaged
            is_current = version == database.VERSION and results.are_counted(db)
            if is_current and not (self._unsaved or importing.is_behind(db, library)):
                needs_backup = False
            else:
                needs_backup = self._import(db)
                self._unsaved.clear()
        if needs_backup or not has_backup:
            self._back_up()

    def _import(self, db: Connection) -> bool:
        """True if the database now holds results that neither the recordings nor a backup may."""
        db.execute("BEGIN IMMEDIATE")
        was_old = 0 < database.migrate(db) < database.VERSION
        if not results.are_counted(db):
            results.count_again(db)
        was_cut = importing.catch_up(db, self._library)
        if was_old:  # It took a bot's results, and those with help, for the player's own.
            importing.import_results(db, self._library)
        for write in self._unsaved:
            write(db)
        if self._unsaved:  # A note that has come again must not undo a strike.
            importing.apply_disqualified(db, self._library)
        db.execute("COMMIT")
        return was_old or was_cut

    def _back_up(self) -> None:
        database.back_up(self._folders.database, self._folders.backup, self._wait_s)

    def _are_backed_up(self, entries: Sequence[Entry]) -> bool:
        if not entries:
            return True
        with suppress(BadInput), database.connect(self._folders.backup) as backup:
            sizes = importing.bookmarks(backup)
            return all(sizes.get(file_name(e.header)) == e.recording.size for e in entries)
        return False

    def _repairing(self, work: Callable[[], T]) -> T:
        try:
            return work()
        except Damaged:
            if not (claim := self._library.locks.claim(self._folders.database)):
                raise Locked("scores.db is being repaired in another window") from None
        try:
            self._news.tell(repair.rebuild(self._folders, self._library))
        finally:
            claim.release()
        self._back_up()
        return work()


def _was_stored(entry: Entry) -> bool:
    """Whether a database must have had its result."""
    return bool(entry.own and entry.closed and entry.last_result)
