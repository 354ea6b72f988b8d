"""The start-up that all commands with a screen share. A game with no flags needs no more."""

import asyncio
import gc
import os
import sys
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import platformdirs

from arcade_ecs.assembly import ArcadeRoutes
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session import opening
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.request import Request
from arcade_ecs.session.session import Session
from arcade_ecs.storage.folders import Folders
from arcade_ecs.view.glyphs import printable

if TYPE_CHECKING:
    from arcade_ecs.terminal.app import App

NAME = "arcade-ecs"
GARBAGE_DELAY_S = 0.05
"""The terminal takes the first frame before the processor is given to the collector."""
STRANGERS = "Recordings from another folder count only with its file that ends in .owner"


def user_folders() -> Folders:
    data = platformdirs.user_data_path(NAME, appauthor=False)
    return Folders(data, platformdirs.user_config_path(NAME, appauthor=False) / "config.toml")


def nothing_found(arcade: Arcade, what: str) -> BadInput:
    """The error for a command that found no recording to work on."""
    unreadable = arcade.library.unreadable()
    if unreadable:
        arcade.playback(unreadable[-1])  # This raises, with the reason.
    if not all(entry.own for entry in arcade.library.entries()):
        return BadInput(f"there is no {what} of yours. {STRANGERS}")
    return BadInput(f"there is no {what}; start a game with `arcade-ecs`")


def say(message: str) -> None:
    """Print a line on the standard error."""
    import click  # Most games end with nothing to say.

    click.echo(printable(message), err=True)


def fail(message: str, status: int) -> NoReturn:
    with suppress(OSError):
        say(message)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would flush it again at exit, and report that failure itself.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)


def print_news(arcade: Arcade) -> None:
    for message in arcade.notices.unread:
        say(message)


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


def play_new(arcade: Arcade, request: Request) -> None:
    if not sys.stdout.isatty():  # Name a mistake in the options before the missing terminal.
        request.game.options(**arcade.resolver.options(request))
    play(arcade, lambda: opening.new(arcade, request))


def play(arcade: Arcade, session: Callable[[], Session]) -> None:
    run(arcade, lambda app: app.show(app.routes.play(session())))


def run(arcade: Arcade, first: "Callable[[App], None] | None" = None) -> None:
    """Show a scene, or the menu, and exit when the player quits."""
    gc.disable()  # Until the first frame is out.
    arcade.resolver.look_and_sound()  # Name a mistake in the settings before the missing terminal.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise BadInput("playing needs a terminal; without one, use `simulate` or `replay --verify`")
    if os.environ.get("TERM") == "dumb":
        raise BadInput("playing needs a terminal that can move its cursor, and TERM is 'dumb'")
    from arcade_ecs.terminal.hosts.local import LocalHost

    async def host() -> int:
        asyncio.get_running_loop().call_later(GARBAGE_DELAY_S, _collect_garbage_of_imports)
        return await LocalHost(arcade, ArcadeRoutes).run(first)

    try:
        status = asyncio.run(host())
    finally:
        last_job = arcade.worker.submit(arcade.folders.clear_drafts)
        if not wait([last_job], 1.5).done:
            say("Bringing scores.db up to date...")
            last_job.result()
    print_news(arcade)
    sys.exit(status)


def _collect_garbage_of_imports() -> None:
    """Frozen garbage would stay for good, and what is loaded next can use its memory."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    gc.enable()
