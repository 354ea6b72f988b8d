"""The flags and the start-up that all commands with a screen share."""

import asyncio
import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import platformdirs

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.options import Option
from arcade_ecs.games.contract import Game
from arcade_ecs.games.flags import flag, given
from arcade_ecs.player.arcade import Arcade
from arcade_ecs.player.session import Session
from arcade_ecs.storage import recording
from arcade_ecs.storage.folders import Folders
from arcade_ecs.storage.settings import shared_options
from arcade_ecs.view.glyphs import printable
from arcade_ecs.view.look_and_sound import LookAndSound

if TYPE_CHECKING:
    from arcade_ecs.terminal.app import App
    from arcade_ecs.terminal.scene import Scene

NAME = "arcade-ecs"
FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def screen_flags(game: Game | None = None) -> list[click.Parameter]:
    config = click.Option(["--config"], type=FILE, help="Use this settings file.")
    return [*map(flag, _look_options(game)), config]


def _look_options(game: Game | None) -> list[Option[Any]]:
    return shared_options(game) if game else LookAndSound.settable()


def record_flag() -> click.Option:
    return click.Option(["--record"], type=FILE, help="Write the recording here as well.")


def user_folders() -> Folders:
    data = platformdirs.user_data_path(NAME, appauthor=False)
    return Folders(data, platformdirs.user_config_path(NAME, appauthor=False) / "config.toml")


def open_arcade(values: dict[str, Any], game: Game | None = None) -> Arcade:
    """From the values of `screen_flags`."""
    folders = user_folders()
    if config := values["config"]:
        if not os.path.exists(config):  # noqa: PTH110 (pathlib's may raise)
            raise BadInput(f"cannot read {config}: no such file")
        folders = folders._replace(settings=config)
    arcade = Arcade(folders)
    arcade.choices.look_flags = given(_look_options(game), values)
    return arcade


def nothing_found(arcade: Arcade, what: str) -> BadInput:
    for path in arcade.library.unreadable()[-1:]:
        recording.read(path)  # Raises with the reason.
    return BadInput(f"there is no {what}; start a game with `arcade-ecs`")


def print_news(arcade: Arcade) -> None:
    for message in arcade.news.unread:
        click.echo(printable(message), err=True)


def check_destination(path: Path | None) -> None:
    """`--record` replaces an earlier recording, and nothing else."""
    if path is None:
        return
    try:
        if path.is_file() and path.stat().st_size:
            recording.read_header(path)
        elif not path.parent.is_dir():
            raise BadInput(f"there is no folder {path.parent}")
    except (OSError, BadInput) as error:
        raise BadInput(
            f"--record needs a new file or an old recording, unlike {path}: {error}"
        ) from None


def play(arcade: Arcade, session: Callable[[], Session]) -> None:
    def first(app: "App") -> "Scene":
        from arcade_ecs.terminal.scenes.play import Play

        return Play(app, session())

    run(arcade, first)


def run(arcade: Arcade, first: "Callable[[App], Scene] | None" = None) -> None:
    """Show a scene, or the menu, and exit when the player quits."""
    gc.disable()
    arcade.choices.look_and_sound()  # Name a mistake in the settings before the missing terminal.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise BadInput("playing needs a terminal; without one, use `simulate` or `replay --verify`")
    if os.environ.get("TERM") == "dumb":
        raise BadInput("playing needs a terminal that can move its cursor, and TERM is 'dumb'")
    from arcade_ecs.hosts.local import LocalHost

    gc.freeze()  # What has been imported lasts for good, so collections need not go through it.
    gc.enable()

    async def host() -> int:
        return await LocalHost(arcade).run(first)

    try:
        status = asyncio.run(host())
    finally:
        if arcade.bookkeeper.migrating:
            click.echo("Bringing scores.db up to date...", err=True)
        arcade.bookkeeper.close()
    print_news(arcade)
    sys.exit(status)
