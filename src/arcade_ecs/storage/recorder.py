"""Writes a recording as a game is played, so that a crash at any moment leaves a usable file."""

import os
from collections.abc import Callable
from io import FileIO
from pathlib import Path

from msgspec.json import encode

from arcade_ecs.engine.events import Action
from arcade_ecs.engine.world import World
from arcade_ecs.storage.locks import Claim, claim
from arcade_ecs.storage.places import cause
from arcade_ecs.storage.recording import LARGEST_BYTES, LONGEST_MS, checksum

MARK_MS = 500
"""After this much game time with nothing written, the next step writes a line."""


class Recorder:
    """Only listens to the world. `save` writes what it has heard, and never raises.

    Nothing is written, and no file made, until something has happened or `save` is forced.
    """

    def __init__(self, world: World, warn: Callable[[str], None], size: int) -> None:
        self._world, self._warn, self._size = world, warn, size
        self._unopened: list[Callable[[], tuple[FileIO, bytes]]] = []
        self._files: list[FileIO] = []
        self._claims: list[Claim] = []
        self._pending: list[bytes] = []
        self._results = len(world.results)
        self._marked_ms = self._checked_ms = world.now
        self._ended = False
        world.listen(Action, lambda action: self._add(b"act " + encode(action)))

    def begin_in(self, path: Path, beginning: bytes, replace: bool = False) -> None:
        """Add a new file as a destination. One that another arcade holds is left alone."""

        def create() -> tuple[FileIO, bytes]:
            if (granted := claim(path)) is None:
                raise OSError("another arcade is writing that file")
            self._claims.append(granted)
            path.parent.mkdir(parents=True, exist_ok=True)
            return FileIO(path, "w" if replace else "x"), beginning

        self._unopened.append(create)

    def go_on_in(self, path: Path, granted: Claim) -> None:
        """Add the file that holds the game so far, and write over any torn last line."""
        end = self._size - 1

        def mend() -> tuple[FileIO, bytes]:
            os.truncate(path, end)
            return FileIO(path, "a"), b"\n"

        self._claims.append(granted)
        self._unopened.append(mend)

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
        while self._claims:
            self._claims.pop().release()
