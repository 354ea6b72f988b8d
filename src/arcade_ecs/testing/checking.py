"""Plays a game at random, and says which steps led to a fault."""

import sys
import traceback
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, fields
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from arcade_ecs.authoring.python_file import Place
from arcade_ecs.authoring.rehearsal import rehearse_declarations
from arcade_ecs.authoring.validation import check_controls, check_parts
from arcade_ecs.contract.catalogue import load_game
from arcade_ecs.contract.game import Game, StartOptions
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.options import Options
from arcade_ecs.engine.world import World
from arcade_ecs.session.request import Request
from arcade_ecs.testing.audit import Fault
from arcade_ecs.testing.monkey import Monkey
from arcade_ecs.testing.pilot import read_options
from arcade_ecs.testing.trial import Step, Trial

_NOT_THE_AUTHORS = {"arcade_ecs", "esper", "prompt_toolkit", *sys.stdlib_module_names}


@dataclass(frozen=True, kw_only=True)
class _Repeatable(Game):
    """A game with the same fresh seeds each time. A seed in the request would make it practice."""

    seeds: Random

    def new_world(
        self, options: Options, seed: int | None, *, autopilot: bool = False, seats: int = 1
    ) -> World:
        if seed is None:
            seed = int(self.seeds.random() * 2**53)
        return super().new_world(options, seed, autopilot=autopilot, seats=seats)


async def check(
    game: str | Game,
    /,
    *,
    size: tuple[int, int] = (80, 24),
    steps: int | Sequence[tuple[str | int, ...]] = 300,
    run: int = 1,
    options: Mapping[str, object] = {},
    **more: object,
) -> None:
    """Play about that many random steps, or the ones given. Another `run` has other luck.

    Raises AssertionError for a fault in the game, and BadInput for options that it does not take.
    """
    __tracebackhide__ = True
    options = {**options, **more}
    name = "game" if isinstance(game, Game) else game
    loaded = game if isinstance(game, Game) else load_game(game)
    check_parts(loaded)
    chosen = read_options(loaded, options)
    loaded.options(**loaded.options.pick(chosen))  # This raises for a bad combination.
    if StartOptions(**StartOptions.pick(chosen)).autopilot and not loaded.autopilot:
        raise BadInput(f"{loaded.title} has no autopilot")
    parts = {field.name: getattr(loaded, field.name) for field in fields(Game)}
    request = Request(name, _Repeatable(**parts, seeds=Random(f"seeds/{run}")), chosen)
    taken: list[Step] = []
    with TemporaryDirectory(prefix="arcade-ecs-") as folder:
        try:
            check_controls(loaded)
            rehearse_declarations(loaded)
            async with AsyncExitStack() as stack:
                trial = Trial(request, Path(folder), size, stack)
                await trial.open()
                trial.rehearse_endings()
                to_take = Monkey(trial, run).steps(steps) if isinstance(steps, int) else steps
                for step in to_take:
                    taken.append(step)
                    await trial.take(step)
            trial.audit.recordings()
        except Exception as error:
            what = error if isinstance(error, Fault) else f"it raised {error!r}"
            what = f"{what}{_authors_line(error)}"
            words = [repr(game) if isinstance(game, str) else "GAME", f"{size=}", f"{run=}"]
            if options:
                words.append(f"{options=}")
            raise AssertionError(f"{loaded.title}: {what}\n{_call(words, taken)}") from error


def _authors_line(error: BaseException) -> str:
    """The last line of the game's own code that the error, or its cause, passed through."""
    places = []
    for raised in filter(None, [error, error.__cause__]):
        for frame, line in traceback.walk_tb(raised.__traceback__):
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            if package not in _NOT_THE_AUTHORS:
                places.append(Place(frame.f_code.co_filename, line, frame.f_code.co_qualname))
    return f"\n{places[-1]}\n    {places[-1].source().strip()}" if places else ""


def _call(words: Sequence[str], steps: Sequence[Step]) -> str:
    """The call of `check` that takes these steps again, ready to paste."""
    lines = [""]
    for text in (f" {step!r}," for step in steps):
        if len(lines[-1] + text) > 88:
            lines.append("")
        lines[-1] += text
    listed = "".join(f"   {line}\n" for line in lines if line)
    return f"To see it again:\n\nawait check({', '.join(words)}, steps=[\n{listed}])"
