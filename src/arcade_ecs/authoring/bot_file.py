"""The bot in a file, for `--bot`: a function `move(seen)` that plays at a person's pace."""

import inspect
import random
import reprlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, ClassVar

from arcade_ecs.authoring.python_file import PythonFile
from arcade_ecs.contract.bots import PATIENCE, REST_MS, Bots, check_seen
from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action, Event, Finished
from arcade_ecs.engine.system import Question, System, on

_SHORT = reprlib.Repr()
_SHORT.maxother = 50
_SHORT.maxstring = 50


class BotFile(PythonFile):
    """A file that defines `move(seen)`."""

    module = "arcade_bot_file"

    def playing(self, game: Game) -> Game:
        """The game, with this bot as its autopilot. Raises BadInput."""
        self._move  # noqa: B018 (a mistake in the file is named before the game begins)
        player = type("Bot", (Player,), {"file": self, "bots": bots_of(game)})
        return replace(game, autopilot=player)

    @cached_property
    def _move(self) -> Callable[[Any], object]:
        if self.path.suffix.lower() != ".py":
            raise BadInput(f"--bot takes a Python file, such as bot.py, and not {self.path.name}")
        try:
            move = self.run().get("move")
            if not callable(move):
                raise BadInput("it needs a function `def move(seen):`")
            if inspect.iscoroutinefunction(move) or inspect.isgeneratorfunction(move):
                raise BadInput("move must return its move; leave out `async` and `yield`")
        except Exception as error:
            raise BadInput(self.report(error)) from None
        found: Callable[[Any], object] = move
        return found

    def ask(self, seen: Any) -> object:
        """The bot's move: one of `seen.moves`, or None to wait. Raises BadInput."""
        try:
            move = self._move(seen)
            if move is None:
                return None
            with suppress(ValueError):  # The move is not among them.
                return seen.moves[seen.moves.index(move)]  # The bot's own may hold a fraction.
        except (Exception, SystemExit) as error:
            raise BadInput(self.report(error)) from None
        raise BadInput(
            f"{self.path.name}: move returned {_SHORT.repr(move)}, which is not in seen.moves: "
            + _SHORT.repr(list(seen.moves))
        )


class Player(System[Any]):
    """The system that asks a bot, off the loop. The game does not wait while the bot thinks."""

    file: ClassVar[BotFile]
    bots: ClassVar[Bots]

    def start(self) -> None:
        self.bots.all_moves(self.options)  # This raises for options that no bot can play.
        random.seed(f"{self.world.seed}/bot")  # So that a seed repeats a bot's dice too.
        self.asking: Question | None = None
        self.waits = 0
        self.world.listen(Action, self.pause)
        self.wake()

    def period(self) -> int:
        return self.bots.pace_ms

    def pause(self, _: Event, time_ms: int | None = None) -> None:
        """Drop any question about the old position, and look again after that time."""
        self.asking = None
        self.waits = 0
        self.park()
        self.wake(time_ms)

    @on(Finished)
    def rest(self, event: Event) -> None:
        if not self.world.over:
            self.pause(event, REST_MS)

    def process(self) -> None:
        world = self.world
        self.park()
        if world.result and self.bots.next_round:
            world.act(self.bots.next_round)
            return
        seen = self.bots.see(world)
        at_rest = world.at_rest
        check_seen(seen)
        self.asking = partial(self.answer, seen, at_rest=at_rest) if seen.moves else None
        if seen.moves or not at_rest:
            self.wake()

    def question(self) -> Question | None:
        asking = self.asking
        self.asking = None
        return asking

    def answer(self, seen: Any, *, at_rest: bool) -> Sequence[Action]:
        move = self.file.ask(seen)
        if move is not None:
            return self.bots.actions(move, seen)
        if at_rest:
            self.waits += 1
        if self.waits >= PATIENCE:
            raise BadInput(
                f"{self.file.path.name}: move returned None {PATIENCE} times in a row, "
                "while the game waits for one of " + _SHORT.repr(list(seen.moves))
            )
        return ()


def bots_of(game: Game) -> Bots:
    if game.bots is None:
        raise BadInput(f"{game.title} does not say what a bot can see; its Game needs `bots`")
    return game.bots


def options_for_a_bot(game: Game, chosen: Mapping[str, object]) -> dict[str, object]:
    """The chosen options, over the game's own for bots. Raises BadInput if none can play them."""
    options = game.options.overlay(bots_of(game).options, chosen)
    bots_of(game).all_moves(game.options(**game.options.pick(options)))
    return options


@cache
def load_with_bot(load: Callable[[str], Game], path: Path, name: str) -> Game:
    """The game with the file's bot, loaded once in each process of a simulation."""
    return BotFile(path).playing(load(name))
