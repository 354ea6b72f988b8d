"""Runs a recording through a game's own systems, and checks it on the way.

A playback holds one block of the file and a bounded number of keyframes, however long the game.
"""

import sys
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property, reduce
from operator import attrgetter, or_
from typing import Any, NamedTuple

import msgspec

from arcade_ecs.contract.game import Game
from arcade_ecs.engine import snapshot, watchdog
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action, Forfeit, Result
from arcade_ecs.engine.system import PARKED, actions_of
from arcade_ecs.engine.world import World
from arcade_ecs.storage.folders import cause
from arcade_ecs.storage.recording import (
    BadLine,
    Line,
    Recording,
    ResultNote,
    checksum,
    parse_result,
)

KEYFRAME_STEPS = 1000
"""A seek goes back to a keyframe, and from there replays about this many steps at most."""
KEYFRAME_BYTES = 3 << 20
"""Past this size in all, every other keyframe is dropped."""
FEWEST_KEYFRAMES = 16
_STRIDE_MS = 100
"""A long wait between two lines is played in strides, so that `approach` can stop within it."""
_OFFSET_BITS = 32


class Disagreement(Exception):
    """The rules do not give what the recording says."""

    def __init__(self, time_ms: int, line: int, reason: str) -> None:
        super().__init__(f"disagrees at {time_ms / 1000:.3f} s (line {line}): {reason}")
        self.line = line


class Moment(NamedTuple):
    """A place in a recording. Several moves may share one game time."""

    time_ms: int
    offset: int = sys.maxsize
    """The offset of the first line at that time that is not played yet. By default, all are."""


BEGINNING = Moment(0, 0)


class _Keyframe(NamedTuple):
    moment: Moment
    offset: int
    frozen_world: bytes


_NO_KEYFRAME = _Keyframe(BEGINNING, 0, b"")


