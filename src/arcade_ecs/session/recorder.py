"""Listens to a session, and writes all that happens to its recording before it shows."""

import time
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from io import FileIO
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import structs
from msgspec.json import encode

from arcade_ecs.engine.events import Action, DetailsChanged, Event, Finished, Forfeit
from arcade_ecs.session.notices import Notices
from arcade_ecs.session.session import Session, SessionListener
from arcade_ecs.storage import library, recording, snapshots
from arcade_ecs.storage.checks import checksum
from arcade_ecs.storage.folders import cause
from arcade_ecs.storage.locks import Claim
from arcade_ecs.storage.recording import KeepNote, Note

MARK_MS = 500
"""After this much game time with no check, the next step writes one."""
SNAPSHOT_STEPS, PARTING_SNAPSHOT_STEPS = 2000, 300
"""A snapshot is taken once a resume would replay this many steps, plus one for each entity."""
FULL, LAST = 0.75, 0.98
"""Shares of a recording's limits. At the first a game is spent, and at the second it is lost."""


class RecorderHooks(NamedTuple):
    """Where the savers of one folder report."""

    notices: Notices
    on_notes: Callable[[Session, Sequence[Note], bool], None]
    """Takes new notes, and whether they are in the recording's file."""
    on_close: Callable[[], object] = lambda: None
    largest_bytes: int = recording.LARGEST_BYTES


class RecordingFile:
    """What cannot be written is kept, and tried again with the next write.

    `size` bytes of the file stay. It is opened at the first write, and claimed then if `claim` is
    a function.
    """

    def __init__(
        self, path: Path, claim: Claim | Callable[[], Claim | None], size: int = 0
    ) -> None:
        self.path, self.size = path, size
        self._claim: Claim | Callable[[], Claim | None] | None = claim
        self._has_header = size > 0
        self._unwritten = bytearray()
        self._file: FileIO | None = None

    def append(self, data: bytes) -> None:
        """Raises OSError."""
        self._unwritten += data
        file = self._file or self._open()
        while self._unwritten:
            written = file.write(self._unwritten)
            self._has_header = self._has_header or b"\n" in self._unwritten[:written]
            self.size += written
            del self._unwritten[:written]

    def _open(self) -> FileIO:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if callable(self._claim):
            self._claim = self._claim()
        self._file = file = FileIO(self.path, "r+" if self.size else "w")
        if self.size:
            file.seek(file.truncate(self.size))
        return file

    def close(self, delete: bool = False) -> None:
        """A file with no whole header is of no use, and is deleted too."""
        file, self._file = self._file, None
        with suppress(OSError):
            if file:
                file.close()
                # Never a device or a pipe that `--record` named.
                if (delete or not self._has_header) and self.path.is_file():
                    self.path.unlink()
        if isinstance(self._claim, Claim):
            self._claim.release()


