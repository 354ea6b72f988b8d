"""Turns a game into the lines of a recording. It only listens to the world."""

import zlib
from collections.abc import Callable

from msgspec.json import encode

from arcade_ecs.engine.events import Action
from arcade_ecs.engine.world import World
from arcade_ecs.games.contract import Game
from arcade_ecs.storage.checks import checksum
from arcade_ecs.storage.recording import KeepNote, Note

MARK_MS = 500
"""After this much game time with no check, the next step writes one."""


class Recorder:
    """`size` and `crc` are those of the recording so far, and follow the lines that are added."""

    def __init__(self, world: World, game: Game, size: int, crc: int) -> None:
        self._world, self._facts = world, game.facts_of
        self.size, self.crc = size, crc
        self.acted = self.ended = False
        self.notes: list[Note] = []
        """Those that the database has not been given yet."""
        self._pending: list[bytes] = []
        self.time_ms = self._marked_ms = self._checked_ms = world.now
        world.listen(Action, self._hear)

    def _hear(self, action: Action) -> None:
        self.acted = True
        self.add(b"act " + encode(action))

    def add(self, text: bytes) -> None:
        """Lines after `end` keep its time, since a system may still step after the game is over."""
        if not self.ended:
            self.time_ms = self._world.now
        self._pending.append(line := b"%d %b\n" % (self.time_ms, text))
        self.size += len(line)
        self.crc = zlib.crc32(line, self.crc)

    def check(self) -> None:
        self.add(b"check " + checksum(self._facts(self._world)).encode())
        self._marked_ms = self._checked_ms = self._world.now

    def mark_time(self) -> None:
        """A large world is slow to fingerprint, so its checks are 1 ms apart for each entity."""
        world = self._world
        if world.now - self._marked_ms >= MARK_MS:
            if world.now - self._checked_ms >= world.population:
                self.check()
            else:
                self.add(b"time")
                self._marked_ms = world.now

    def note(self, note: Note) -> None:
        self.add((b"keep " if isinstance(note, KeepNote) else b"result ") + encode(note))
        self.notes.append(note)

    def end(self) -> None:
        if not self.ended:
            self.add(b"end")
            self.ended = True

    def drain(self, write: Callable[[bytes], None]) -> None:
        if self._pending:
            data = b"".join(self._pending)
            self._pending.clear()
            write(data)
