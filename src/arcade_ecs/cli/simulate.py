"""`GAME simulate`: the autopilot or a bot plays with no terminal, on virtual time."""

import json
import os
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

import click

from arcade_ecs.authoring.bot_file import load_with_bot, options_for_a_bot
from arcade_ecs.authoring.simulation import simulate
from arcade_ecs.cli import parameters
from arcade_ecs.contract.flags import flag, given
from arcade_ecs.contract.game import Game, StartOptions
from arcade_ecs.contract.simulation import Tally, win_rate
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Outcome
from arcade_ecs.engine.streams import fresh_seed
from arcade_ecs.engine.world import EndlessRun
from arcade_ecs.view.glyphs import printable


def _printing_aside(load: Callable[[str], Game], name: str) -> Game:
    """Load a game in a process whose prints go to stderr, and so stay out of the figures."""
    sys.stdout = sys.stderr
    return load(name)


def _mean_score(game: Game, tally: Tally) -> dict[str, float]:
    """In a game for points, a win rate cannot tell two bots apart that both always lose."""
    is_for_points = game.is_action or game.lower_is_better
    if not (game.simulation.report is win_rate and is_for_points and tally.score_squares):
        return {}
    mean, error = tally.mean_score()
    return {"mean_score": mean, "score_error": error}


def _print_table(figures: Mapping[str, object]) -> None:
    width = max(16, *(len(label.removesuffix("_percent")) + 2 for label in figures))
    for label, value in figures.items():
        caption = label.removesuffix("_percent").replace("_", " ")
        number = f"{value:z.3f}" if isinstance(value, float) else value
        unit = "%" if label.endswith("_percent") else ""
        click.echo(printable(f"{caption:<{width}}{number}{unit}"))


def simulate_command(name: str, game: Game, load: Callable[[str], Game]) -> click.Command:
    """A game's `simulate`. `load` is how another process gets the game, by its name."""
    rules = [option for option in game.options.settable() if option.rule]
    plan = game.simulation

    def run(
        count: int,
        jobs: int | None,
        seed: int | None,
        as_json: bool,
        bot: Path | None,
        **values: Any,
    ) -> None:
        chosen = {**plan.options, **given(rules, values)}
        load_player = load
        if bot:
            chosen = options_for_a_bot(game, chosen)
            load_player = partial(load_with_bot, load, bot)
        elif not game.autopilot:
            raise BadInput(f"{game.title} has no autopilot; give --bot FILE.py")
        options = game.options(**chosen)
        seed = fresh_seed() if seed is None else seed
        began = time.perf_counter()
        progress: Any = click.progressbar(
            length=count, file=sys.stderr, hidden=not sys.stderr.isatty(), show_pos=True
        )
        jobs = jobs or os.cpu_count() or 1
        load_player = partial(_printing_aside, load_player)
        try:
            with progress, redirect_stdout(sys.stderr):
                tally = simulate(name, chosen, seed, count, jobs, progress.update, load_player)
        except EndlessRun:
            raise BadInput(f"{game.title} gave no result in a day of game time") from None
        figures = {
            plan.unit: tally.count,
            "wins": tally.outcomes[Outcome.WON],
            "losses": tally.outcomes[Outcome.LOST],
            "draws": tally.outcomes[Outcome.DRAW],
            **plan.report(tally, options),
            **_mean_score(game, tally),
            "seed": seed,
        }
        if as_json:
            click.echo(json.dumps(figures))
        else:
            _print_table(figures | {"seconds": time.perf_counter() - began})

    return click.Command(
        "simulate",
        callback=run,
        help="Let the autopilot or your bot play with no terminal, and count the results.",
        params=[
            click.Option(
                [f"--{plan.unit}", "count"],
                type=click.IntRange(1),
                default=plan.count,
                metavar="N",
                show_default=True,
                help="How many to play.",
            ),
            click.Option(
                ["--jobs"],
                type=click.IntRange(1, 256),
                metavar="N",
                help="How many processes. The result is the same.  [default: all cores]",
            ),
            flag(StartOptions.seed),
            parameters.bot_flag(game),
            click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object."),
            *map(flag, rules),
        ],
    )
