"""The folder of automatic recordings."""

import os
import time
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arcade_ecs.storage import snapshots
from arcade_ecs.storage.locks import Locks
from arcade_ecs.storage.recording import Header, ResultNote, notes_in, parse_line, read_header

MOST_RECORDINGS = 200
"""Recordings for each game. A bot's are counted apart from a person's."""
SUFFIX, _SEEN = ".rec", ".seen"
_TAIL_BYTES = 2048


class Entry(NamedTuple):
    """What the two ends of a recording say about it."""

    path: Path
    header: Header
    played_at: float
    length_ms: int
    last_result: ResultNote | None
    ended: bool
    resting: bool
    """Whether it was left with nothing at stake."""
    closed: bool
    """False after a crash, and while it is being played."""


def new_id() -> str:
    """Sorts by time, and differs between arcades that start together."""
    seconds, nanoseconds = divmod(time.time_ns(), 10**9)
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime(seconds))
    return f"{stamp}-{nanoseconds // 1000:06}{os.urandom(2).hex()}"


def file_name(header: Header) -> str:
    return f"{header.id}-{header.game}{SUFFIX}"


class Library:
    def __init__(self, folder: Path, locks: Locks) -> None:
        self.folder, self.locks = folder, locks
        self._read: dict[str, tuple[tuple[int, int], Entry]] = {}

    def path_for(self, header: Header) -> Path:
        return self.folder / file_name(header)

    def files(self) -> dict[str, os.stat_result]:
        """By name, the last played first."""
        found = []
        with suppress(OSError), os.scandir(self.folder) as listing:
            for file in listing:
                with suppress(OSError):
                    if file.name.endswith(SUFFIX):
                        status = os.stat(file.path)  # noqa: PTH116 (Windows lists stale sizes)
                        found.append((status.st_mtime_ns, file.name, status))
        return {name: status for _, name, status in sorted(found, reverse=True)}

    def entries(self, game: str = "") -> Iterator[Entry]:
        """Last played first. A file that cannot be understood is passed over, and left alone."""
        for name, status in self.files().items():
            if name.endswith(game + SUFFIX):
                with suppress(OSError, ValueError):
                    stamp = (status.st_mtime_ns, status.st_size)
                    known = self._read.get(name)
                    if known is None or known[0] != stamp:
                        known = self._read[name] = stamp, read_entry(self.folder / name)
                    if game in ("", known[1].header.game):
                        yield known[1]

    def unreadable(self) -> list[Path]:
        names = self.files().keys() - {entry.path.name for entry in self.entries()}
        return [self.folder / name for name in sorted(names)]

    def find(self, recording_id: str) -> Entry | None:
        return next((entry for entry in self.entries() if entry.header.id == recording_id), None)

    def unfinished(self, game: str = "") -> list[Entry]:
        """Those that nobody is playing: a person's first, and of those any with a stake first."""
        found = [entry for entry in self.entries(game) if not entry.ended]
        if self.locks.any_held():
            found = [
                entry for entry in found if entry.closed or not self.locks.is_claimed(entry.path)
            ]
        return sorted(found, key=lambda entry: (entry.header.autopilot, entry.resting))

    def mark_seen(self, header: Header) -> bool:
        """Note that the player has looked into this game. False if it is not an unfinished one."""
        entry = self.find(header.id)
        if entry is None or entry.ended:
            return False
        with suppress(OSError):
            entry.path.with_suffix(_SEEN).touch()
        return True

    def prune(self, best: Container[str], most: int) -> None:
        """Delete the oldest, but not those with these ids, nor a person's game with a stake."""
        counts: Counter[object] = Counter()
        for entry in self.entries():
            header = entry.header
            at_stake = not (entry.ended or entry.resting or header.autopilot)
            counts[kind := (header.game, header.autopilot)] += 1
            spared = counts[kind] <= most or header.id in best or at_stake
            if not spared and not self.locks.is_claimed(entry.path):
                with suppress(OSError):
                    entry.path.unlink()
                    self._read.pop(entry.path.name, None)
                    discard_companions(entry.path)


def was_seen(path: Path) -> bool:
    return os.path.exists(path.with_suffix(_SEEN))  # noqa: PTH110 (pathlib's may raise)


def discard_companions(path: Path) -> None:
    """Delete the files that matter only while a game can go on."""
    snapshots.discard(path)
    with suppress(OSError):
        path.with_suffix(_SEEN).unlink()


def read_entry(path: Path) -> Entry:
    header = read_header(path)
    with path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
        tail, played_at = file.read(), os.fstat(file.fileno()).st_mtime
    texts = tail.decode(errors="replace").rsplit("\n", 4)[1:-1]
    lines = [line for text in texts if (line := parse_line(0, text))]
    kinds = [line.kind for line in lines]
    notes = notes_in(tail[max(tail.rfind(b" result "), 0) :])
    return Entry(
        path,
        header,
        played_at,
        length_ms=lines[-1].time_ms if lines else 0,
        last_result=next((note for note in notes if isinstance(note, ResultNote)), None),
        ended="end" in kinds,
        resting="rest" in kinds[-2:],
        closed=kinds[-1:] == ["close"],
    )
