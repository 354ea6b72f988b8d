"""Brings a recorded game back: from its snapshot if it has one, and from before any damage."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import takewhile
from typing import Self

from msgspec import structs

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session.playback import Disagreement, Playback
from arcade_ecs.session.session import Held, held_after
from arcade_ecs.storage import snapshots
from arcade_ecs.storage.folders import cause, drafting
from arcade_ecs.storage.library import Entry, discard_companions
from arcade_ecs.storage.locks import Locks
from arcade_ecs.storage.recording import VERSION, BadLine, Recording

_HELD_BYTES = 1 << 16
"""How far back to look for a key that is still down."""


def restore(recording: Recording, game: Game) -> tuple[Playback, str]:
    """At its end, or else at the last line that is known to be sound, with what is damaged.

    A move whose result was lost with the end of the file is taken back. Raises BadInput or OSError.
    """
    playback, damage = Playback(recording, game, game.facts and snapshots.load(recording, game)), ""
    try:
        playback.finish()
    except Disagreement as error:
        damage = f"it {error}"
    if damage or not playback.is_settled:
        playback.close()
        agreed, playback = playback.agreed, Playback(recording, game)
        with suppress(Disagreement):
            playback.finish(agreed)
    return playback, damage


def lines_so_far(playback: Playback) -> Iterator[bytes]:
    """What has been played, fit to go on from."""
    dropped = ("end", "rest", "close", *([] if playback.checks_apply else ["check"]))
    with suppress(BadLine):
        for line in takewhile(lambda one: one.offset < playback.offset, playback.recording.lines()):
            if line.kind not in dropped:
                yield line.encode()


class SavedGame:
    """An unfinished game that this arcade has claimed. Use it in `with`, or `detach` it."""

    def __init__(self, entry: Entry, game: Game, locks: Locks) -> None:
        self.game, claim = game, locks.claim(entry.path)
        if claim is None:
            raise BadInput("that game is being played in another window")
        with ExitStack() as undo:
            undo.callback(claim.release)
            try:
                self.entry, self.claim = Entry.read(entry.path), claim
                if self.entry.ended:
                    raise BadInput("it has been finished in another window")
                self._playback, self.damage = restore(self.entry.recording, game)
            except (OSError, BadInput) as error:
                raise BadInput(f"cannot resume {entry.path.name}: {cause(error)}") from None
            self.world = self._playback.world
            undo.callback(self.world.close)
            self.at_stake = game.view(self.world).at_stake()
            self._undo = undo.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._undo.close()

    def detach(self) -> None:
        """Its world and its claim are now the caller's."""
        self._undo.pop_all()

    def held(self) -> Held:
        """The keys that were down as the arcade was killed."""
        found: Held = []
        can_hold = any(control.held for control in self.game.view.controls)
        for line in self.entry.recording.tail(_HELD_BYTES) if can_hold else ():
            with suppress(ValueError):
                found = held_after(found, self.game, *self._playback.action(line))
        return found

    def give_up(self) -> None:
        """End the recording. It keeps its date, since it has not been played."""
        recording = self.entry.recording
        with suppress(OSError):
            times, end = recording.path.stat(), recording.end_of_lines()
            with recording.path.open("r+b") as file:
                file.seek(file.truncate(end))
                file.write(b"%d end\n%d close\n" % ((self.entry.length_ms,) * 2))
            os.utime(recording.path, ns=(times.st_atime_ns, times.st_mtime_ns))
        discard_companions(recording.path)

    def mend(self) -> Recording:
        """The recording to append to. One that is old, torn or damaged is written afresh."""
        old, playback = self.entry.recording, self._playback
        try:
            whole = playback.offset == old.size == old.end_of_lines()
            if whole and old.header.version == VERSION and playback.checks_apply:
                return old
            unranked = old.header.unranked + ("damage",) * bool(self.damage)
            header = structs.replace(old.header, facts=bool(self.game.facts), unranked=unranked)
            if self.damage:
                shutil.copy(old.path, old.path.with_suffix(".damaged"))
            with drafting(old.path) as draft, draft.open("wb") as file:
                file.write(header.encode())
                file.writelines(lines_so_far(playback))
            return Recording(old.path)
        except OSError as error:
            raise BadInput(f"cannot resume {old.path.name}: {cause(error)}") from None
