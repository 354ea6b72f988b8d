"""The folder of automatic recordings, and which of them are the player's own.

A data folder has an id, which is the name of a file in it, and each recording names the id of the
folder that it was played in. Two windows that begin together may each make one, and both hold.
Older recordings name none, so the file lists those that were there when it was made.
"""

import os
import time
from collections import Counter
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from arcade_ecs.storage.folders import Folders, replace_file
from arcade_ecs.storage.locks import Locks
from arcade_ecs.storage.ranking import Counts, what_counts
from arcade_ecs.storage.recording import Header, Recording, ResultNote, parse_result

SUFFIX, SEEN, SNAPSHOT, STARRED = ".rec", ".seen", ".snapshot", ".keep"
_MARKS = ("seen", "paused")
"""Those that outlast a session, each as an empty file beside the recording."""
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
    """Whether nothing is at stake in it."""
    closed: bool
    """False after a crash, and while it is being played."""
    own: bool = True
    """False for somebody else's, and for a second copy of the player's own."""

    @classmethod
    def read(cls, path: Path) -> "Entry":
        lines = (recording := Recording(path)).tail(_TAIL_BYTES)
        kinds, last_result = [line.kind for line in lines], None
        for line in [line for line in lines if line.kind == "result"][-1:]:
            with suppress(ValueError, RecursionError):
                last_result = parse_result(line.data)
        if last_result is None and recording.size - recording.start > _TAIL_BYTES:
            last_result = recording.last_result()  # A winner may have played on.
        length_ms = lines[-1].time_ms if lines else 0
        resting = kinds[-1:] == ["rest"] or kinds[-2:] == ["rest", "close"]
        return cls(
            recording, length_ms, last_result, "end" in kinds, resting, kinds[-1:] == ["close"]
        )

    @property
    def path(self) -> Path:
        return self.recording.path

    @property
    def header(self) -> Header:
        return self.recording.header

    @property
    def played_at(self) -> float:
        """When it was last played, in seconds since 1970, or 0 if that is not known."""
        return _played_at(self.path.name, self.recording.played_at)

    @property
    def is_starred(self) -> bool:
        """Whether the player keeps it for good."""
        return os.path.exists(self.path.with_suffix(STARRED))  # noqa: PTH110 (pathlib's may raise)

    def star(self, wanted: bool) -> None:
        """Raises OSError."""
        mark = self.path.with_suffix(STARRED)
        mark.touch() if wanted else mark.unlink(missing_ok=True)

    @property
    def counts(self) -> Counts:
        return what_counts(self.header, marks_of(self.path) if self.own else ["stranger"])


def new_id() -> str:
    """Sorts by time, and differs between arcades that start together."""
    seconds, nanoseconds = divmod(time.time_ns(), 10**9)
    stamp = time.strftime(_ID_TIME, time.gmtime(seconds))
    return f"{stamp}-{nanoseconds // 1000:06}{os.urandom(2).hex()}"


def _played_at(name: str, modified_at: float) -> float:
    """A file's time that lies ahead is wrong, so the time in its id counts, or else none."""
    latest = time.time() + _CLOCK_SKEW_S
    if modified_at <= latest:
        return modified_at
    with suppress(ValueError):
        stamp = "-".join(name.split("-")[:2])
        began_at = datetime.strptime(stamp, _ID_TIME).replace(tzinfo=UTC).timestamp()
        if began_at <= latest:
            return began_at
    return 0


def file_name(header: Header) -> str:
    return f"{header.id}-{header.game}{SUFFIX}"


