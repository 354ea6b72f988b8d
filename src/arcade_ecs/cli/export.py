"""`replay --export`: checks what was asked for, and writes the file whole or not at all."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

import click

from arcade_ecs.cli.signals import unwinding_on_signals
from arcade_ecs.engine.errors import BadInput, quoted
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.playback import Disagreement, Playback
from arcade_ecs.storage.folders import cause, drafting
from arcade_ecs.storage.recording import FORMAT
from arcade_ecs.view.glyphs import printable
from arcade_ecs.view.text import clock_text

if TYPE_CHECKING:
    from arcade_ecs.export.film import Film

LARGEST = (500, 200)
_TIME = re.compile(r"(?:(?:([0-9]{1,3}):)?([0-9]{1,5}):)?([0-9]{1,7}(?:\.[0-9]{1,3})?)s?")

OnProgress = Callable[[float], None]


class Wanted(NamedTuple):
    """The export that was asked for: its flags as they were typed, or None."""

    destination: Path
    size: str | None
    start: str | None
    end: str | None
    force: bool


def _write_cast(
    arcade: Arcade, film: "Film", size: tuple[int, int], file: BinaryIO, on_progress: OnProgress
) -> None:
    import asyncio

    from arcade_ecs.export import asciicast

    asyncio.run(asciicast.write(arcade, film, size, file, on_progress))


def _write_gif(
    arcade: Arcade, film: "Film", size: tuple[int, int], file: BinaryIO, on_progress: OnProgress
) -> None:
    from arcade_ecs.export.gif import write_gif

    for share in write_gif(arcade, film, size, file):
        on_progress(share)


FORMATS = {".gif": (_write_gif, ""), ".cast": (_write_cast, " Play it with `asciinema play`.")}
"""By suffix, a writer and advice. Each imports what it needs, so only an export pays for that."""


@unwinding_on_signals()
def export(
    arcade: Arcade, source: Path, wanted: Wanted, confirm: Callable[[Playback], None]
) -> None:
    """Film a recording. `confirm` is called once all is checked, and raises to call it off."""
    destination = wanted.destination
    size = _size("80x24" if wanted.size is None else wanted.size)
    suffix = destination.suffix.lower()
    if suffix not in FORMATS:
        suffixes = " or ".join(FORMATS)
        raise BadInput(f"--export needs a name that ends in {suffixes}, unlike {destination}")
    write, advice = FORMATS[suffix]
    try:
        _check_destination(destination, force=wanted.force)
        with closing(arcade.playback(source)) as playback:
            film = _film(playback, wanted)
            film.check_fit(*size)
            confirm(playback)
            with drafting(destination) as draft:
                with draft.open("wb") as file, _progress() as on_progress:
                    write(arcade, film, size, file, on_progress)
                _check_destination(destination, force=wanted.force)  # Filming can take minutes.
            arcade.mark_watched(playback)
    except OSError as error:
        raise BadInput(f"cannot write {destination}: {cause(error)}") from None
    except Disagreement as error:
        click.echo(printable(f"{source.name} {error}"), err=True)
        sys.exit(1)
    click.echo(printable(f"Wrote {destination}.{advice}"))


@contextmanager
def _progress() -> Iterator[OnProgress]:
    """A progress bar that shows from the first report on, so an export that is refused has none."""
    bar = None

    def on_progress(share: float) -> None:
        nonlocal bar
        if bar is None:
            hidden = not sys.stderr.isatty()
            bar = click.progressbar(length=100, label="Filming", file=sys.stderr, hidden=hidden)
            stack.enter_context(bar)
        bar.update(int(100 * share) - bar.pos)

    with ExitStack() as stack:
        yield on_progress


def _film(playback: Playback, wanted: Wanted) -> "Film":
    from arcade_ecs.export.film import Film

    from_ms = 0 if wanted.start is None else _time_ms("--from", wanted.start)
    to_ms = None if wanted.end is None else _time_ms("--to", wanted.end)
    if to_ms is not None and to_ms <= from_ms:
        raise BadInput(f"--to must be later than {wanted.start or '0:00'}")
    end_ms = playback.end.time_ms
    if from_ms > end_ms:
        raise BadInput(f"--from: this recording ends at {clock_text(end_ms)}")
    return Film(playback, from_ms, to_ms)


def _time_ms(flag: str, text: str) -> int:
    match = _TIME.fullmatch(text.strip().lower())
    if not match:
        raise BadInput(f"{flag}: {quoted(text)} is not a time, such as 0:30 or 95")
    hours, minutes, seconds = (float(part or 0) for part in match.groups())
    return round(1000 * (3600 * hours + 60 * minutes + seconds))


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})\s*[x×]\s*([0-9]{1,9})", text.strip().lower())
    if not match:
        raise BadInput(f"--size: {quoted(text)} is not columns and lines, such as 80x24")
    columns, lines = int(match[1]), int(match[2])
    if not (0 < columns <= LARGEST[0] and 0 < lines <= LARGEST[1]):
        raise BadInput(f"--size: {columns}x{lines} is not from 1x1 to {LARGEST[0]}x{LARGEST[1]}")
    return columns, lines


def _check_destination(path: Path, *, force: bool) -> None:
    if not path.parent.is_dir():
        raise BadInput(f"there is no folder {path.parent}")
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise BadInput(f"--export needs an ordinary file, unlike {path}")
    if not path.exists():
        return
    with path.open("rb") as file:
        if FORMAT.encode() in file.read(200):
            raise BadInput(f"{path} holds a recording; give --export another name")
    if not force:
        raise BadInput(f"{path} already exists; give another name, or --force to replace it")
