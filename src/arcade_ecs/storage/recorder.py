"""Writes a recording as a game is played, so that a crash at any moment leaves a usable file."""

import sys
from collections.abc import Callable
from io import FileIO
from pathlib import Path

from msgspec.json import encode

from arcade_ecs.engine.events import Action
from arcade_ecs.engine.world import World
from arcade_ecs.storage.places import cause
from arcade_ecs.storage.recording import LARGEST_BYTES, LONGEST_MS, checksum

MARK_MS = 500
"""After this much game time with nothing written, the next step writes a line."""


def try_lock(file: FileIO) -> bool:
    """Claim a recording until the file is closed. False if another arcade is writing it."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)  # Some file systems have no locks.
    return True


class Recorder:
    """Only listens to the world. `save` writes what it has heard, and never raises.

    Nothing is written, and no file made, until something has happened or `save` is forced.
    """

    def __init__(self, world: World, warn: Callable[[str], None], size: int) -> None:
        self._world, self._warn, self._size = world, warn, size
        self._unopened: list[Callable[[], tuple[FileIO, bytes]]] = []
        self._files: list[FileIO] = []
        self._pending: list[bytes] = []
        self._results = len(world.results)
        self._marked_ms = self._checked_ms = world.now
        self._ended = False
        world.listen(Action, lambda action: self._add(b"act " + encode(action)))

    def write_to(self, opener: Callable[[], tuple[FileIO, bytes]]) -> None:
        """Add a destination: a function that opens it, and gives what to write there first."""
        self._unopened.append(opener)

    def save(self, force: bool = False) -> None:
        world = self._world
        if self._ended:
            return
        finished = self._results < len(world.results)
        if force or finished or world.now - self._marked_ms >= MARK_MS:
            # A large world is slow to fingerprint, so it gets a millisecond for each entity.
            if force or finished or world.now - self._checked_ms >= world.population:
                self._add(b"check " + checksum(world).encode())
                self._checked_ms = world.now
            else:
                self._add(b"time")
            self._marked_ms = world.now
        for number, result in enumerate(world.results[self._results :], self._results):
            self._add(b"result " + encode((number, result)))
        self._results = len(world.results)
        if world.over:
            self._end()
        if self._pending:
            self._write()

    def close(self, abandoned: bool, resting: bool, settled: bool) -> None:
        """Say if the game is given up, is a table between rounds, and has all its scores saved."""
        if self._files or self._pending:
            self.save(force=True)
            if abandoned:
                self._end()
            elif resting:
                self._add(b"rest")
            if settled:
                self._add(b"close")
            self._write()
        self._stop()

    def _end(self) -> None:
        if not self._ended:
            self._add(b"end")
            self._ended = True

    def _add(self, line: bytes) -> None:
        if not self._ended:
            self._time_ms = self._world.now
        self._pending.append(b"%d %b\n" % (self._time_ms, line))

    def _write(self) -> None:
        data = b"".join(self._pending)
        self._pending.clear()
        self._size += len(data)
        if self._size > LARGEST_BYTES or self._world.now > LONGEST_MS:
            self._warn("This game has outgrown its recording, and goes on unrecorded")
            self._stop()
        for file in list(self._files):
            self._append(file, data)
        while self._unopened:
            try:
                file, beginning = self._unopened.pop(0)()
            except OSError as error:
                self._failed(error)
            else:
                self._files.append(file)
                self._append(file, beginning + data)

    def _append(self, file: FileIO, data: bytes) -> None:
        try:
            while data:
                data = data[file.write(data) :]
        except OSError as error:
            self._files.remove(file)
            file.close()
            self._failed(error)

    def _failed(self, error: OSError) -> None:
        self._warn(f"Cannot save the recording: {cause(error)}")

    def _stop(self) -> None:
        self._unopened.clear()
        while self._files:
            self._files.pop().close()


def new_file(path: Path, beginning: bytes, replace: bool = False) -> tuple[FileIO, bytes]:
    path.parent.mkdir(parents=True, exist_ok=True)
    file = FileIO(path, "w" if replace else "x")
    try_lock(file)
    return file, beginning
