"""The folder of automatic recordings, and which of them are the player's own.

A data folder has an id, called its owner, which is the name of a file `ID.owner` in it. There may
be several, if two windows began together. A recording is the player's own if its header names one
of these ids. An older recording names none, and is the player's own if an owner's file lists it.

Beside a recording lie its companions, with its name and other suffixes: a snapshot, a star, and an
empty file for each mark.
"""

import os
import time
from collections import Counter
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from arcade_ecs.storage.folders import Folders, replace_file
from arcade_ecs.storage.locks import Locks
from arcade_ecs.storage.ranking import LASTING_MARKS, Counts, what_counts
from arcade_ecs.storage.recording import Header, Line, Recording, ResultNote, parse_result

SUFFIX = ".rec"
SNAPSHOT = ".snapshot"
STARRED = ".keep"
_TAIL_BYTES = 2048
_ID_TIME = "%Y%m%d-%H%M%S"
_CLOCK_SKEW_S = 60
"""How far a file system's clock may be ahead of this machine's."""


class Entry(NamedTuple):
    """What can be said of a recording without playing it."""

    recording: Recording
    length_ms: int
    last_result: ResultNote | None
    ended: bool
    resting: bool
    """Whether nothing is at stake in the game."""
    closed: bool
    """False after a crash, and while the game is being played."""
    own: bool = True
    """False for somebody else's recording, and for a second copy of the player's own."""

    @classmethod
    def read(cls, path: Path) -> "Entry":
        """Raises BadInput or OSError."""
        recording = Recording(path)
        tail = recording.tail(_TAIL_BYTES)
        kinds = [line.kind for line in tail]
        return cls(
            recording,
            length_ms=tail[-1].time_ms if tail else 0,
            last_result=_last_result(recording, tail),
            ended="end" in kinds,
            resting=kinds[-1:] == ["rest"] or kinds[-2:] == ["rest", "close"],
            closed=kinds[-1:] == ["close"],
        )

    @property
    def path(self) -> Path:
        return self.recording.path

    @property
    def header(self) -> Header:
        return self.recording.header

    @property
    def played_at(self) -> float:
        """When the game was last played, in seconds since 1970, or 0 if that is not known."""
        return _played_at(self.path.name, self.recording.modified_at)

    @property
    def counts(self) -> Counts:
        """By the header and the stored marks alone. Only playing the recording would show help."""
        return what_counts(self.header, marks_of(self.path) if self.own else ["stranger"])

    @property
    def is_starred(self) -> bool:
        """Whether the player keeps the recording for good."""
        return os.path.exists(self.path.with_suffix(STARRED))  # noqa: PTH110 (pathlib's may raise)

    def toggle_star(self) -> None:
        """Raises OSError."""
        star = self.path.with_suffix(STARRED)
        if self.is_starred:
            star.unlink(missing_ok=True)
        else:
            star.touch()


def _last_result(recording: Recording, tail: list[Line]) -> ResultNote | None:
    result_lines = [line for line in tail if line.kind == "result"]
    if result_lines:
        with suppress(ValueError, RecursionError):
            return parse_result(result_lines[-1].data)
    if recording.size - recording.start > _TAIL_BYTES:
        return recording.last_result()  # A winner may have played on.
    return None


def new_id() -> str:
    """A recording's id. Ids sort by time, and differ between arcades that start together."""
    seconds, nanoseconds = divmod(time.time_ns(), 10**9)
    stamp = time.strftime(_ID_TIME, time.gmtime(seconds))
    return f"{stamp}-{nanoseconds // 1000:06}{os.urandom(2).hex()}"


def file_name(header: Header) -> str:
    """The usual name of a recording's file."""
    return f"{header.id}-{header.game}{SUFFIX}"


def _played_at(name: str, modified_at: float) -> float:
    """A file's time that lies ahead is wrong, so then the time in its name counts, or else none."""
    latest = time.time() + _CLOCK_SKEW_S
    if modified_at <= latest:
        return modified_at
    with suppress(ValueError):
        stamp = "-".join(name.split("-")[:2])
        began_at = datetime.strptime(stamp, _ID_TIME).replace(tzinfo=UTC).timestamp()
        if began_at <= latest:
            return began_at
    return 0


class _CachedEntry(Struct, frozen=True):
    modified_ns: int
    size: int
    entry: Entry


