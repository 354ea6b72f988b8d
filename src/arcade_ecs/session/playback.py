"""Runs a recording through a game's own systems, and checks it on the way.

It holds one block of the file and a bounded number of keyframes, however long the game.
"""

import sys
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property, reduce
from operator import itemgetter, or_
from typing import Any, NamedTuple

import msgspec

from arcade_ecs.contract.game import Game
from arcade_ecs.engine import snapshot, watchdog
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action, Forfeit, Result
from arcade_ecs.engine.system import PARKED, actions_of
from arcade_ecs.engine.world import World
from arcade_ecs.storage.folders import cause
from arcade_ecs.storage.recording import BadLine, Line, Recording, checksum, parse_result

KEYFRAME_STEPS = 1000
"""A seek goes back to a keyframe, and from there replays about this many steps at most."""
KEYFRAME_BYTES, FEWEST_KEYFRAMES = 3 << 20, 16
_STRIDE_MS = 100


class Disagreement(Exception):
    """The rules do not give what the recording says."""

    def __init__(self, time_ms: int, line: int, reason: str) -> None:
        super().__init__(f"disagrees at {time_ms / 1000:.3f} s (line {line}): {reason}")
        self.line = line


class Moment(NamedTuple):
    """A place in a recording. Several moves may share one game time."""

    time_ms: int
    offset: int = sys.maxsize
    """Of the first line at that time that has not been played. By default, all have."""


BEGINNING = Moment(0, 0)


class Playback:
    """Close it, or take its world and close that. `start` is a world and its offset."""

    def __init__(
        self, recording: Recording, game: Game, start: tuple[World, int] | None = None
    ) -> None:
        self.recording, self.header, self.game = recording, recording.header, game
        if (revision := self.header.revision) > game.revision:
            raise BadInput(f"it needs revision {revision} of the rules; upgrade the game")
        self._options = game.options(**self.header.options)
        self.checks_apply = self.header.facts == bool(game.facts)
        """Checks of whole components are passed over once a game has `facts`."""
        self.ended = False
        self._keyframes: list[tuple[Moment, int, bytes]] = []
        self._keyframe_gap = self._next_keyframe = KEYFRAME_STEPS
        # Only the game's own actions pass.
        systems = [*game.systems, *filter(None, [game.autopilot])]
        kinds = reduce(or_, dict.fromkeys(actions_of(systems)), Forfeit)
        self._decode: Callable[[bytes], Any] = msgspec.json.Decoder(kinds).decode
        self._go_from(*start or (None, 0))

    def close(self) -> None:
        self.world.close()

    def _go_from(self, world: World | None, offset: int) -> None:
        header = self.header
        self.world = world or World(
            self.game.systems, self._options, header.seed, header.revision, header.seats
        )
        for kind in actions_of([*filter(None, [self.game.autopilot])]):
            self.world.listen(kind, lambda _: None)  # It is recorded, and its bot is not here.
        self.offset = self.agreed = offset if world else self.recording.start
        """Where the next line is, and how far the file is known to be sound."""
        self.noted = max(self.world.result_count, header.inherited)
        """How many results the lines so far account for."""
        self._lines = self.recording.lines(self.offset)
        self._read_line()

    def _read_line(self) -> None:
        """A line that cannot be read stands in for itself, and disagrees when its turn comes."""
        self._line: Line | None
        try:
            self._line = next(self._lines, None)
            self.offset = self._line.offset if self._line else self.recording.size
        except (BadLine, OSError) as error:
            self._line = Line(self.offset, self.world.now, "damaged", cause(error).encode())

    def action(self, line: Line) -> tuple[Action, int | None]:
        seat, bracket, rest = line.data.partition(b"[")
        return self._decode(bracket + rest), int(seat) if seat else None

    # Places

    @cached_property
    def end(self) -> Moment:
        """This reads the whole file, and raises BadInput if any line of it cannot be read."""
        time_ms = 0
        for line in self.recording.lines():
            time_ms, self.ended = line.time_ms, self.ended or line.kind == "end"
            try:
                if line.kind in ("act", "result"):
                    self.action(line) if line.kind == "act" else parse_result(line.data)
            except (ValueError, RecursionError) as error:
                raise self.recording.bad_line(line.offset, f"is damaged: {error}") from None
        return Moment(time_ms)

    @property
    def moment(self) -> Moment:
        line, now = self._line, self.world.now
        return Moment(now, line.offset) if line and line.time_ms <= now else Moment(now)

    @property
    def next_ms(self) -> int:
        """When something next happens."""
        return min(self._line.time_ms if self._line else PARKED, *self.world.deadlines)

    @cached_property
    def _moves(self) -> "array[int]":
        """A time and an offset in each number."""
        acts = (line for line in self.recording.lines() if line.kind == "act")
        moves = (line for line in acts if self.game.is_move(self.action(line)[0]))
        return array("q", (line.time_ms << 32 | line.offset for line in moves))

    @property
    def move_count(self) -> int:
        return len(self._moves)

    def before_move(self, number: int) -> Moment:
        return Moment(*divmod(self._moves[number], 1 << 32))

    def moves_before(self, moment: Moment) -> int:
        return bisect_left(range(self.move_count), moment, key=self.before_move)

    @property
    def next_action(self) -> Action:
        """Ask it just before a move."""
        assert self._line
        return self.action(self._line)[0]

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
            line = self._line if self._line and self._line[1::-1] < target else None
            due_ms = line.time_ms if line else target.time_ms
            if (stride_ms := min(world.deadlines) + _STRIDE_MS) < due_ms:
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
        count = bisect_right(self._keyframes, target, key=itemgetter(0))
        moment, offset, frozen = self._keyframes[count - 1] if count else (BEGINNING, 0, b"")
        if not moment <= self.moment <= target:
            self.world.close()
            world = snapshot.thaw(frozen, self.game.systems, self._options, self.recording.results)
            self._go_from(world, offset)
            if count and not world:
                self._keyframes.clear()

    def _add_keyframe(self) -> None:
        keyframes = self._keyframes
        if frozen := snapshot.freeze(self.world, len(self.game.systems)):
            keyframes.append((self.moment, self.offset, frozen))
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
            if (made_with := self.world.revision) != self.game.revision:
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
            note = parse_result(line.data)
            if [*map(_unworded, world.results_from(note.number)[:1])] != [_unworded(note.result)]:
                return "the result is not the one recorded"
            self.noted = max(self.noted, note.number + 1)
            world.forget_results(note.number, self.recording.results)
        elif line.kind == "check" and self.checks_apply:
            agrees = checksum(self.game.facts_of(world)) == line.data.decode().lower()
            return "" if agrees else "the state is not the one recorded"
        self.ended |= line.kind == "end"
        return line.data.decode() if line.kind == "damaged" else ""


def _unworded(result: Result) -> Result:
    """A label may change from one release to the next."""
    return msgspec.structs.replace(result, label="", others=tuple(map(_unworded, result.others)))
