"""`admin`: the commands of a server's operator."""

import asyncio
import json
import os
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from arcade_ecs.cli import parameters
from arcade_ecs.cli.serve import data_flag, server_folder
from arcade_ecs.cli.signals import unwinding_on_signals
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.scheduler import Scheduler
from arcade_ecs.terminal.columns import aligned
from arcade_ecs.view.glyphs import printable


@click.group()
def admin() -> None:
    """Look after a server. See who is there, send them away, or make a backup."""


def _command(function: Callable[..., None]) -> click.Command:
    """Make a function a subcommand of `admin`, with `--data` and `--json`."""
    return admin.command()(data_flag(parameters.json_flag(function)))


@_command
def who(**flags: Any) -> None:
    """List those who are here now."""
    _run("who", **flags)


@_command
def players(**flags: Any) -> None:
    """List all the players whom the server knows."""
    _run("players", **flags)


@_command
@click.argument("name")
def kick(name: str, **flags: Any) -> None:
    """Send a player away. They may come back."""
    _run("kick", name, **flags)


@_command
@click.argument("name")
def ban(name: str, **flags: Any) -> None:
    """Send a player away, and refuse all their keys."""
    _run("ban", name, **flags)


@_command
@click.argument("name")
def unban(name: str, **flags: Any) -> None:
    """Let a banned player in again."""
    _run("unban", name, **flags)


@_command
@click.argument("name")
def unlink(name: str, **flags: Any) -> None:
    """Give each key that was linked to a player its own player back."""
    _run("unlink", name, **flags)


@_command
@click.argument("name")
@click.argument("game", default="")
def strike(name: str, game: str, **flags: Any) -> None:
    """Take a player's results so far off the shared lists, for good."""
    _run("strike", name, game, **flags)


@_command
@click.argument("text", nargs=-1, required=True)
def say(text: tuple[str, ...], **flags: Any) -> None:
    """Show a message to everybody who is here."""
    _run("say", " ".join(text), **flags)


@_command
@click.argument("file", type=parameters.FILE)
def backup(file: Path, data: str | None, as_json: bool) -> None:
    """Pack the server's folder into a new .tar.gz file."""
    from arcade_ecs.server.admin.backup import back_up

    with unwinding_on_signals():
        damaged = back_up(_own_folder(data), file)
    lines = [f"Left out {name}, which is damaged and will be rebuilt." for name in damaged]
    done = "\n".join([*lines, f"Wrote {file}."])
    _print({"file": str(file), "damaged": damaged, "done": done}, as_json=as_json)


def _is_owner(folder: Path, *, or_root: bool) -> bool:
    if sys.platform == "win32":
        return True
    return os.geteuid() == folder.stat().st_uid or (or_root and os.geteuid() == 0)


def _own_folder(data: str | None) -> Path:
    folder = server_folder(data)
    if folder.is_dir() and not _is_owner(folder, or_root=True):
        raise BadInput(f"{folder} is another user's; run this as its owner")
    if not (folder / "players").is_dir():
        raise BadInput(f"no server has used {folder}; give its folder with --data")
    return folder


def _run(command: str, *words: str, data: str | None, as_json: bool) -> None:
    from arcade_ecs.server.admin.channel import ask

    folder = _own_folder(data)
    answer = ask(folder, command, [*words]) or _with_no_server(folder, command, [*words])
    _print(answer, as_json=as_json)


def _with_no_server(folder: Path, command: str, words: list[str]) -> dict[str, Any]:
    """Carry a command out on the server's folder itself."""
    from arcade_ecs.server.admin.commands import obey
    from arcade_ecs.server.limits import Limits
    from arcade_ecs.server.server import Server

    if command in ("kick", "say"):
        raise BadInput(f"no server is running in {folder}")
    if not _is_owner(folder, or_root=False):  # The server could not change a file of root's.
        raise BadInput(f"no server is running in {folder}; start it, or run this as its owner")
    with closing(Server(folder, lambda: Scheduler, Limits(), Catalogue())) as server:
        return asyncio.run(obey(server, command, words))


def _cell(value: object) -> str:
    if value is True:
        return "yes"
    return str(value or "-")


def _print(answer: dict[str, Any], *, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(answer))
    elif rows := answer.get("players"):
        cells = [tuple(map(_cell, row.values())) for row in rows]
        for line in aligned([tuple(rows[0]), *cells], (), 1000, ()):
            click.echo(printable("".join(line).rstrip()))
    else:
        click.echo(printable(answer.get("done", "Nobody.")))
