"""Starts the terminal application, for every command that has a screen."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arcade_ecs.arcade import Arcade
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.flags import flag, given
from arcade_ecs.storage import recording
from arcade_ecs.view.glyphs import printable
from arcade_ecs.view.preferences import Preferences

if TYPE_CHECKING:
    from arcade_ecs.terminal.app import App
    from arcade_ecs.terminal.scene import Scene

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


def screen_flags() -> list[click.Parameter]:
    config = click.Option(["--config"], type=FILE, help="Use this settings file.")
    return [*map(flag, Preferences.settable()), config]


def record_flag() -> click.Option:
    return click.Option(["--record"], type=FILE, help="Write the recording here as well.")


def open_arcade(values: dict[str, Any]) -> Arcade:
    """From the values of `screen_flags`."""
    return Arcade(values["config"], given(Preferences.settable(), values))


def check_destination(path: Path | None) -> None:
    """`--record` replaces an earlier recording, and nothing else."""
    if path is None:
        return
    try:
        if path.is_file() and path.stat().st_size:
            recording.read(path)
        elif not path.parent.is_dir():
            raise BadInput(f"there is no folder {path.parent}")
    except (OSError, BadInput) as error:
        raise BadInput(f"--record needs a new file or an old recording: {error}") from None


def launch(arcade: Arcade, first: "Callable[[App], Scene] | None" = None) -> None:
    """Show a scene, or the menu, and exit when the player quits."""
    preferences = arcade.preferences()
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise BadInput("playing needs a terminal; without one, use `simulate` or `replay --verify`")
    if os.environ.get("TERM") == "dumb":
        raise BadInput("playing needs a terminal that can move its cursor, and TERM is 'dumb'")
    import asyncio

    from arcade_ecs.terminal.app import App

    def home(app: "App") -> "Scene":
        from arcade_ecs.terminal.menus.home import Home

        return Home(app, arcade)

    status = asyncio.run(App(preferences, home, arcade.news).run(first or home))
    for trouble in arcade.news:
        click.echo(printable(trouble), err=True)
    sys.exit(status)
