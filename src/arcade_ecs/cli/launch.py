"""The flags and the start-up that all commands with a screen share."""

import asyncio
import gc
import os
import sys
from collections.abc import Callable
from concurrent.futures import wait
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import platformdirs

from arcade_ecs.assembly import ArcadeRoutes, new_arcade
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.flags import flag, given
from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.session import Session
from arcade_ecs.storage.folders import Folders
from arcade_ecs.view.glyphs import printable
from arcade_ecs.view.look_and_sound import LookAndSound

if TYPE_CHECKING:
    from arcade_ecs.terminal.app import App

NAME = "arcade-ecs"
STRANGERS = "Recordings from another folder count only with its file that ends in .owner"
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


def user_folders() -> Folders:
    data = platformdirs.user_data_path(NAME, appauthor=False)
    return Folders(data, platformdirs.user_config_path(NAME, appauthor=False) / "config.toml")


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


def nothing_found(arcade: Arcade, what: str) -> BadInput:
    """The error for a command that found no recording to work on."""
    unreadable = arcade.library.unreadable()
    if unreadable:
        arcade.playback(unreadable[-1])  # This raises, with the reason.
    if not all(entry.own for entry in arcade.library.entries()):
        return BadInput(f"there is no {what} of yours. {STRANGERS}")
    return BadInput(f"there is no {what}; start a game with `arcade-ecs`")


def print_news(arcade: Arcade) -> None:
    for message in arcade.notices.unread:
        click.echo(printable(message), err=True)


def check_record(path: Path | None, *, force: bool | None) -> None:
    """Raise BadInput unless `--record` may write there."""
    if path is None:
        if force:
            raise BadInput("--force goes with --record")
        return
    if not path.parent.is_dir():
        raise BadInput(f"there is no folder {path.parent}")
    if _is_among_own_files(path.resolve()):
        raise BadInput(f"{path} is among the arcade's own files; give --record another place")
    if path.suffix.lower() in (".cast", ".gif"):
        raise BadInput(f"--record writes a recording, such as game.rec, and not {path}")
    if path.is_file() and path.stat().st_size and not force:
        raise BadInput(f"{path} exists; give --record another name, or --force to replace it")


def _is_among_own_files(path: Path) -> bool:
    folders = user_folders()
    if path.parent == folders.recordings.resolve():
        return True
    return path.exists() and path.parent == folders.data.resolve()


def play(arcade: Arcade, session: Callable[[], Session]) -> None:
    run(arcade, lambda app: app.show(app.routes.play(session())))


def run(arcade: Arcade, first: "Callable[[App], None] | None" = None) -> None:
    """Show a scene, or the menu, and exit when the player quits."""
    gc.disable()  # The terminal's imports and its application last for good.
    arcade.resolver.look_and_sound()  # Name a mistake in the settings before the missing terminal.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise BadInput("playing needs a terminal; without one, use `simulate` or `replay --verify`")
    if os.environ.get("TERM") == "dumb":
        raise BadInput("playing needs a terminal that can move its cursor, and TERM is 'dumb'")
    from arcade_ecs.terminal.hosts.local import LocalHost

    async def host() -> int:
        local_host = LocalHost(arcade, ArcadeRoutes)
        gc.freeze()
        gc.enable()
        asyncio.get_running_loop().call_soon(_collect_garbage_of_imports)  # After the first frame.
        return await local_host.run(first)

    try:
        status = asyncio.run(host())
    finally:
        last_job = arcade.worker.submit(arcade.folders.clear_drafts)
        if not wait([last_job], 1.5).done:
            click.echo("Bringing scores.db up to date...", err=True)
            last_job.result()
    print_news(arcade)
    sys.exit(status)


def _collect_garbage_of_imports() -> None:
    """Frozen garbage would stay for good, and what is loaded next can use its memory."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