class Library:
    """One data folder's recordings. A file is read again only once it has changed."""

    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self.folder = folders.recordings
        self.data_folder = folders.data
        self.locks = Locks(folders.locks)
        self.ids_noted_in_this_run: set[str] = set()
        """The recordings that were given a note since this arcade started.

        If a recording has a result and there is no scores.db, the database is reported as lost.
        These recordings are left out of that check, since their import may still be queued.
        """
        self._owners: dict[str, set[str]] = {}
        """For each of the folder's ids, the ids of the older recordings that its file lists."""
        self._cache: dict[str, _CachedEntry] = {}

    def path_for(self, header: Header) -> Path:
        return self.folder / file_name(header)

    # Whose folder it is

    def owners(self) -> list[str]:
        """The folder's ids. If it has none, one is made."""
        with suppress(OSError):
            for path in self.data_folder.glob("*.owner"):
                if path.stem not in self._owners and path.stem.isascii():
                    self._owners[path.stem] = set(path.read_text("utf-8", "replace").split())
        if not self._owners:
            entries = (self._entry(name, status) for name, status in self.files().items())
            older = {entry.header.id for entry in entries if entry and not entry.header.owner}
            self._add_owner(os.urandom(8).hex(), older)
        return sorted(self._owners)

    def restore_owners(self, lost: set[str], imported_files: Container[str]) -> None:
        """Bring back ids whose files were lost.

        The id that was made meanwhile has adopted every older recording, a stranger's too. It
        keeps only those that had been imported as the player's own.
        """
        headers = [entry.header for entry in self.entries()]
        known = {header.id for header in headers if file_name(header) in imported_files}
        for owner in (*self._owners, *lost):
            self._add_owner(owner, self._owners.get(owner, set()) & known)

    def _add_owner(self, owner: str, older: set[str]) -> None:
        self._owners[owner] = older
        with suppress(OSError, ValueError):
            replace_file(self.folder.with_name(f"{owner}.owner"), "\n".join(older).encode())

    # Listing

    def has_stored_anything(self) -> bool:
        """Whether the folder has a database of scores, its backup or a recording."""
        folders = self._folders
        return folders.database.exists() or folders.backup.exists() or bool(self.files())

    def files(self) -> dict[str, os.stat_result]:
        """The status of each recording's file by its name, the last played first."""
        found: dict[str, os.stat_result] = {}
        with suppress(OSError), os.scandir(self.folder) as listing:
            for file in listing:
                with suppress(OSError):
                    if file.name.endswith(SUFFIX) and file.is_file():
                        # Not the listing's own status, since Windows lists stale sizes.
                        found[file.name] = os.stat(file.path)  # noqa: PTH116

        def recency(name: str) -> tuple[float, int, str]:
            status = found[name]
            return _played_at(name, status.st_mtime), status.st_mtime_ns, name

        return {name: found[name] for name in sorted(found, key=recency, reverse=True)}

    def entries(
        self, game: str = "", wanted: Callable[[str, int], bool] = lambda name, size: True
    ) -> Iterator[Entry]:
        """The recordings, the last played first. An unreadable file is passed over and left alone.

        `wanted` picks files by name and size, before they are read.
        """
        files = self.files()
        owners = self.owners() if files else []
        older = {recording_id for owner in owners for recording_id in self._owners[owner]}
        names_taken = set(files)
        for name, status in files.items():
            if not (name.endswith(game + SUFFIX) and wanted(name, status.st_size)):
                continue
            entry = self._entry(name, status)
            if entry is None or game not in ("", entry.header.game):
                continue
            header = entry.header
            was_played_here = header.owner in owners if header.owner else header.id in older
            usual_name = file_name(header)
            is_second_copy = name != usual_name and usual_name in names_taken
            names_taken.add(usual_name)
            yield entry._replace(own=was_played_here and not is_second_copy)

    def _entry(self, name: str, status: os.stat_result) -> Entry | None:
        cached = self._cache.get(name)
        if cached and cached.modified_ns == status.st_mtime_ns and cached.size == status.st_size:
            return cached.entry
        try:
            entry = Entry.read(self.folder / name)
        except (OSError, ValueError):
            return None
        self._cache[name] = _CachedEntry(status.st_mtime_ns, status.st_size, entry)
        return entry

    def unreadable(self) -> list[Path]:
        """The files that `entries` passes over."""
        names = [name for name, status in self.files().items() if not self._entry(name, status)]
        return sorted(self.folder / name for name in names)

    def find(self, recording_id: str) -> Entry | None:
        """The player's own recording with that id."""
        for entry in self.entries():
            if entry.own and entry.header.id == recording_id:
                return entry
        return None

    def unfinished(self, game: str = "") -> list[Entry]:
        """The saved games that can go on. A bot's come last, and those in mid-round first."""
        found = [entry for entry in self.entries(game) if self._can_go_on(entry)]
        return sorted(found, key=lambda entry: (entry.header.autopilot, entry.resting))

    def _can_go_on(self, entry: Entry) -> bool:
        """Not a game that a file's bot played, since no recording may run a file."""
        if not entry.own or entry.ended or entry.header.bot:
            return False
        return entry.closed or not self.locks.is_claimed(entry.path)

    def oldest(self, most: int) -> Iterator[Entry]:
        """The player's recordings but for each game's last `most`, and its bot's last `most`."""
        counts: Counter[tuple[str, bool]] = Counter()
        for entry in self.entries():
            if entry.own:
                kind = entry.header.game, entry.header.autopilot
                counts[kind] += 1
                if counts[kind] > most and not self.locks.is_claimed(entry.path):
                    yield entry

    # Changing

    def mark_seen(self, header: Header) -> None:
        """Note that the player has looked into this game, if it is an unfinished one of theirs."""
        entry = self.find(header.id)
        if entry and not entry.ended:
            keep_marks(entry.path, ["seen"])

    def delete(self, entry: Entry) -> None:
        """Raises OSError if the recording stays."""
        entry.path.unlink(missing_ok=True)
        with suppress(OSError):
            entry.path.with_suffix(STARRED).unlink(missing_ok=True)
        self._cache.pop(entry.path.name, None)
        discard_companions(entry.path)


def marks_of(path: Path) -> tuple[str, ...]:
    """What has happened to an unfinished game, and is not in its recording."""
    exists = os.path.exists  # pathlib's may raise.
    return tuple(mark for mark in LASTING_MARKS if exists(path.with_suffix(f".{mark}")))


def keep_marks(path: Path, marks: Container[str]) -> None:
    """Store those of the marks that outlast a session."""
    for mark in LASTING_MARKS:
        if mark in marks:
            with suppress(OSError):
                path.with_suffix(f".{mark}").touch()


def discard_companions(path: Path) -> None:
    """Delete the files that matter only while a game can go on."""
    for suffix in (SNAPSHOT, *(f".{mark}" for mark in LASTING_MARKS)):
        with suppress(OSError):
            path.with_suffix(suffix).unlink()
