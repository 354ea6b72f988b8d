"""Any game that declares `Bots`, as a Gymnasium environment."""

from collections.abc import Sequence
from copy import copy, deepcopy
from operator import index
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from gymnasium import Env
from gymnasium.error import InvalidAction, ResetNeeded
from numpy.typing import NDArray

from arcade_ecs.authoring.bot_file import bots_of, options_for_a_bot
from arcade_ecs.authoring.game_file import name_in_any_file
from arcade_ecs.contract.bots import PATIENCE, REST_MS, check_seen
from arcade_ecs.contract.catalogue import Catalogue, load_game
from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action, Outcome, Result
from arcade_ecs.engine.streams import SEEDS
from arcade_ecs.engine.world import World
from arcade_ecs.gym.spaces import ActionSpace, Observation, Observer

ROUNDS_AT_A_TABLE = 2000
"""After so many rounds a new world takes over, so that memory does not grow."""
_LEAST_PENALTY = 1.0
_MASKS_KEPT = 64
_INT8 = np.dtype(np.int8)
_PICKLED = ("spec", "action_space", "_np_random", "_np_random_seed", "_has_ended", "_waits")


class ArcadeEnv(Env[Observation, Any]):
    """An episode is one game, or one round. Action number n makes `moves[n]`.

    `game` is an installed game's name or a `Game`, and the other keywords are its options.
    """

    metadata: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 5}

    def __init__(self, game: str | Game, render_mode: str | None = None, **options: Any) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise BadInput(f"render_mode is 'ansi' or 'rgb_array', and not {render_mode!r}")
        if "seed" in options:
            raise BadInput("give the seed to reset, as in env.reset(seed=1)")
        self._given = game
        self._given_options = options
        if isinstance(game, str):
            game = load_game(game)
        bots = bots_of(game)
        self._game = game
        self._bots = bots
        if bots.features is None:
            raise BadInput(f"{game.title} gives a learner nothing; its Bots needs `features`")
        chosen = options_for_a_bot(game, {**game.simulation.options, **options})
        self._options = game.options(**chosen)
        self._is_timed = game.is_action
        waiting = [None] if self._is_timed else []
        self.moves: tuple[Any, ...] = (*waiting, *bots.all_moves(self._options))
        """All the moves. In a game that runs on by itself, the first is None, which waits."""
        self.seen: Any = None
        """What a bot in a file would be given now."""
        self.render_mode = render_mode
        self.metadata = self.metadata | {"render_fps": max(1000 // bots.pace_ms, 1)}
        self._observer = Observer(bots.features(self._options))
        self.action_space = ActionSpace(len(self.moves))
        self.observation_space = self._observer.space()
        self._numbers = {move: number for number, move in enumerate(self.moves)}
        self._masks: dict[int, tuple[Sequence[Any], bytearray]] = {}
        self._mask = b""
        """A byte for each action, which is 1 if the action is legal now."""
        self._world: World | None = None
        self._log: list[tuple[int, Action]] = []
        """Each action that the world has taken, with its time."""
        self._has_ended = False
        self._waits = 0

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A copy plays on by itself, and knows the hidden cards and mines."""
        twin = object.__new__(type(self))
        memo[id(self)] = twin
        vars(twin).update(vars(self), _masks=copy(self._masks))
        twin._np_random = deepcopy(self._np_random, memo)
        twin.action_space = deepcopy(self.action_space, memo)
        twin.observation_space = deepcopy(self.observation_space, memo)
        if self._world:
            twin._take(self._world.copy(), self._log)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """No world can be pickled, so it goes as its seed and its actions."""
        world = self._world
        return {
            "made": (self._given, self.render_mode, self._given_options),
            "played": world and (world.seed, self._log, world.now),
            "kept": {name: getattr(self, name) for name in _PICKLED},
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        game, render_mode, options = state["made"]
        ArcadeEnv.__init__(self, game, render_mode, **options)
        vars(self).update(state["kept"])
        if state["played"]:
            seed, log, now = state["played"]
            world = self._new_world(seed)
            for time_ms, action in log:
                world.advance(time_ms)
                world.act(action)
            world.advance(now)
            self._show(world, self._bots.see(world))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """With no seed, a round that has ended is followed by the next at the same table."""
        if options:
            raise BadInput("give the game's options to gymnasium.make, and not to reset")
        if seed is not None and seed > SEEDS[-1]:
            raise BadInput(f"a seed has at most 64 bits, unlike {seed}")
        super().reset(seed=seed)
        world = self._world
        goes_on = seed is None and self._has_ended and self._game.rounds
        self._has_ended = False
        self._waits = 0
        if world and goes_on and not world.over and world.result_count < ROUNDS_AT_A_TABLE:
            return self._begin_next_round(world)
        if seed is None:
            seed = self.np_random.bit_generator.random_raw() >> 1  # `integers(2**63)`, but quick.
        world = self._new_world(seed)
        self._play_on(world, 0)
        seen = self._bots.see(world)
        if self.seen is None:  # Only the first reset checks, so that no step pays for it.
            check_seen(seen)
            self._observer.check(seen)
        return self._show(world, seen)

    def _begin_next_round(self, world: World) -> tuple[Observation, dict[str, Any]]:
        steps_before = world.steps
        world.advance(world.now + REST_MS)
        if self._bots.next_round:
            world.act(self._bots.next_round)
        self._play_on(world, 0)
        if world.steps == steps_before and not self._is_timed:  # The table is as it was left.
            return self._show(world, self.seen)
        return self._show(world, self._bots.see(world))

    def _play_on(self, world: World, time_ms: int) -> None:
        """Let that time pass. A game of turns goes further, until it waits for the player."""
        if self._is_timed:
            world.run(time_ms)
        else:
            world.advance(world.now + time_ms)
            world.run()

    def _new_world(self, seed: int) -> World:
        self.close()
        return self._take(self._game.new_world(self._options, seed), ())

    def _take(self, world: World, so_far: Sequence[tuple[int, Action]]) -> World:
        """Make a world the one in play, and log its actions after those that it has had."""
        log = list(so_far)
        self._world = world
        self._log = log
        world.listen(Action, lambda action: log.append((world.now, action)))
        return world

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask rules out only lets time pass, and is fined if the game waits."""
        world = self._world
        if world is None:
            raise ResetNeeded("call reset before step")
        try:
            action = index(action)
            if action < 0:
                raise IndexError
            move = self.moves[action]
        except (TypeError, IndexError):
            last = len(self.moves) - 1
            raise InvalidAction(f"{action!r} is not a whole number from 0 to {last}") from None
        if self._has_ended:
            observation, info = self._show(world, self.seen)
            return observation, 0.0, True, False, info
        bots = self._bots
        before = self.seen
        results_before = world.result_count
        is_stalling = False
        if move is not None and before.moves and self._mask[action]:
            self._waits = 0
            for game_action in bots.actions(move, before):
                world.act(game_action)
        elif world.at_rest:
            self._waits += 1
            is_stalling = not self._mask[action]
        self._play_on(world, bots.pace_ms)
        observation, info = self._show(world, bots.see(world))
        result = None
        if world.result_count > results_before:
            result = world.result or world.results[-1]
            self._has_ended = True
            info["outcome"] = str(result.outcome)
        reward = float(bots.reward(before, self.seen, result))
        if is_stalling:
            reward = min(reward, 0.0) - self._penalty(world)
        return observation, reward, self._has_ended, self._waits >= PATIENCE, info

    def _penalty(self, world: World) -> float:
        """The cost of stalling: so much that not even a later win leaves it ahead of a loss."""
        bots = self._bots
        if bots.penalty is not None:
            return bots.penalty

        def reward_for(outcome: Outcome) -> float:
            result = Result(outcome, score=1, label="", time_ms=world.now, assisted=False)
            return float(bots.reward(self.seen, self.seen, result))

        win = max(reward_for(Outcome.WON), 0.0)
        loss = min(reward_for(Outcome.LOST), 0.0)
        return max(win - loss, _LEAST_PENALTY)

    def _show(self, world: World, seen: Any) -> tuple[Observation, dict[str, Any]]:
        """Make this what the learner sees now, and give its observation and its `info`."""
        self.seen = seen
        flags = bytearray(self._mask_for(seen.moves))
        if not seen.moves or (self._is_timed and not world.at_rest):
            flags[0] = 1  # Action 0 waits. With it no mask is empty, not even at the end.
        self._mask = bytes(flags)
        return self._observer.observe(seen), {"action_mask": np.frombuffer(flags, _INT8)}

    def _mask_for(self, moves: Sequence[Any]) -> bytearray:
        """The mask of these moves. It is cached, since games hand out the same long tuples."""
        if cached := self._masks.get(id(moves)):
            return cached[1]
        flags = bytearray(len(self.moves))
        numbers = self._numbers
        try:
            for move in moves:
                flags[numbers[move]] = 1
        except KeyError as error:
            raise BadInput(f"`see` offers the move {error}, which `all_moves` leaves out") from None
        if len(self._masks) == _MASKS_KEPT:
            self._masks.clear()
        if isinstance(moves, tuple):  # A list may change.
            self._masks[id(moves)] = moves, flags  # While the tuple is held, no other has its id.
        return flags

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, by the name under which Stable-Baselines3 asks for it."""
        if self._world is None:
            raise ResetNeeded("call reset before action_masks")
        return np.frombuffer(self._mask, bool).copy()

    def render(self) -> Any:
        from arcade_ecs.gym import screen  # A learner that draws nothing need not import it.

        if self._world is None or self.render_mode is None:
            return None
        show = screen.text if self.render_mode == "ansi" else screen.picture
        return show(self._game, self._world)

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Write the episode so far as a recording, with the earlier rounds at its table."""
        from arcade_ecs.gym import recording

        if self._world is None:
            raise ResetNeeded("call reset before save")
        lines = recording.lines(_name_of(self._given), self._game, self._world, self._log)
        with Path(path).open("wb" if force else "xb") as file:
            file.writelines(lines)

    def close(self) -> None:
        if self._world:
            self._world.close()
        self._world = None


def _name_of(game: str | Game) -> str:
    """A game's installed name, or else a name that `run FILE.py replay` takes."""
    if isinstance(game, str):
        return game
    installed = Catalogue().working().items()
    alike = (name for name, one in installed if one.systems == game.systems)
    return next(alike, name_in_any_file(game))
