"""Listens to a session, and writes all that happens to its recording before it shows.

docs/files.md describes the lines. The recorder never acts on the world. It only tells the session
what the file shows: whether the game has been played, its stored marks, and how full it is.
"""

import time
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from io import FileIO
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from arcade_ecs.engine.events import Action, DetailsChanged, Finished
from arcade_ecs.session.notices import Notices
from arcade_ecs.session.session import Session, SessionListener
from arcade_ecs.storage import library
from arcade_ecs.storage.folders import cause
from arcade_ecs.storage.locks import HeldLock
from arcade_ecs.storage.recording import (
    LARGEST_BYTES,
    BareKind,
    KeepNote,
    Note,
    act_line,
    bare_line,
    check_line,
    note_line,
)

TIME_LINE_MS = 500
"""After this much game time with no `check` or `time` line, the next step writes one."""
SNAPSHOT_STEPS = 2000
"""A snapshot is taken once a resume would replay this many steps, plus one for each entity."""
PARTING_SNAPSHOT_STEPS = 300
"""The same, as the player leaves."""
_MOST_LINES_HELD = 1000
_CRC_BATCH = 100


class RecorderHooks(Struct, frozen=True):
    """Where the recorders of one folder report, and how large their files may grow."""

    notices: Notices
    on_notes: Callable[[Session, Sequence[Note], bool], None]
    """Takes new results and kept values, and whether they have reached the recording's file."""
    on_close: Callable[[], object] = lambda: None
    largest_bytes: int = LARGEST_BYTES


class RecordingFile:
    """A file that is opened at its first write. What cannot be written is tried again later.

    The first `size` bytes of the file stay. If `claim` is a function, it is called as the file is
    opened, so that a game which nobody plays takes no lock.
    """

    def __init__(
        self, path: Path, claim: HeldLock | Callable[[], HeldLock | None], size: int = 0
    ) -> None:
        self.path = path
        self.size = size
        self._claim: HeldLock | Callable[[], HeldLock | None] | None = claim
        self._has_header = size > 0
        self._unwritten = b""
        self._file: FileIO | None = None

    def append(self, data: bytes) -> None:
        """Raises OSError."""
        self._unwritten += data
        file = self._file or self._open()
        while self._unwritten:
            written = file.write(self._unwritten)
            self._has_header = self._has_header or b"\n" in self._unwritten[:written]
            self.size += written
            self._unwritten = self._unwritten[written:]

    def _open(self) -> FileIO:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if callable(self._claim):
            self._claim = self._claim()
        self._file = FileIO(self.path, "r+" if self.size else "w")
        if self.size:
            self._file.truncate(self.size)
            self._file.seek(self.size)
        return self._file

    def close(self, *, delete: bool = False) -> None:
        """A file with no whole header is of no use, and is deleted even without `delete`."""
        file = self._file
        self._file = None
        with suppress(OSError):
            if file:
                file.close()
                # Never a device or a pipe that `--record` named.
                if (delete or not self._has_header) and self.path.is_file():
                    self.path.unlink()
        if isinstance(self._claim, HeldLock):
            self._claim.release()


