"""`replay --export`: checks what was asked for, and writes the asciicast whole or not at all."""

import re
import sys
from contextlib import closing
from pathlib import Path

import click

from arcade_ecs.engine.errors import BadInput, quoted
from arcade_ecs.player.arcade import Arcade
from arcade_ecs.storage.folders import cause, replace_file
from arcade_ecs.storage.library import SUFFIX
from arcade_ecs.storage.playback import Disagreement
from arcade_ecs.storage.recording import FORMAT
from arcade_ecs.view.glyphs import printable

LARGEST = (500, 200)


def export(arcade: Arcade, source: Path, destination: Path, size_text: str) -> None:
    import asyncio

    from arcade_ecs.hosts.asciicast import asciicast

    size = _size(size_text)
    try:
        _check(destination)
        with closing(playback := arcade.playback(source)):
            text = asyncio.run(asciicast(arcade, playback, size))
        if arcade.mark_watched(playback):
            click.echo("This game is unfinished, so now it will not be ranked.", err=True)
        replace_file(destination, text.encode())
    except OSError as error:
        raise BadInput(f"cannot write {destination}: {cause(error)}") from None
    except Disagreement as error:
        click.echo(printable(f"{source.name} {error}"), err=True)
        sys.exit(1)
    click.echo(printable(f"Wrote {destination}. Play it with `asciinema play`."))


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})\s*[x×]\s*([0-9]{1,9})", text.strip().lower())
    if not match:
        raise BadInput(f"--size: {quoted(text)} is not columns and lines, such as 80x24")
    columns, lines = int(match[1]), int(match[2])
    if not (0 < columns <= LARGEST[0] and 0 < lines <= LARGEST[1]):
        raise BadInput(f"--size: {columns}x{lines} is not from 1x1 to {LARGEST[0]}x{LARGEST[1]}")
    return columns, lines


def _check(path: Path) -> None:
    """It replaces an earlier asciicast, and nothing else."""
    if not path.parent.is_dir():
        raise BadInput(f"there is no folder {path.parent}")
    if path.exists() and not path.is_file():
        raise BadInput(f"--export needs an ordinary file, unlike {path}")
    start = b""
    if path.exists():
        with path.open("rb") as file:
            start = file.read(200)
    if path.suffix.lower() == SUFFIX or FORMAT.encode() in start:
        raise BadInput(f"{path} names a recording; give --export a file such as game.cast")
    if start and path.suffix.lower() != ".cast" and not start.startswith(b'{"version": 2,'):
        raise BadInput(f"--export needs a new file or an old asciicast, unlike {path}")
