"""A player's scores and kept values, which are imported from the recordings into scores.db.

Every method may wait for the disk, so the event loop calls them through a worker. Each reading
first imports what is new, and raises BadInput if there is no answer.
"""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from sqlite3 import Connection
from typing import Any, Protocol, TypeVar

from arcade_ecs.contract.game import Game
from arcade_ecs.contract.results import Statistics
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.storage import database, importing, repair, results, score_pages
from arcade_ecs.storage.database import Damaged, Locked, Unavailable
from arcade_ecs.storage.folders import Folders, cause
from arcade_ecs.storage.library import Entry, Library, file_name
from arcade_ecs.storage.recording import Header, Note
from arcade_ecs.storage.results import KeptValues, Row
from arcade_ecs.storage.score_pages import Award, Kinds, LevelForMedals, Page, Placing

T = TypeVar("T")

MOST_RECORDINGS = 200
LARGE_BYTES = 4 << 20
"""A database of more than this size is backed up once a day, and not after each game."""
DAY_S = 24 * 3600
PATIENCE_S = 1.0
"""How long to wait for another program's lock."""
RETRY_S = 0.02
"""The shorter wait that holds from a timeout until the next import that works."""


class Notifier(Protocol):
    """Whatever tells the player of a repair, or of a failure to save."""

    def tell(self, message: str) -> None: ...

    def fail(self, heading: str, reason: object) -> None: ...