class Recorder(SessionListener):
    """Writes one session to the library's `file`, and to a `copy` that the player has asked for.

    `crc` is that of what the file holds already.
    """

    def __init__(
        self,
        session: Session,
        hooks: RecorderHooks,
        file: RecordingFile,
        copy: RecordingFile | None,
        crc: int = 0,
    ) -> None:
        world = session.world
        self._session = session
        self._world = world
        self._game = session.game
        self._hooks = hooks

        self._file = file
        self._copy = copy
        self._files = [file, copy] if copy else [file]
        self._size_once_written = file.size
        """The file's own size is less while some of its lines could not be written."""
        self._crc = crc
        self._writes_after_crc: list[bytes] = []
        """`_crc` takes these in by the batch, so that a key's frame seldom waits for that."""
        self._is_writing = session.resumed or copy is not None
        """Whether lines go to the file. They stay in memory until a new game is worth saving."""

        self._waiting_lines: list[bytes] = []
        self._waiting_notes: list[Note] = []
        self._result_count = world.result_count
        """The results heard so far. The world's count can be ahead, since `Finished` is queued."""
        self._kept: dict[str, Any] = {}
        """The kept values as they were last noted. It is empty if this game cannot change them."""
        if session.counts().kept:
            self._kept = {
                item.name: deepcopy(item.value(world)) for item in self._game.stored_keeps
            }

        self._began_ms = world.now
        self._last_line_ms = world.now
        self._last_time_line_ms = world.now
        self._last_check_ms = world.now
        self._last_snapshot_steps = 0
        self._was_resting = False
        self._has_ended = False

        session.share_of_file_used = file.size / hooks.largest_bytes
        session.mark(*library.marks_of(file.path))
        self._stored_marks: tuple[str, ...] = ()
        session.listeners.insert(0, self)
        world.listen(Action, self._hear_action)
        world.listen(Finished, self._hear_result)
        world.listen(DetailsChanged, self._hear_new_details)

    def add_earlier_lines(self, lines: Iterable[bytes]) -> None:
        """Add the header, and for a fork the moves before it. A long fork is written at once."""
        for line in lines:
            self._waiting_lines.append(line)
            if len(self._waiting_lines) > _MOST_LINES_HELD:
                self._write()

    def begin(self) -> None:
        """Record the world as the player first sees it."""
        self._add_check()
        if not self._session.resumed:
            # A kept value that the player has chosen replaces the stored one.
            for name in self._kept.keys() & self._session.request.chosen.keys():
                self._add_keep(name, self._kept[name])

    # What the world says

    def _hear_action(self, action: Action) -> None:
        self._session.was_played = True
        self._waiting_lines.append(act_line(self._line_time(), action, self._world.seat))

    def _hear_result(self, event: Finished) -> None:
        """Queue a `result` line. After `World.secure`, a later result reuses the same number."""
        if self._has_ended:
            return
        if event.is_new:
            self._result_count += 1
        # Another window may have shown this game in a replay meanwhile.
        self._session.mark(*library.marks_of(self._file.path))
        note = self._session.result_note(self._result_count - 1, event.result)
        if event.is_new:
            note = structs.replace(note, kept=self._take_kept_changes())
        self._add_note(note)

    def _hear_new_details(self, event: DetailsChanged) -> None:
        result = self._world.result
        if result and not self._has_ended:
            self._add_note(self._session.result_note(self._result_count - 1, result))

    def _take_kept_changes(self) -> dict[str, tuple[Any, float | None]]:
        """Each value that differs from when this was last asked, and by how much if it adds."""
        changes: dict[str, tuple[Any, float | None]] = {}
        if not self._kept:
            return changes
        for item in self._game.stored_keeps:
            value = item.value(self._world)
            before = self._kept[item.name]
            if value != before:
                value = deepcopy(value)
                self._kept[item.name] = value
                changes[item.name] = (value, _delta(before, value) if item.adds else None)
        return changes

    # What the session says

    def changed(self) -> None:
        self._record_changes()

    def after_input(self) -> None:
        self._record_changes()

    def _record_changes(self) -> None:
        """Write what a step or a key has brought, and then report any new notes."""
        if self._has_ended:
            return
        self._add_lines_of_state()
        if not self._is_writing:
            self._is_writing = self._is_worth_saving()
        if self._is_writing:
            self._write()
            if self._world.steps - self._last_snapshot_steps >= SNAPSHOT_STEPS:
                self._take_snapshot(SNAPSHOT_STEPS)
            if self._stored_marks != self._session.marks:
                self._store_marks()
        if self._waiting_notes:
            self._report_notes()

    def _add_lines_of_state(self) -> None:
        """Add the `keep`, `check`, `time`, `end` and `rest` lines that are due, in that order."""
        world = self._world
        session = self._session
        if self._kept:
            for name, (value, _) in self._take_kept_changes().items():
                self._add_keep(name, value)

        is_resting = not (session.was_played and session.at_stake())  # Leaving would lose nothing.
        has_left_rest = self._was_resting and not is_resting
        if self._waiting_notes or world.over or has_left_rest:
            self._add_check()
        elif world.now - self._last_time_line_ms >= TIME_LINE_MS:
            self._add_time_or_check()
        if world.over:
            self._add_end()
        elif is_resting and (self._waiting_lines or not self._was_resting):
            self._add_line("rest")
        self._was_resting = is_resting

    def _store_marks(self) -> None:
        self._stored_marks = self._session.marks
        if not self._has_ended:
            library.keep_marks(self._file.path, self._stored_marks)

    def closing(self, abandoned: bool) -> None:
        self._record_changes()
        if self._is_writing:
            self._write_last_lines(abandoned=abandoned)
        # A new game with no action is deleted, unless time has put something at stake in it and
        # the player may come back.
        may_come_back = self._is_worth_saving() and not abandoned
        file_stays = self._session.was_played or self._session.resumed or may_come_back
        self._file.close(delete=not file_stays)
        if self._copy:
            self._copy.close()
        if self._has_ended:
            library.discard_companions(self._file.path)
        if self._is_writing:
            self._hooks.on_close()

    def failed(self, error: Exception) -> None:
        for file in self._files:
            file.close()

    def _is_worth_saving(self) -> bool:
        """Whether somebody has acted, or time alone has changed what is at stake."""
        passed_ms = self._world.now - self._began_ms
        return self._session.was_played or (passed_ms >= TIME_LINE_MS and self._session.at_stake())

    def _report_notes(self) -> None:
        notes = self._waiting_notes
        self._waiting_notes = []
        self._hooks.on_notes(self._session, notes, self._is_all_written())

    # Lines

    def _line_time(self) -> int:
        """Lines after `end` keep its time, since a system may still step after the game is over."""
        if not self._has_ended:
            self._last_line_ms = self._world.now
        return self._last_line_ms

    def _add_line(self, kind: BareKind) -> None:
        self._waiting_lines.append(bare_line(self._line_time(), kind))

    def _add_check(self) -> None:
        facts = self._game.facts_of(self._world)
        self._waiting_lines.append(check_line(self._line_time(), facts))
        self._last_time_line_ms = self._world.now
        self._last_check_ms = self._world.now

    def _add_time_or_check(self) -> None:
        """A checksum is slow, so a world of N entities gets one here at most once in N ms."""
        world = self._world
        if world.now - self._last_check_ms >= world.population:
            self._add_check()
        else:
            self._add_line("time")
            self._last_time_line_ms = world.now

    def _add_keep(self, name: str, value: object) -> None:
        self._add_note(KeepNote(name, value, self._result_count, time.time()))

    def _add_note(self, note: Note) -> None:
        self._waiting_lines.append(note_line(self._line_time(), note))
        self._waiting_notes.append(note)
        self._session.was_played = True  # This starts the writing, before the note is reported.

    def _add_end(self) -> None:
        self._add_line("end")
        self._has_ended = True

    # The disk

    def _write(self) -> None:
        if not self._waiting_lines:
            return
        data = b"".join(self._waiting_lines)
        self._waiting_lines.clear()
        self._size_once_written += len(data)
        self._writes_after_crc.append(data)
        if len(self._writes_after_crc) > _CRC_BATCH:
            self._update_crc()
        self._session.share_of_file_used = self._size_once_written / self._hooks.largest_bytes
        for file in self._files:
            try:
                file.append(data)
            except OSError as error:
                self._hooks.notices.fail("Cannot save the recording", cause(error))

    def _is_all_written(self) -> bool:
        return self._file.size == self._size_once_written

    def _update_crc(self) -> None:
        self._crc = zlib.crc32(b"".join(self._writes_after_crc), self._crc)
        self._writes_after_crc.clear()

    def _write_last_lines(self, *, abandoned: bool) -> None:
        if not self._has_ended:
            self._add_check()
            if abandoned:
                self._add_end()
            elif self._was_resting:
                self._add_line("rest")
        self._add_line("close")
        self._write()
        self._take_snapshot(PARTING_SNAPSHOT_STEPS)

    def _take_snapshot(self, least_steps: int) -> None:
        world = self._world
        if world.steps - self._last_snapshot_steps < least_steps + world.population:
            return
        self._last_snapshot_steps = world.steps
        if self._is_all_written() and self._game.facts and not self._has_ended:
            from arcade_ecs.storage import snapshots  # Only a long game needs it, and pickle.

            self._update_crc()
            snapshots.save(self._file.path, self._game, world, self._file.size, self._crc)


def _delta(before: object, after: object) -> float | None:
    """By how much a kept value has grown. What is no number has no delta, and is stored whole."""
    if isinstance(before, int | float) and isinstance(after, int | float):
        return after - before
    return None
