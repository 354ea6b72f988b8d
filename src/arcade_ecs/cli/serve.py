"""`serve`: the arcade over SSH."""

import asyncio
import os
from importlib.util import find_spec
from pathlib import Path

import click

from arcade_ecs.cli import launch, parameters
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.guard import standard_input_withheld

data_flag = click.option(
    "--data",
    type=click.Path(file_okay=False, readable=False),
    metavar="FOLDER",
    help="Where the host key and the players' games are kept.",
)


def server_folder(data: str | None) -> Path:
    if data == "":
        raise BadInput("--data is empty; name a folder, or leave it out")
    return Path(data) if data else launch.user_folders().data / "server"


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=2222,
    show_default=True,
    metavar="N",
    help="0 takes a free one.",
)
@data_flag
@click.option("--authorized-keys", type=parameters.FILE, help="Admit the public keys in this file.")
@click.option("--open", "admits_all", is_flag=True, help="Admit any key, and guests with none.")
def serve(
    host: str, port: int, data: str | None, authorized_keys: Path | None, admits_all: bool
) -> None:
    """Serve the arcade over SSH, so that friends need only `ssh`."""
    if not (find_spec("asyncssh") and find_spec("pebble")):
        raise BadInput(
            "serving needs the extra `ssh`: run `make serve`, or pip install 'arcade-ecs[ssh]'"
        )
    if admits_all == bool(authorized_keys):
        raise BadInput("say who may play: give either --authorized-keys FILE or --open")
    if not host.strip():
        raise BadInput("--host is empty; to listen on every address, give 0.0.0.0")
    try:
        folder = server_folder(data).absolute()
        authorized_keys = authorized_keys.absolute() if authorized_keys else None
    except FileNotFoundError:
        raise BadInput(
            "the working folder is deleted; change to another, or give full paths"
        ) from None
    # A solver's process starts in the working folder, which may be unreadable or be deleted later.
    os.chdir(folder.anchor)
    from arcade_ecs.server.ssh import server

    with standard_input_withheld():
        asyncio.run(server.serve(host, port, folder, authorized_keys))