class ScoreStore:
    """Holds no connection open. A write that fails is kept, and tried again at the next use."""

    def __init__(
        self,
        folders: Folders,
        library: Library,
        notices: Notifier,
        level_for_medals: LevelForMedals,
    ) -> None:
        self._folders = folders
        self._library = library
        self._notices = notices
        self._level_for_medals = level_for_medals
        self._lock = threading.RLock()
        self._wait_s = PATIENCE_S
        self._unsaved: list[Callable[[Connection], None]] = []
        self.needed_by_lists: Callable[[], set[str]] = lambda: set()
        """A server sets this, to give the ids of the recordings that must not be deleted."""

    # Reading

    def is_empty(self) -> bool:
        """Whether there is nothing to read, as for a new player. This opens no database."""
        return not (self._unsaved or self._library.has_stored_anything())

    def kept(self) -> KeptValues:
        return self.ask(results.kept_values)

    def summary(self, game: str, kind: type[Statistics]) -> dict[str, Any]:
        return self.ask(partial(score_pages.summary_of, kind=kind, game=game))

    def rows(self, game: str = "") -> list[Row]:
        """All results, or those of one game, the oldest first."""
        return self.select("WHERE ? IN ('', game) ORDER BY finished_at, rowid", game)

    def select(self, clauses: str, *values: object) -> list[Row]:
        """The results that these SQL clauses pick. A user's text belongs among the `values`."""
        return self.ask(lambda connection: list(results.select(connection, clauses, *values)))

    def count_results(self, recording_id: str) -> int:
        return self.ask(partial(results.next_round, recording=recording_id))

    def pages(self, kinds: Kinds, game: str = "", *, hurry: bool = False) -> list[Page]:
        return self.ask(partial(score_pages.read, kinds=kinds, game=game, hurry=hurry))

    def placing(self, header: Header, number: int, game: Game, *, is_over: bool) -> Placing:
        """The best results at a game's level, and where its result of that number stands."""

        def read(connection: Connection) -> Placing:
            return score_pages.placing(
                connection, header, number, game, self._level_for_medals, is_over=is_over
            )

        return self.ask(read)

    def medals(self, games: Mapping[str, Game]) -> dict[str, list[Award]]:
        def read(connection: Connection) -> dict[str, list[Award]]:
            return {
                name: score_pages.awards(connection, name, game, self._level_for_medals)
                for name, game in games.items()
            }

        return self.ask(read)

    def ask(self, query: Callable[[Connection], T]) -> T:
        """Run a query in one transaction, so that all its answers are of one moment."""
        with self._lock:
            with suppress(Unavailable):
                if self.import_new() and self._folders.database.exists():
                    return self._repairing(partial(self._ask_the_file, query))
            return self._ask_a_copy(query)

    def _ask_the_file(self, query: Callable[[Connection], T]) -> T:
        with database.connect(self._folders.database, self._wait_s) as connection:
            connection.execute("BEGIN")
            answer = query(connection)
            connection.commit()
            return answer

    def _ask_a_copy(self, query: Callable[[Connection], T]) -> T:
        """Where scores.db is missing, locked or read-only, a temporary copy gives the answer."""
        path = self._folders.database
        with ExitStack() as stack:
            try:
                if not path.exists():
                    raise Unavailable
                copy = stack.enter_context(database.connect(None))
                database.copy(path, copy, RETRY_S)
            except (Unavailable, Damaged):
                copy = stack.enter_context(repair.from_backup(self._folders))
            self._import(copy)
            return query(copy)

    # Writing

    def import_new(self) -> bool:
        """Import what is new in the recordings, and make the changes that wait in `_unsaved`.

        Gives whether that worked.
        """
        with self._lock:
            try:
                self._repairing(self._update)
            except Locked:
                self._wait_s = RETRY_S
                return False
            except BadInput as error:
                self._notices.fail("Scores are not saved", error)
                return False
            self._wait_s = PATIENCE_S
            return True

    def add(self, header: Header, notes: Sequence[Note]) -> None:
        """Store notes that may not be in any recording of the library."""
        self.write(partial(importing.import_notes, notes=[(header, note) for note in notes]))

    def keep(self, game: str, name: str, value: object, *, replace: bool = True) -> None:
        self.write(partial(results.keep, game=game, name=name, value=value, replace=replace))

    def write(self, change: Callable[[Connection], None]) -> None:
        """Make a change now if the database allows, and otherwise as soon as it does."""
        with self._lock:
            self._unsaved.append(change)
            self.import_new()

    def _update(self) -> None:
        """Bring scores.db up to date, if it is behind. A new player gets no file yet."""
        path = self._folders.database
        if self.is_empty():
            return
        has_backup = self._folders.backup.exists()
        self._library.owners()  # This also makes the folder.
        needs_backup = not has_backup
        with database.connect(path, self._wait_s) as connection:
            version = database.version_of(connection)
            is_blank = version == 0
            if is_blank and (has_backup or _shows_an_earlier_database(self._library)):
                raise Damaged  # `_repairing` catches this, and rebuilds the database.
            is_current = version == database.VERSION and results.are_standings_sound(connection)
            if not is_current or self._unsaved or importing.is_behind(connection, self._library):
                is_backup_due = self._import(connection)
                needs_backup |= is_backup_due
                self._unsaved.clear()
        if needs_backup:
            self._back_up()

    def _import(self, connection: Connection) -> bool:
        """Migrate, import and make the unsaved changes, in one transaction.

        Returns whether a backup is due now: the database was migrated, or a recording has shrunk.
        """
        connection.execute("BEGIN IMMEDIATE")
        old_version = database.migrate(connection)
        was_old = 0 < old_version < database.VERSION
        if not results.are_standings_sound(connection):
            results.count_again(connection)
        imported = importing.import_unread(connection, self._library)
        # An older database counted bots' results, and those with help, as the player's own.
        if was_old:
            importing.import_results_again(connection, self._library)
        for change in self._unsaved:
            change(connection)
        if self._unsaved:
            importing.apply_disqualified(connection, self._library)
        connection.execute("COMMIT")
        return was_old or imported.has_cut_file

    def _repairing(self, work: Callable[[], T]) -> T:
        """Do the work. If the database proves damaged, rebuild it and do the work again."""
        with suppress(Damaged):
            return work()
        claim = self._library.locks.claim(self._folders.database)
        if claim is None:
            raise Locked("scores.db is being repaired in another window")
        try:
            self._notices.tell(repair.rebuild(self._folders, self._library))
        finally:
            claim.release()
        self._back_up()
        return work()

    # The backup

    def back_up(self) -> None:
        """Call this after each game.

        A large database is backed up once a day. Newer results can be imported again from their
        recordings.
        """
        with self._lock, suppress(OSError, BadInput):
            if self.import_new() and self._is_backup_due():
                self._repairing(self._back_up)

    def _is_backup_due(self) -> bool:
        current = self._folders.database.stat()
        backed_up_at = self._folders.backup.stat().st_mtime
        if backed_up_at > time.time():  # A time that lies ahead says nothing.
            return True
        if current.st_size > LARGE_BYTES:
            return current.st_mtime > backed_up_at + DAY_S
        # A file system's clock is coarse, so only a backup that is a second newer is surely whole.
        return backed_up_at < current.st_mtime + 1

    def _back_up(self) -> None:
        database.back_up(self._folders.database, self._folders.backup, self._wait_s)

    def _are_backed_up(self, entries: Sequence[Entry]) -> bool:
        if not entries:
            return True
        with suppress(BadInput), database.connect(self._folders.backup) as backup:
            imported = importing.bookmarks(backup)
            return all(
                imported.get(file_name(entry.header)) == entry.recording.size for entry in entries
            )
        return False

    # Deleting recordings

    def prune(self, is_spared: Callable[[Entry], bool], most: int | None = None) -> None:
        """Delete old recordings, but not the best, nor any that a server's list needs."""
        if most is None:
            most = MOST_RECORDINGS
        if len(self._library.files()) <= most:
            return
        with self._lock, suppress(BadInput):
            best = {row.recording for page in self.pages({}) for row in page.top}
            needed = best | self.needed_by_lists()
            old = [entry for entry in self._library.oldest(most) if entry.header.id not in needed]
            self.delete([entry for entry in old if not is_spared(entry)])

    def delete(self, entries: Sequence[Entry]) -> None:
        """A recording goes only once both the database and its backup have its results."""
        with self._lock:
            if entries and not self.import_new():
                raise BadInput("The scores cannot be saved, so no recording is deleted")
            if not self._are_backed_up([entry for entry in entries if entry.own]):
                self._repairing(self._back_up)
            for entry in entries:
                try:
                    self._library.delete(entry)
                except OSError as error:
                    raise BadInput(f"Cannot delete the recording: {cause(error)}") from None
                if entry.own:
                    file = file_name(entry.header)
                    self._unsaved.append(partial(importing.remove_bookmark, file=file))
            self.import_new()


def _shows_an_earlier_database(library: Library) -> bool:
    """Whether another run of the arcade has closed a game with a result, and so made scores.db.

    This run's games show nothing, since one can be closed before its result is imported.
    """
    return any(
        entry.own and entry.closed and entry.last_result
        for entry in library.entries()
        if entry.header.id not in library.ids_noted_in_this_run
    )
