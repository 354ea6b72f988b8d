"""The folder of automatic recordings."""

import contextlib
import os
import time
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from arcade_ecs.engine.events import Result
from arcade_ecs.storage.locks import is_claimed
from arcade_ecs.storage.recording import Header, parse_header, parse_line, parse_result

KEPT = 200
SUFFIX = ".rec"
_LONGEST_HEADER, _TAIL_BYTES = 1 << 17, 1024


class Entry(NamedTuple):
    """What the two ends of a recording say about it."""

    path: Path
    header: Header
    played_at: float
    length_ms: int
    last_result: tuple[int, Result] | None
    ended: bool
    resting: bool
    settled: bool

    def in_use(self) -> bool:
        return is_claimed(self.path)


def new_id() -> str:
    """Sorts by time, and differs between arcades that start together."""
    seconds, nanoseconds = divmod(time.time_ns(), 10**9)
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime(seconds))
    return f"{stamp}-{nanoseconds // 1000:06}{os.urandom(2).hex()}"


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path_for(self, header: Header) -> Path:
        return self.folder / f"{header.id}-{header.game}{SUFFIX}"

    def entries(self) -> Iterator[Entry]:
        """Last played first. A file that cannot be understood is passed over, and left alone."""
        for path in self._files():
            with contextlib.suppress(OSError, ValueError, RecursionError):
                yield read_entry(path)

    def files_of(self, game: str) -> list[Path]:
        """Last begun first."""
        ending = f"-{game}{SUFFIX}"
        return sorted((path for path in self._files() if path.name.endswith(ending)), reverse=True)

    def played(self) -> Iterator[Entry]:
        """Those in which something happened."""
        return (entry for entry in self.entries() if entry.length_ms)

    def unreadable(self) -> list[Path]:
        return sorted(set(self._files()) - {entry.path for entry in self.entries()})

    def _files(self) -> list[Path]:
        found = []
        with contextlib.suppress(OSError):
            for path in self.folder.glob("*" + SUFFIX):
                with contextlib.suppress(OSError):
                    found.append((path.stat().st_mtime, path))
        return [path for _, path in sorted(found, reverse=True)]

    def unfinished(self) -> Iterator[Entry]:
        """The latest unfinished recording of each game, a bot's apart from a person's."""
        seen = set()
        for entry in self.entries():
            if not entry.ended and (key := (entry.header.game, entry.header.autopilot)) not in seen:
                seen.add(key)
                yield entry

    def overfull(self) -> bool:
        return len(self._files()) > KEPT

    def prune(self, best: Collection[str]) -> None:
        """Keep the newest, those with these ids, and each game's latest unfinished one."""
        spared = {*best, *(entry.header.id for entry in self.unfinished())}
        for entry in list(self.entries())[KEPT:]:
            with contextlib.suppress(OSError):
                if entry.header.id not in spared and not entry.in_use():
                    entry.path.unlink()


def read_entry(path: Path) -> Entry:
    with path.open("rb") as file:
        header = parse_header(file.readline(_LONGEST_HEADER).decode("utf-8-sig"))
        file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
        texts = file.read().decode(errors="replace").split("\n")[1:-1]
    lines = [line for text in texts if (line := parse_line(0, text))]
    kinds = [line.kind for line in lines]
    results = [parse_result(line) for line in lines if line.kind == "result"]
    return Entry(
        path,
        header,
        path.stat().st_mtime,
        length_ms=lines[-1].time_ms if lines else 0,
        last_result=results[-1] if results else None,
        ended="end" in kinds,
        resting="rest" in kinds[-2:],
        settled=kinds[-1:] == ["close"],
    )