class Playback:
    """A world that follows a recording. Close the playback, or take its world and close that.

    `start` is a world from a snapshot, and the offset of the first line that it has not played.
    """

    def __init__(
        self, recording: Recording, game: Game, start: tuple[World, int] | None = None
    ) -> None:
        header = recording.header
        if header.revision > game.revision:
            raise BadInput(f"it needs revision {header.revision} of the rules; upgrade the game")
        self.recording = recording
        self.header = header
        self.game = game
        self.checks_apply = header.facts == bool(game.facts)
        """Checks of whole components are passed over once a game has `facts`."""
        self.ended = False
        self._options = game.options(**header.options)
        self._keyframes: list[_Keyframe] = []
        self._keyframe_gap = KEYFRAME_STEPS
        self._next_keyframe = KEYFRAME_STEPS
        self._bots = [game.autopilot] if game.autopilot else []
        # The decoder takes the union of the game's own actions, and so lets no other pass.
        kinds = dict.fromkeys(actions_of([*game.systems, *self._bots]))
        any_action = reduce(or_, kinds, Forfeit)
        self._decode: Callable[[bytes], Any] = msgspec.json.Decoder(any_action).decode
        world, offset = start or (None, 0)
        self._go_from(world, offset)

    def close(self) -> None:
        self.world.close()

    def _go_from(self, world: World | None, offset: int) -> None:
        """With no world, go from the beginning."""
        header = self.header
        if world is None:
            world = World(
                self.game.systems,
                self._options,
                header.seed,
                header.revision,
                header.seats,
                lower_is_better=self.game.lower_is_better,
            )
            offset = self.recording.start
        self.world = world
        for kind in actions_of(self._bots):
            world.listen(kind, lambda _: None)  # The action is recorded, but its bot is not here.
        self.offset = offset
        """Where the next line is."""
        self.agreed = offset
        """How far the file is known to be sound."""
        self.noted = max(world.result_count, header.inherited)
        """How many results the lines so far account for."""
        self._lines = self.recording.lines(offset)
        self._read_line()

    def _read_line(self) -> None:
        """A line that cannot be read gets a stand-in, which disagrees when its turn comes."""
        self._line: Line | None
        try:
            self._line = next(self._lines, None)
            self.offset = self._line.offset if self._line else self.recording.size
        except (BadLine, OSError) as error:
            self._line = Line(self.offset, self.world.now, "damaged", cause(error).encode())

    def action(self, line: Line) -> tuple[Action, int | None]:
        """The action and the seat of an `act` line. Raises ValueError."""
        seat, bracket, rest = line.data.partition(b"[")
        action = self._decode(bracket + rest)
        return action, int(seat) if seat else None

    # Places

    @cached_property
    def end(self) -> Moment:
        """The last moment. Raises BadInput if any line of the whole file cannot be read."""
        time_ms = 0
        for line in self.recording.lines():
            time_ms = line.time_ms
            if line.kind == "end":
                self.ended = True
            try:
                if line.kind == "act":
                    self.action(line)
                elif line.kind == "result":
                    parse_result(line.data)
            except (ValueError, RecursionError) as error:
                raise self.recording.bad_line(line.offset, f"is damaged: {error}") from None
        return Moment(time_ms)

    @property
    def moment(self) -> Moment:
        line = self._line
        now = self.world.now
        return Moment(now, line.offset) if line and line.time_ms <= now else Moment(now)

    @property
    def next_ms(self) -> int:
        """When something next happens."""
        return min(self._line.time_ms if self._line else PARKED, *self.world.deadlines)

    @cached_property
    def _moves(self) -> "array[int]":
        """The moment of each move, with its time and its offset packed into one number."""
        moves = array("q")
        for line in self.recording.lines():
            if line.kind == "act":
                action, _ = self.action(line)
                if self.game.is_move(action):
                    moves.append(line.time_ms << _OFFSET_BITS | line.offset)
        return moves

    @property
    def move_count(self) -> int:
        return len(self._moves)

    def before_move(self, number: int) -> Moment:
        time_ms, offset = divmod(self._moves[number], 1 << _OFFSET_BITS)
        return Moment(time_ms, offset)

    def moves_before(self, moment: Moment) -> int:
        return bisect_left(range(self.move_count), moment, key=self.before_move)

    @property
    def next_action(self) -> Action:
        """The action of the next line, for a playback that stands just before a move."""
        assert self._line
        action, _ = self.action(self._line)
        return action

    # Moving. All of these raise Disagreement.

    def finish(self, offset: int = sys.maxsize) -> World:
        """Play to the end, or all lines before that offset, with no keyframes."""
        while self._line and self.offset < offset:
            self._play_line(self._line)
        return self.world

    def seek(self, time_ms: int) -> None:
        while not self.approach(Moment(time_ms), KEYFRAME_STEPS):
            pass

    def approach(self, target: Moment, effort: int) -> bool:
        """Go towards a moment for about that many lines and steps. True once it is reached."""
        self._jump_towards(target)
        world = self.world
        limit = world.steps + effort
        while self.moment < target and world.steps < limit:
            line = self._line
            if line and (line.time_ms, line.offset) >= target:
                line = None
            due_ms = line.time_ms if line else target.time_ms
            stride_ms = min(world.deadlines) + _STRIDE_MS
            if stride_ms < due_ms:
                world.advance(stride_ms)
            elif line:
                self._play_line(line)
                limit -= 1
            else:
                world.advance(due_ms)
            if world.steps >= self._next_keyframe and self.game.facts:
                self._add_keyframe()
        return self.moment >= target

    def _jump_towards(self, target: Moment) -> None:
        """Start from the last keyframe before the target, unless the world is nearer already."""
        count = bisect_right(self._keyframes, target, key=attrgetter("moment"))
        keyframe = self._keyframes[count - 1] if count else _NO_KEYFRAME
        if keyframe.moment <= self.moment <= target:
            return
        self.world.close()
        world = snapshot.thaw(
            keyframe.frozen_world, self.game.systems, self._options, self.recording.results
        )
        self._go_from(world, keyframe.offset)
        if count and not world:  # This game's keyframes cannot be thawed.
            self._keyframes.clear()

    def _add_keyframe(self) -> None:
        keyframes = self._keyframes
        if frozen := snapshot.freeze(self.world, len(self.game.systems)):
            keyframes.append(_Keyframe(self.moment, self.offset, frozen))
            if len(keyframes) > max(KEYFRAME_BYTES // len(frozen), FEWEST_KEYFRAMES):
                del keyframes[::2]
                self._keyframe_gap *= 2
        self._next_keyframe = self.world.steps + max(self._keyframe_gap, self.world.population)

    def _play_line(self, line: Line) -> None:
        watchdog.feed()
        try:
            reason = self._apply(line)
        except Exception as error:  # A forged action may hold anything.
            reason = f"the rules refuse it ({type(error).__name__})"
        if reason:
            made_with = self.world.revision
            if made_with != self.game.revision:
                reason += f"; it has revision {made_with} of the rules, not {self.game.revision}"
            raise Disagreement(line.time_ms, self.recording.line_number(line.offset), reason)
        self._read_line()
        if (line.kind in ("check", "result") or not self.checks_apply) and self.is_settled:
            self.agreed = self.offset

    @property
    def is_settled(self) -> bool:
        """False where a result has come, and its line has not."""
        return self.world.result_count <= self.noted

    def _apply(self, line: Line) -> str:
        """Play one line, and say how it disagrees, if it does."""
        world = self.world
        if line.kind in ("end", "close") and line.time_ms != world.now:
            return "its time is not that of the line before"
        world.advance(line.time_ms)
        if line.kind == "act":
            if world.over:
                return "the game is already over"
            world.act(*self.action(line))
        elif line.kind == "result":
            return self._apply_result(parse_result(line.data))
        elif line.kind == "check" and self.checks_apply:
            if checksum(self.game.facts_of(world)) != line.data.decode().lower():
                return "the state is not the one recorded"
        elif line.kind == "end":
            self.ended = True
        elif line.kind == "damaged":
            return line.data.decode()
        return ""

    def _apply_result(self, note: ResultNote) -> str:
        results = self.world.results_from(note.number)
        if not results or _unworded(results[0]) != _unworded(note.result):
            return "the result is not the one recorded"
        self.noted = max(self.noted, note.number + 1)
        self.world.forget_results(note.number, self.recording.results)
        return ""


def _unworded(result: Result) -> Result:
    """The result without its labels, which may change from one release to the next."""
    return msgspec.structs.replace(result, label="", others=tuple(map(_unworded, result.others)))
