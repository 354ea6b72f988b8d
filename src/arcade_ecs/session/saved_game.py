"""Brings an unfinished game back from its recording, and decides whether it goes on."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from enum import Enum, auto
from typing import TYPE_CHECKING, Self

from msgspec import Struct, structs

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session.session import PendingReleases
from arcade_ecs.storage.folders import cause, drafting
from arcade_ecs.storage.library import Entry, discard_companions
from arcade_ecs.storage.locks import Locks
from arcade_ecs.storage.recording import VERSION, BadLine, Recording

if TYPE_CHECKING:
    from arcade_ecs.session.playback import Playback

_HELD_BYTES = 1 << 16
"""How far back to look for a key that is still down."""


class Findings(Struct, frozen=True):
    """What is known of a saved game that might go on."""

    has_lost_results: bool
    """The scores hold results that the recording has lost."""
    has_open_round: bool
    """A round is under way, and will change kept values."""
    is_stale: bool
    """The game's kept values differ from the stored ones, or a replay has shown its future."""
    is_wanted: bool
    """The saved game is the one that the player asks for."""
    has_chosen_kept_value: bool
    """The player has given a kept value afresh."""


class Decision(Enum):
    RESUME = auto()
    END_WITHOUT_RESULT = auto()
    LEAVE = auto()
    """Leave the saved game as it is, beside a new one."""


def decide(findings: Findings) -> Decision:
    """An open round comes before all else, so that leaving cannot undo a losing hand."""
    if findings.has_lost_results:
        return Decision.END_WITHOUT_RESULT
    if findings.has_open_round:
        return Decision.RESUME
    if findings.is_stale or findings.has_chosen_kept_value:
        return Decision.END_WITHOUT_RESULT
    return Decision.RESUME if findings.is_wanted else Decision.LEAVE


def restore(recording: Recording, game: Game) -> tuple["Playback", str]:
    """Play to the end, or else to the last line known to be sound. Also gives what is damaged.

    A move whose result was lost with the end of the file is taken back. Raises BadInput or OSError.
    """
    # A new game needs neither of these, nor the pickle module that they bring.
    from arcade_ecs.session.playback import Disagreement, Playback
    from arcade_ecs.storage import snapshots

    snapshot = snapshots.load(recording, game) if game.facts else None
    playback = Playback(recording, game, snapshot)
    damage = ""
    try:
        playback.finish()
    except Disagreement as error:
        damage = f"it {error}"
    if damage or not playback.is_settled:
        playback.close()
        sound_until = playback.agreed
        playback = Playback(recording, game)
        with suppress(Disagreement):
            playback.finish(sound_until)
    return playback, damage


def lines_so_far(playback: "Playback") -> Iterator[bytes]:
    """The lines that have been played, without those that must not stand in a game that goes on."""
    dropped = {"end", "rest", "close"}
    if not playback.checks_apply:
        dropped.add("check")
    with suppress(BadLine):
        for line in playback.recording.lines():
            if line.offset >= playback.offset:
                return
            if line.kind not in dropped:
                yield line.encode()


def find_pending_releases(playback: "Playback", pending: PendingReleases) -> None:
    """Find the keys that are down where a replay stands."""
    if not pending.can_hold:
        return
    with suppress(BadLine):
        for line in playback.recording.lines():
            if line.offset >= playback.offset:
                return
            if line.kind == "act":
                pending.follow(*playback.action(line))


class SavedGame:
    """An unfinished game that this arcade has claimed and restored. Use it in a `with` block."""

    def __init__(self, entry: Entry, game: Game, locks: Locks) -> None:
        claim = locks.claim(entry.path)
        if claim is None:
            raise BadInput("that game is being played in another window")
        self.game = game
        self.claim = claim
        with ExitStack() as undo:
            undo.callback(claim.release)
            try:
                self.entry = Entry.read(entry.path)  # It may have changed before the claim.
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

    def __exit__(self, *exception: object) -> None:
        self._undo.close()

    def detach(self) -> None:
        """Hand the world and the claim to the caller, so that they outlast the `with` block."""
        self._undo.pop_all()

    def pending_releases(self) -> PendingReleases:
        """The keys that were down at the recording's end, as when the arcade was killed."""
        pending = PendingReleases(self.game)
        if pending.can_hold:
            for line in self.entry.recording.tail(_HELD_BYTES):
                with suppress(ValueError):  # The line is no action.
                    pending.follow(*self._playback.action(line))
        return pending

    def end_without_result(self) -> None:
        """End the recording. The file keeps its date, since the game has not been played."""
        recording = self.entry.recording
        time_ms = self.entry.length_ms
        with suppress(OSError):
            before = recording.path.stat()
            end = recording.end_of_lines()
            with recording.path.open("r+b") as file:
                file.truncate(end)
                file.seek(end)
                file.write(b"%d end\n%d close\n" % (time_ms, time_ms))
            os.utime(recording.path, ns=(before.st_atime_ns, before.st_mtime_ns))
        discard_companions(recording.path)

    def mend(self) -> Recording:
        """The recording to append to. A file that is old, torn or damaged is written afresh."""
        recording = self.entry.recording
        try:
            is_whole = self._playback.offset == recording.size == recording.end_of_lines()
            if is_whole and recording.header.version == VERSION and self._playback.checks_apply:
                return recording
            return self._rewrite(recording)
        except OSError as error:
            raise BadInput(f"cannot resume {recording.path.name}: {cause(error)}") from None

    def _rewrite(self, old: Recording) -> Recording:
        header = structs.replace(old.header, facts=bool(self.game.facts))
        if self.damage:
            header = structs.replace(header, unranked=(*header.unranked, "damage"))
            shutil.copy(old.path, old.path.with_suffix(".damaged"))
        with drafting(old.path) as draft, draft.open("wb") as file:
            file.write(header.encode())
            file.writelines(lines_so_far(self._playback))
        return Recording(old.path)
