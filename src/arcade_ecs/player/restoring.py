"""Brings a recorded game back: from its snapshot if it has one, and from before any damage."""

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from arcade_ecs.engine.world import World
from arcade_ecs.games.contract import Game
from arcade_ecs.storage import recording, snapshots
from arcade_ecs.storage.playback import Disagreement, Playback
from arcade_ecs.storage.recording import CLOSING_KINDS, VERSION, Header, Line, Recording


class Restoration(NamedTuple):
    """Its world must be closed."""

    world: World
    size: int = 0
    crc: int = 0
    lines: list[Line] | None = None
    """If the file is old or damaged, the lines of the one that must replace it."""
    damage: str = ""


def restore(path: Path, game: Game, header: Header) -> Restoration:
    """Raises BadInput or OSError if not even its beginning can be played."""
    return _from_snapshot(path, game, header) or _from_start(path, game)


def _from_snapshot(path: Path, game: Game, header: Header) -> Restoration | None:
    if not (game.facts and (start := snapshots.load(path, game, header))):
        return None
    with ExitStack() as undo, suppress(Disagreement), path.open("rb") as file:
        undo.callback(start.world.close)
        file.seek(start.size)
        rest = recording.parse_lines(path.name, header, data := file.read(recording.LARGEST_BYTES))
        if not rest.damage and data[: rest.size][-1:] in b"\n":
            world, size = Playback(rest, game, start.world).finish(), start.size + rest.size
            crc = snapshots.crc_of(path, size, start.size, start.crc)
            undo.pop_all()
            return Restoration(world, size, crc)
    return None


def _from_start(path: Path, game: Game) -> Restoration:
    saved = recording.read(path, salvage=True)
    playback = Playback(saved, game)
    try:
        playback.finish()
    except Disagreement as error:
        playback.close()
        saved = saved._replace(lines=saved.lines[: playback.agreed], damage=f"it {error}")
        playback = Playback(saved, game)
        playback.finish()
    old = saved.header.version < VERSION or not playback.checks_apply
    if saved.damage or old or not _ends_a_line(path, saved):
        return Restoration(playback.world, lines=lines_so_far(playback), damage=saved.damage)
    return Restoration(playback.world, saved.size, snapshots.crc_of(path, saved.size))


def _ends_a_line(path: Path, saved: Recording) -> bool:
    with path.open("rb") as file:
        file.seek(saved.size - 1)
        return file.read(1) == b"\n"


def lines_so_far(playback: Playback) -> list[Line]:
    """What has been played, fit to begin a recording of today's version."""
    dropped = (*CLOSING_KINDS, "keep", *([] if playback.checks_apply else ["check"]))
    played = playback.recording.lines[: playback.moment.lines]
    return [line for line in played if line.kind not in dropped]