class Recorder(SessionListener):
    """The first file is the automatic recording, and `crc` is that of what it holds so far."""

    def __init__(
        self, session: Session, files: list[RecordingFile], outlet: RecorderHooks, crc: int = 0
    ) -> None:
        self._session, self._world, self._game = session, session.world, session.game
        self._files, self._outlet, self._path = files, outlet, files[0].path
        self._size, self._crc = files[0].size, crc
        self._lines: list[bytes] = []
        self._notes: list[Note] = []
        self._results = self._world.result_count
        self._began_ms = self._time_ms = self._marked_ms = self._checked_ms = self._world.now
        self._snapshot_steps = 0
        self._kept = {
            item.name: deepcopy(item.value(self._world))
            for item in self._game.keeps
            if session.counts().kept
        }
        self._writing = session.resumed or len(files) > 1
        self._resting = self._ended = False
        session.mark(*library.marks_of(self._path))
        self._marks = session.marks
        session.listeners.insert(0, self)
        self._world.listen(Action, self._hear_action)
        self._world.listen(Finished, self._hear_result)
        self._world.listen(DetailsChanged, self._hear_result)

    def begin(self, start: Iterable[bytes], played: bool = False) -> None:
        """`start` is what comes before the game's own lines. A long one is written at once."""
        session = self._session
        session.was_played = played
        for data in start:
            self._lines.append(data)
            if len(self._lines) > 1000:
                self._write()
        self._world.advance(self._world.now)  # A replay makes the steps that are due before a line.
        self._check()
        if not session.resumed:  # A kept value that the player has chosen replaces the stored one.
            for name in self._kept.keys() & session.request.chosen.keys():
                self._note(KeepNote(name, self._kept[name], self._results, time.time()))
        self.changed()

    def _hear_action(self, action: Action) -> None:
        self._session.was_played = True
        seat = self._world.seat
        self._add(b"act " + (b"" if seat is None else b"%d " % seat) + encode(action))

    def _hear_result(self, event: Event) -> None:
        session = self._session
        result = event.result if isinstance(event, Finished) else self._world.result
        if result and not self._ended:
            is_new = isinstance(event, Finished) and event.is_new
            self._results += is_new
            if isinstance(event, Finished):
                session.mark(*library.marks_of(self._path))
            note = session.note(self._results - 1, result)
            self._note(structs.replace(note, kept=self._kept_changes()) if is_new else note)

    def _kept_changes(self) -> dict[str, tuple[Any, int | None]]:
        """Each value that differs from when this was last asked, and by how much if it adds."""
        changes = {}
        for item in self._game.keeps if self._kept else ():
            if (value := item.value(self._world)) != (before := self._kept[item.name]):
                self._kept[item.name] = value = deepcopy(value)
                changes[item.name] = (value, value - before if item.adds else None)
        return changes

    def changed(self) -> None:
        if self._ended:
            return
        world = self._world
        self._keep_within_limits()
        for name, (value, _) in self._kept_changes().items():
            self._note(KeepNote(name, value, self._results, time.time()))
        resting = not (self._session.was_played and self._session.at_stake())
        if self._notes or world.over or (self._resting and not resting):
            self._check()
        elif world.now - self._marked_ms >= MARK_MS:
            # A large world is slow to fingerprint, so its checks are 1 ms apart for each entity.
            is_due = world.now - self._checked_ms >= world.population
            self._check() if is_due else self._add(b"time")
            self._marked_ms = world.now
        if world.over:
            self._end()
        elif resting and (self._lines or not self._resting):
            self._add(b"rest")
        self._resting = resting
        self._writing = self._writing or self._has_been_played()
        if self._writing:
            self._write()
            self._take_snapshot(SNAPSHOT_STEPS)
            if self._marks != self._session.marks and not self._ended:
                self._marks = self._session.marks
                library.keep_marks(self._path, self._marks)
        if notes := self._notes:
            self._notes = []
            self._outlet.on_notes(self._session, notes, self._files[0].size == self._size)

    touched = changed

    def _has_been_played(self) -> bool:
        """A game that nobody has touched leaves no file, unless time alone has changed it."""
        passed_ms = self._world.now - self._began_ms
        return self._session.was_played or (passed_ms >= MARK_MS and self._session.at_stake())

    def _keep_within_limits(self) -> None:
        """No game goes on unrecorded, since its recording is what holds the player to it."""
        used = max(self._size / self._outlet.largest_bytes, self._world.now / recording.LONGEST_MS)
        if used > LAST and self._session.at_stake():
            how = "with its result" if self._world.plays_on else "as a loss"
            self._outlet.notices.tell(f"The recording is full, so the game has ended {how}")
            self._end_the_game()
        elif used > FULL and not self._session.needs_replacing:
            self._session.needs_replacing = True
            self._outlet.notices.tell("This game's recording is nearly full. Please finish it soon")

    def _end_the_game(self) -> None:
        """Only the rules know the score, so a forfeit is for a game that they leave running."""
        if self._game.give_up and not self._game.rounds:
            self._world.act(self._game.give_up)
        self._world.act(Forfeit())

    def closing(self, abandoned: bool) -> None:
        if abandoned and self._session.must_be_finished:
            self._world.act(Forfeit())
        self.changed()
        if self._writing:
            if not self._ended:
                self._check()
                self._end() if abandoned else self._add(b"rest") if self._resting else None
            self._add(b"close")
            self._write()
            self._take_snapshot(PARTING_SNAPSHOT_STEPS)
        unplayed = not (self._session.was_played or self._session.resumed)
        self._files[0].close(delete=unplayed and (abandoned or not self._has_been_played()))
        for file in self._files[1:]:
            file.close()
        if self._ended:
            library.discard_companions(self._path)
        if self._writing:
            self._outlet.on_close()

    def failed(self, error: Exception) -> None:
        for file in self._files:
            file.close()

    # Lines

    def _add(self, text: bytes) -> None:
        """Lines after `end` keep its time, since a system may still step after the game is over."""
        if not self._ended:
            self._time_ms = self._world.now
        self._lines.append(b"%d %b\n" % (self._time_ms, text))

    def _check(self) -> None:
        self._add(b"check " + checksum(self._game.facts_of(self._world)).encode())
        self._marked_ms = self._checked_ms = self._world.now

    def _note(self, note: Note) -> None:
        self._add((b"keep " if isinstance(note, KeepNote) else b"result ") + encode(note))
        self._notes.append(note)
        self._session.was_played = True

    def _end(self) -> None:
        self._add(b"end")
        self._ended = True

    def _write(self) -> None:
        if data := b"".join(self._lines):
            self._lines.clear()
            self._size, self._crc = self._size + len(data), zlib.crc32(data, self._crc)
            for file in self._files:
                try:
                    file.append(data)
                except OSError as error:
                    self._outlet.notices.fail("Cannot save the recording", cause(error))

    def _take_snapshot(self, least_steps: int) -> None:
        world = self._world
        if world.steps - self._snapshot_steps >= least_steps + world.population:
            self._snapshot_steps = world.steps
            if self._files[0].size == self._size and self._game.facts and not self._ended:
                snapshots.save(self._path, self._game, world, self._size, self._crc)
