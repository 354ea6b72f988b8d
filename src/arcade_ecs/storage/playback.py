"""Runs a recording through a game's own systems, and checks it on the way."""

from functools import reduce
from operator import or_
from typing import Any

import msgspec

from arcade_ecs.catalogue import load_game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action, Result
from arcade_ecs.engine.system import PARKED, actions_of
from arcade_ecs.engine.world import World
from arcade_ecs.storage.recording import Line, Recording, checksum, parse_result


class Disagreement(Exception):
    """The rules do not give what the recording says."""

    def __init__(self, line: Line, reason: str) -> None:
        super().__init__(f"disagrees at {line.time_ms / 1000:.3f} s (line {line.number}): {reason}")
        self.line = line


class Playback:
    """Close it, or take its world and close that."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        try:
            self.game = load_game(recording.header.game)
            self._data = self._decoded()
            self.world = self._new_world()
        except BadInput as error:
            raise BadInput(f"cannot play {recording.name}: {error}") from None
        self._next = 0

    def close(self) -> None:
        self.world.close()

    def _new_world(self) -> World:
        header = self.recording.header
        return World(self.game.systems, self.game.options(**header.options), header.seed)

    def _decoded(self) -> dict[int, Action | tuple[int, Result]]:
        """The action or result on each line that has one. Only the game's own actions pass."""
        kinds = reduce(or_, dict.fromkeys(actions_of(self.game.systems)), type(None))
        decode = msgspec.json.Decoder(kinds).decode
        found: dict[int, Any] = {}
        for line in self.recording.lines:
            try:
                if line.kind in ("act", "result"):
                    found[line.number] = (
                        decode(line.data) if line.kind == "act" else parse_result(line)
                    )
            except (ValueError, RecursionError) as error:
                raise BadInput(f"line {line.number} is damaged: {error}") from None
        return found

    @property
    def next_ms(self) -> int:
        """When something next happens."""
        lines = self.recording.lines
        return min(
            lines[self._next].time_ms if self._next < len(lines) else PARKED, *self.world.deadlines
        )

    def seek(self, time_ms: int) -> None:
        """Go to a game time. Going back starts a new world. Raises Disagreement."""
        if time_ms < self.world.now:
            self.world.close()
            self.world, self._next = self._new_world(), 0
        lines = self.recording.lines
        while self._next < len(lines) and (line := lines[self._next]).time_ms <= time_ms:
            try:
                reason = self._apply(line)
            except Exception as error:  # A forged action may hold anything.
                reason = f"the rules refuse it ({type(error).__name__})"
            if reason:
                raise Disagreement(line, reason)
            self._next += 1
        self.world.advance(time_ms)

    def finish(self) -> World:
        self.seek(self.recording.length_ms)
        return self.world

    def _apply(self, line: Line) -> str:
        """Play one line, and say how it disagrees, if it does."""
        world, data = self.world, self._data.get(line.number)
        world.advance(line.time_ms)
        if isinstance(data, Action):
            if world.over:
                return "the game is already over"
            world.act(data)
        elif data:
            number, result = data
            found = world.results[number : number + 1]  # Its label is only wording.
            if [msgspec.structs.replace(one, label=result.label) for one in found] != [result]:
                return "the result is not the one recorded"
        elif line.kind == "check" and checksum(world) != line.data.lower():
            return "the state is not the one recorded"
        return ""
