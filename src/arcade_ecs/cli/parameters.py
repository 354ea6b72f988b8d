"""The click parameters that several commands share, and the arcade that their values ask for."""

import os
from pathlib import Path
from typing import Any

import click

from arcade_ecs.assembly import new_arcade
from arcade_ecs.cli.launch import user_folders
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.flags import flag, given
from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.view.look_and_sound import LookAndSound

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def screen_flags() -> list[click.Parameter]:
    config = click.Option(["--config"], type=FILE, help="Use this settings file.")
    return [*map(flag, LookAndSound.settable()), config]


def bot_flag(game: Game) -> click.Option:
    about = "Let the function move(seen) in this file play."
    return click.Option(["--bot"], type=FILE, metavar="FILE.py", help=about, hidden=not game.bots)


def record_flags() -> list[click.Parameter]:
    return [
        click.Option(["--record"], type=FILE, help="Write the recording here as well."),
        click.Option(["--force"], is_flag=True, default=None, help="Let --record replace a file."),
    ]


def catalogue() -> Catalogue:
    """The installed games, and under `run` the one in its file."""
    return click.get_current_context().find_object(Catalogue) or Catalogue()


def open_arcade(values: dict[str, Any]) -> Arcade:
    """The player's arcade, as the values of `screen_flags` ask for it."""
    folders = user_folders()
    if config := values["config"]:
        if not os.path.exists(config):  # noqa: PTH110 (pathlib's may raise)
            raise BadInput(f"cannot read {config}: no such file")
        folders = folders._replace(settings=config)
    arcade = new_arcade(folders, catalogue=catalogue())
    arcade.resolver.look_flags = given(LookAndSound.settable(), values)
    return arcade