class Library:
    def __init__(self, folders: Folders) -> None:
        self.folder, self.locks = folders.recordings, Locks(folders.locks)
        self.data_folder = folders.data
        self._owners: dict[str, set[str]] = {}
        self._read: dict[str, tuple[tuple[int, int], Entry]] = {}

    def path_for(self, header: Header) -> Path:
        return self.folder / file_name(header)

    def owners(self) -> list[str]:
        with suppress(OSError):
            for path in self.data_folder.glob("*.owner"):
                if path.stem not in self._owners and path.stem.isascii():
                    self._owners[path.stem] = set(path.read_text("utf-8", "replace").split())
        if not self._owners:
            entries = filter(None, (self._entry(*file) for file in self.files().items()))
            self._add_owner(
                os.urandom(8).hex(), {e.header.id for e in entries if not e.header.owner}
            )
        return sorted(self._owners)

    def restore_owners(self, lost: set[str], files: Container[str]) -> None:
        """The id that was made in their place keeps only the older recordings in these files."""
        known = {entry.header.id for entry in self.entries() if file_name(entry.header) in files}
        for owner in (*self._owners, *lost):
            self._add_owner(owner, self._owners.get(owner, set()) & known)

    def _add_owner(self, owner: str, older: set[str]) -> None:
        self._owners[owner] = older
        with suppress(OSError, ValueError):
            replace_file(self.folder.with_name(f"{owner}.owner"), "\n".join(older).encode())

    def files(self) -> dict[str, os.stat_result]:
        """By name, the last played first."""
        found = []
        with suppress(OSError), os.scandir(self.folder) as listing:
            for file in listing:
                with suppress(OSError):
                    if file.name.endswith(SUFFIX) and file.is_file():
                        status = os.stat(file.path)  # noqa: PTH116 (Windows lists stale sizes)
                        played_at = _played_at(file.name, status.st_mtime)
                        found.append((played_at, status.st_mtime_ns, file.name, status))
        return {name: status for _, _, name, status in sorted(found, reverse=True)}

    def entries(
        self, game: str = "", wanted: Callable[[str, int], bool] = lambda name, size: True
    ) -> Iterator[Entry]:
        """Last played first. A file that cannot be understood is passed over, and left alone."""
        files = self.files()
        taken, owners = set(files), self.owners() if files else []
        older = set().union(*(self._owners[owner] for owner in owners))
        for name, status in files.items():
            entry = name.endswith(game + SUFFIX) and wanted(name, status.st_size)
            if entry and (found := self._entry(name, status)) and game in ("", found.header.game):
                header, usual = found.header, file_name(found.header)
                own = header.owner in owners if header.owner else header.id in older
                yield found._replace(own=own and (name == usual or usual not in taken))
                taken.add(usual)

    def _entry(self, name: str, status: os.stat_result) -> Entry | None:
        stamp, known = (status.st_mtime_ns, status.st_size), self._read.get(name)
        if known is None or known[0] != stamp:
            try:
                known = self._read[name] = stamp, Entry.read(self.folder / name)
            except (OSError, ValueError):
                return None
        return known[1]

    def unreadable(self) -> list[Path]:
        return sorted(self.folder / n for n, s in self.files().items() if not self._entry(n, s))

    def find(self, recording_id: str) -> Entry | None:
        return next((e for e in self.entries() if e.own and e.header.id == recording_id), None)

    def unfinished(self, game: str = "") -> list[Entry]:
        """The player's own that are free: a person's first, and of those any with a stake.

        A game that a file's bot played is not among them, since no recording may run a file.
        """
        found = [e for e in self.entries(game) if e.own and not (e.ended or e.header.bot)]
        found = [entry for entry in found if entry.closed or not self.locks.is_claimed(entry.path)]
        return sorted(found, key=lambda entry: (entry.header.autopilot, entry.resting))

    def mark_seen(self, header: Header) -> None:
        """Note that the player has looked into this game, if it is an unfinished one of theirs."""
        entry = self.find(header.id)
        if entry and not entry.ended:
            keep_marks(entry.path, ["seen"])

    def oldest(self, most: int) -> Iterator[Entry]:
        """The player's own, past the last so many of each game. A bot's are counted apart."""
        counts: Counter[object] = Counter()
        for entry in self.entries():
            counts[kind := (entry.header.game, entry.header.autopilot)] += entry.own
            if entry.own and counts[kind] > most and not self.locks.is_claimed(entry.path):
                yield entry

    def delete(self, entry: Entry) -> None:
        with suppress(OSError):
            entry.path.unlink()
            entry.star(False)
        self._read.pop(entry.path.name, None)
        discard_companions(entry.path)


def marks_of(path: Path) -> tuple[str, ...]:
    """What has happened to an unfinished game, and is not in its recording."""
    exists = os.path.exists  # pathlib's may raise.
    return tuple(mark for mark in _MARKS if exists(path.with_suffix(f".{mark}")))


def keep_marks(path: Path, marks: Container[str]) -> None:
    for mark in (mark for mark in _MARKS if mark in marks):
        with suppress(OSError):
            path.with_suffix(f".{mark}").touch()


def discard_companions(path: Path) -> None:
    """Delete the files that matter only while a game can go on."""
    for suffix in (SNAPSHOT, *(f".{mark}" for mark in _MARKS)):
        with suppress(OSError):
            path.with_suffix(suffix).unlink()
