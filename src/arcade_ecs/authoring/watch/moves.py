"""The moves of one game, kept as data so that they outlast the classes that they were made of."""

from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.events import Action
from arcade_ecs.engine.system import actions_of
from arcade_ecs.engine.world import World


class Move(NamedTuple):
    """An action as a recording would hold it, with the name of its class."""

    time_ms: int
    seat: int | None
    name: str
    data: bytes

    def __str__(self) -> str:
        _tag, *values = msgspec.json.decode(self.data)
        return f"{self.name}({', '.join(map(repr, values))})"


class Moves:
    """The moves of one game, which can be played again in a new world.

    Moves that lie ahead of the world, as after a step back, stay until another is made.
    """

    def __init__(self) -> None:
        self._moves: list[Move] = []
        self._steps_at_played: list[int] = []
        """For each move that has been played, the world's count of steps at it."""
        self.misfits = 0
        """How many of the played moves the rules had no action for."""
        self._replaying = False

    @property
    def played(self) -> list[Move]:
        return self._moves[: len(self._steps_at_played)]

    def follow(self, world: World, game: Game, *, by_a_bot: bool) -> None:
        """Turn to a new world, or to a fork of the last. A bot makes its own moves again."""
        self._world = world
        self._by_a_bot = by_a_bot
        self.misfits = 0
        self._kinds = {kind.__name__: kind for kind in actions_of(game.systems)}
        still_played = bisect_right(self._steps_at_played, world.steps) if world.steps else 0
        del self._steps_at_played[still_played:]
        world.listen(Action, self._hear)

    def leave(self) -> None:
        """Stop listening, since what the arcade sends as it closes a game is no move."""
        self._world.stop_listening(Action, self._hear)

    def _hear(self, action: Action) -> None:
        if self._replaying or self._by_a_bot:
            return
        world = self._world
        data = msgspec.json.encode(action)
        self.drop_the_rest()
        self._moves.append(Move(world.now, world.seat, type(action).__name__, data))
        self._steps_at_played.append(world.steps)

    def drop_the_rest(self) -> None:
        del self._moves[len(self._steps_at_played) :]

    def _next_move(self) -> Move | None:
        played_count = len(self._steps_at_played)
        return self._moves[played_count] if played_count < len(self._moves) else None

    @property
    def next_ms(self) -> int | None:
        """When the next step or move is due."""
        if self._world.over:
            return None
        times = [due for _, due in self._world.timers() if due is not None]
        if move := self._next_move():
            times.append(move.time_ms)
        return min(times, default=None)

    def play(self, until_ms: int, on_step: Callable[[int], object]) -> None:
        """Bring the world to that time, or to its end. `on_step` gets the time of each step."""
        world = self._world
        self._replaying = True
        try:
            if self._by_a_bot:
                world.run(0)
            while True:
                due = self.next_ms
                if due is None or due > until_ms:
                    break
                on_step(due)
                if self._by_a_bot:
                    world.run(due - world.now)  # Unlike `advance`, this asks the bot.
                else:
                    world.advance(due)
                self._play_due_moves()
            if not world.over:
                world.advance(until_ms)
        finally:
            self._replaying = False

    def _play_due_moves(self) -> None:
        world = self._world
        while move := self._next_move():
            if move.time_ms > world.now:
                return
            self._steps_at_played.append(world.steps + 1)
            try:
                action = msgspec.json.decode(move.data, type=self._kinds[move.name])
            except (KeyError, msgspec.ValidationError):
                self.misfits += 1
            else:
                world.act(action, move.seat)
