"""Where the command line begins, and where its errors end."""

import io
import sys

from arcade_ecs.assembly import new_arcade
from arcade_ecs.cli import launch
from arcade_ecs.cli.commands import COMMANDS
from arcade_ecs.contract.catalogue import Catalogue, load_game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session.request import Request
from arcade_ecs.storage.folders import cause


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe gets UTF-8 on every system, so that what `config` prints can be the settings file.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        _obey(sys.argv[1:])
    except KeyboardInterrupt:
        launch.fail("Aborted!", 1)
    except BadInput as error:
        launch.fail(f"Error: {error}", 2)
    except OSError as error:  # Such as a closed terminal, or output sent to a full disk.
        file = f": {error.filename}" if error.filename else ""
        launch.fail(f"Error: {cause(error)}{file}", 1)


def _obey(words: list[str]) -> None:
    """A game's name alone leaves nothing to parse, so that game starts without loading click."""
    match words:
        case [name] if name not in COMMANDS and name in Catalogue().names():
            launch.play_new(new_arcade(launch.user_folders()), Request(name, load_game(name)))
        case _:
            from arcade_ecs.cli.root import run_command

            run_command()
