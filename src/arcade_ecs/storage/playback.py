"""Runs a recording through a game's own systems, and checks it on the way."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property, reduce
from operator import attrgetter, or_
from typing import Any, NamedTuple

import msgspec

from arcade_ecs.engine import snapshot
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action, Result
from arcade_ecs.engine.system import PARKED, actions_of
from arcade_ecs.engine.world import World
from arcade_ecs.games.contract import Game
from arcade_ecs.storage.checks import checksum
from arcade_ecs.storage.recording import CLOSING_KINDS, Line, Recording, parse_result

KEYFRAME_STEPS = 1000
"""A seek goes back to a keyframe, and from there replays about this many steps at most."""
MOST_KEYFRAMES = 1000
_STRIDE_MS = 100


class Disagreement(Exception):
    """The rules do not give what the recording says."""

    def __init__(self, line: Line, reason: str) -> None:
        super().__init__(f"disagrees at {line.time_ms / 1000:.3f} s (line {line.number}): {reason}")
        self.line = line


class Moment(NamedTuple):
    """A place in a recording. Several moves may share one game time."""

    lines: int
    """How many lines have been played."""
    time_ms: int


class Playback:
    """Close it, or take its world and close that. `world` is one to go on from."""

    def __init__(self, recording: Recording, game: Game, world: World | None = None) -> None:
        self.recording, self.game = recording, game
        header = recording.header
        try:
            if header.revision > game.revision:
                raise BadInput(
                    f"it needs revision {header.revision} of the rules; upgrade the game"
                )
            self._options = game.options(**header.options)
        except BadInput as error:
            raise BadInput(f"cannot play {recording.name}: {error}") from None
        self.world = world or self._new_world()
        self.checks_apply = header.facts == bool(game.facts)
        """Checks of whole components are passed over once a game has `facts`."""
        self.agreed = self._next = 0
        """How many lines are known to be sound."""
        kinds = reduce(or_, dict.fromkeys(actions_of(game.systems)), type(None))
        # Only the game's own actions pass.
        self._decode: Callable[[str], Any] = msgspec.json.Decoder(kinds).decode
        self._keyframes: list[tuple[Moment, bytes]] = []
        self._keyframe_gap = self._next_keyframe = KEYFRAME_STEPS

    def close(self) -> None:
        self.world.close()

    def _new_world(self) -> World:
        header = self.recording.header
        return World(self.game.systems, self._options, header.seed, header.revision)

    def check_lines(self) -> None:
        """Raise BadInput if any action or result cannot be read."""
        for line in self.recording.lines:
            try:
                if line.kind in ("act", "result"):
                    (self._decode if line.kind == "act" else parse_result)(line.data)
            except (ValueError, RecursionError) as error:
                reason = f"line {line.number} is damaged: {error}"
                raise BadInput(f"cannot play {self.recording.name}: {reason}") from None

    # Places

    @property
    def moment(self) -> Moment:
        return Moment(self._next, self.world.now)

    @property
    def next_ms(self) -> int:
        """When something next happens."""
        lines = self.recording.lines
        line_ms = lines[self._next].time_ms if self._next < len(lines) else PARKED
        return min(line_ms, *self.world.deadlines)

    def moment_at(self, time_ms: int) -> Moment:
        played = bisect_right(self.recording.lines, time_ms, key=attrgetter("time_ms"))
        return Moment(played, time_ms)

    @cached_property
    def before_moves(self) -> list[Moment]:
        """The last moment before each move."""
        return [
            Moment(number, line.time_ms)
            for number, line in enumerate(self.recording.lines)
            if line.kind == "act" and self.game.is_move(self._decode(line.data))
        ]

    def action_at(self, moment: Moment) -> Action:
        """For one of `before_moves`."""
        action: Action = self._decode(self.recording.lines[moment.lines].data)
        return action

    # Moving. All of these raise Disagreement.

    def finish(self) -> World:
        """Play to the end, with no keyframes."""
        while self._next < len(self.recording.lines):
            self._play_line()
        return self.world

    def seek(self, time_ms: int) -> None:
        while not self.approach(self.moment_at(time_ms), KEYFRAME_STEPS):
            pass

    def approach(self, target: Moment, effort: int) -> bool:
        """Go towards a moment for about that many lines and steps. True once it is reached."""
        self._jump_towards(target)
        world, lines = self.world, self.recording.lines
        limit = world.steps + self._next + effort
        while self.moment != target and world.steps + self._next < limit:
            due_ms = lines[self._next].time_ms if self._next < target.lines else target.time_ms
            if (stride_ms := min(world.deadlines) + _STRIDE_MS) < due_ms:
                world.advance(stride_ms)
            elif self._next < target.lines:
                self._play_line()
            else:
                world.advance(due_ms)
            if world.steps >= self._next_keyframe and self.game.facts:
                self._add_keyframe()
        return self.moment == target

    def _jump_towards(self, target: Moment) -> None:
        """Start from the last keyframe before the target, unless the world is nearer already."""
        count = bisect_right(self._keyframes, target, key=lambda keyframe: keyframe[0])
        moment, frozen = self._keyframes[count - 1] if count else (Moment(0, 0), b"")
        if not moment <= self.moment <= target:
            self.world.close()
            world = snapshot.thaw(frozen, self.game.systems, self._options, self._results)
            self.world, self._next = (world, moment.lines) if world else (self._new_world(), 0)
            if not world:
                self._keyframes.clear()

    def _add_keyframe(self) -> None:
        if frozen := snapshot.freeze(self.world, len(self.game.systems)):
            self._keyframes.append((self.moment, frozen))
        if len(self._keyframes) > MOST_KEYFRAMES:
            del self._keyframes[::2]
            self._keyframe_gap *= 2
        self._next_keyframe = self.world.steps + max(self._keyframe_gap, self.world.population)

    def _results(self) -> list[Result]:
        lines = self.recording.lines
        return [parse_result(line.data).result for line in lines if line.kind == "result"]

    def _play_line(self) -> None:
        line = self.recording.lines[self._next]
        try:
            reason = self._apply(line)
        except Exception as error:  # A forged action may hold anything.
            reason = f"the rules refuse it ({type(error).__name__})"
        if reason:
            if (made_with := self.world.revision) != self.game.revision:
                reason += f"; it has revision {made_with} of the rules, not {self.game.revision}"
            raise Disagreement(line, reason)
        self._next += 1
        if line.kind == "check" or not self.checks_apply:
            self.agreed = self._next

    def _apply(self, line: Line) -> str:
        """Play one line, and say how it disagrees, if it does."""
        world = self.world
        if line.kind in CLOSING_KINDS and line.time_ms != world.now:
            return "its time is not that of the line before"
        world.advance(line.time_ms)
        if line.kind == "act":
            if world.over:
                return "the game is already over"
            world.act(self._decode(line.data))
        elif line.kind == "result":
            note = parse_result(line.data)
            found = world.results_from(note.number)[:1]
            reworded = [msgspec.structs.replace(one, label=note.result.label) for one in found]
            if reworded != [note.result]:
                return "the result is not the one recorded"
        elif line.kind == "check" and self.checks_apply:
            agrees = checksum(self.game.facts_of(world)) == line.data.lower()
            return "" if agrees else "the state is not the one recorded"
        return ""
