"""`daily` and `challenge`: the games that other people get too."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from arcade_ecs.assembly import show_daily_page
from arcade_ecs.cli import launch, parameters
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.sharing.policy import SharedRequest

if TYPE_CHECKING:
    from arcade_ecs.terminal.app import App


def _flags() -> list[click.Parameter]:
    return [*parameters.screen_flags(), *parameters.record_flags()]


@click.command(params=_flags())
@click.argument("game", default="")
@click.option("--date", metavar="YYYY-MM-DD", help="An earlier day, for practice.")
@parameters.json_flag
def daily(game: str, date: str | None, as_json: bool, record: Path | None, **values: Any) -> None:
    """Play today's game of mines, missiles or siege. With no GAME, see them all."""
    from arcade_ecs.sharing import days
    from arcade_ecs.sharing.shared_games import SharedGames

    arcade = parameters.open_arcade(values)
    shared = SharedGames(arcade)
    day = days.today() if date is None else days.read_day(date)
    days.check_day(day)
    name = arcade.catalogue.name_for(game) if game else ""
    request = shared.daily(name, day) if name else None
    if as_json:
        click.echo(json.dumps(shared.day(day).as_json(name)))
        launch.print_news(arcade)
    elif request:
        _play(arcade, request, record, force=values["force"])
    elif record:
        raise BadInput("--record needs a game, as in: arcade-ecs daily mines --record today.rec")
    else:
        launch.run(arcade, lambda app: show_daily_page(app, day))


def daily_of(game: str) -> click.Command:
    """The command `daily` for one game alone, as `run FILE.py daily` is."""
    assert daily.callback
    flags = [parameter for parameter in daily.params if isinstance(parameter, click.Option)]
    play = partial(daily.callback, game=game)
    return click.Command("daily", params=[*flags], callback=play, help="Play today's game.")


@click.command(params=_flags())
@click.argument("code", nargs=-1, required=True)
def challenge(code: tuple[str, ...], record: Path | None, **values: Any) -> None:
    """Play a friend's game from its CODE. Their result is the one to beat."""
    from arcade_ecs.sharing.shared_games import SharedGames

    shared = SharedGames(parameters.open_arcade(values))
    _play(shared.arcade, shared.challenge(" ".join(code)), record, force=values["force"])


def _play(
    arcade: Arcade, request: SharedRequest, record: Path | None, *, force: bool | None
) -> None:
    def open_first_scene(app: "App") -> None:
        from arcade_ecs.sharing.ready import start  # Screens are imported once there is a terminal.

        start(app, replace(request, record=record))

    launch.check_record(record, force=force)
    launch.run(arcade, open_first_scene)
