"""A snapshot beside a long recording lets it resume without a replay from its start.

It is used only while the game's code and the recording up to it are as they were.
"""

import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from arcade_ecs.engine import snapshot
from arcade_ecs.engine.events import Result
from arcade_ecs.engine.world import World
from arcade_ecs.games.contract import Game
from arcade_ecs.storage.recording import Header, ResultNote, notes_in

SUFFIX = ".snapshot"
_CHUNK_BYTES = 1 << 18


class _Stored(msgspec.Struct):
    code: int
    size: int
    crc: int
    world: bytes
    world_crc: int


class Restored(NamedTuple):
    world: World
    size: int
    """How much of the recording leads to this world."""
    crc: int


@cache
def _code_stamp(packages: frozenset[str]) -> int:
    """Changes when any source file of these packages does."""
    files = []
    for package in sorted(packages):
        path = Path(getattr(sys.modules.get(package), "__file__", None) or package)
        files += sorted(path.parent.rglob("*.py")) if path.stem == "__init__" else [path]
    return zlib.crc32(
        repr([(file.stat().st_mtime_ns, file.stat().st_size) for file in files]).encode()
    )


def _code_of(game: Game) -> int:
    return _code_stamp(frozenset({"arcade_ecs", *snapshot.packages_of(game.systems)}))


def save(recording: Path, game: Game, world: World, size: int, crc: int) -> None:
    """A failure only makes the next resume slower."""
    if frozen := snapshot.freeze(world, len(game.systems)):
        try:
            stored = _Stored(_code_of(game), size, crc, frozen, zlib.crc32(frozen))
            recording.with_suffix(SUFFIX).write_bytes(msgspec.msgpack.encode(stored))
        except OSError:
            discard(recording)


def discard(recording: Path) -> None:
    with suppress(OSError):
        recording.with_suffix(SUFFIX).unlink()


def load(recording: Path, game: Game, header: Header) -> Restored | None:
    def results() -> list[Result]:
        notes = notes_in(recording.read_bytes())
        return [note.result for note in notes if isinstance(note, ResultNote)]

    with suppress(OSError, ValueError):
        stored = msgspec.msgpack.decode(recording.with_suffix(SUFFIX).read_bytes(), type=_Stored)
        found = (_code_of(game), crc_of(recording, stored.size), zlib.crc32(stored.world))
        if found == (stored.code, stored.crc, stored.world_crc):
            options = game.options(**header.options)
            if world := snapshot.thaw(stored.world, game.systems, options, results):
                return Restored(world, stored.size, stored.crc)
    return None


def crc_of(path: Path, size: int, start: int = 0, crc: int = 0) -> int:
    """Of the first `size` bytes, given the `crc` of those before `start`."""
    with path.open("rb") as file:
        file.seek(start)
        while start < size and (chunk := file.read(min(size - start, _CHUNK_BYTES))):
            crc, start = zlib.crc32(chunk, crc), start + len(chunk)
    return crc
