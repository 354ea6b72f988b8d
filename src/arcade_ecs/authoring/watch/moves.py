"""The moves of one game, kept as data so that they outlast the classes that they were made of."""

from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import msgspec

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.events import Action
from arcade_ecs.engine.system import actions_of
from arcade_ecs.engine.world import World


class Move(NamedTuple):
    time_ms: int
    seat: int | None
    name: str
    data: bytes

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(repr, msgspec.json.decode(self.data)[1:]))})"


class Moves:
    """Those that lie ahead of the world, as after a step back, stay until another is made."""

    def __init__(self) -> None:
        self._moves: list[Move] = []
        self._steps: list[int] = []
        """For each that has been played, the world's count of steps at it."""
        self.misfits = 0
        """How many of those the rules had no action for."""
        self._replaying = False

    @property
    def played(self) -> list[Move]:
        return self._moves[: len(self._steps)]

    def follow(self, world: World, game: Game, by_a_bot: bool) -> None:
        """A new world, or one that has been forked from the last. A bot makes its moves again."""
        self._world, self._by_a_bot, self.misfits = world, by_a_bot, 0
        self._kinds = {kind.__name__: kind for kind in actions_of(game.systems)}
        del self._steps[bisect_right(self._steps, world.steps) if world.steps else 0 :]
        world.listen(Action, self._hear)

    def leave(self) -> None:
        """What the arcade sends as it closes a game, such as `Game.give_up`, is no move."""
        self._world.stop_listening(Action, self._hear)

    def _hear(self, action: Action) -> None:
        if not (self._replaying or self._by_a_bot):
            world, data = self._world, msgspec.json.encode(action)
            self.drop_the_rest()
            self._moves.append(Move(world.now, world.seat, type(action).__name__, data))
            self._steps.append(world.steps)

    def drop_the_rest(self) -> None:
        del self._moves[len(self._steps) :]

    @property
    def next_ms(self) -> int | None:
        """When the next step or move is due."""
        times = [due for _, due in self._world.timers() if due is not None]
        times += [move.time_ms for move in self._moves[len(self._steps) :][:1]]
        return None if self._world.over else min(times, default=None)

    def play(self, until_ms: int, on_step: Callable[[int], object]) -> None:
        """Bring the world to that time, or to its end. `on_step` gets the time of each step."""
        world, self._replaying = self._world, True
        try:
            world.run(0) if self._by_a_bot else None
            while (due := self.next_ms) is not None and due <= until_ms:
                on_step(due)
                world.run(due - world.now) if self._by_a_bot else world.advance(due)
                self._play_those_due()
            if not world.over:
                world.advance(until_ms)
        finally:
            self._replaying = False

    def _play_those_due(self) -> None:
        world, moves, steps = self._world, self._moves, self._steps
        while len(steps) < len(moves) and (move := moves[len(steps)]).time_ms <= world.now:
            action = None
            with suppress(KeyError, msgspec.ValidationError):
                action = msgspec.json.decode(move.data, type=self._kinds[move.name])
            steps.append(world.steps + 1)
            if action is None:
                self.misfits += 1
            else:
                world.act(action, move.seat)
