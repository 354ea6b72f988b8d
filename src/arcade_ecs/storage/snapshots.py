"""A snapshot beside a long recording lets it resume without a replay from its start.

It is used only while the game's code and the recording up to it are as they were.
"""

import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from arcade_ecs.contract.game import Game
from arcade_ecs.engine import snapshot
from arcade_ecs.engine.world import World
from arcade_ecs.storage.library import SNAPSHOT
from arcade_ecs.storage.recording import Recording


class _Stored(msgspec.Struct):
    code: int
    size: int
    crc: int
    world: bytes
    world_crc: int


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
        with suppress(OSError):
            stored = _Stored(_code_of(game), size, crc, frozen, zlib.crc32(frozen))
            recording.with_suffix(SNAPSHOT).write_bytes(msgspec.msgpack.encode(stored))


def load(recording: Recording, game: Game) -> tuple[World, int] | None:
    """With the offset of the first line that the world has not been through."""
    with suppress(OSError, ValueError):
        data = recording.path.with_suffix(SNAPSHOT).read_bytes()
        stored = msgspec.msgpack.decode(data, type=_Stored)
        found = (_code_of(game), recording.crc(stored.size), zlib.crc32(stored.world))
        if found == (stored.code, stored.crc, stored.world_crc):
            options = game.options(**recording.header.options)
            if world := snapshot.thaw(stored.world, game.systems, options, recording.results):
                return world, stored.size
    return None
