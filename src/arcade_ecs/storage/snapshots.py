"""A snapshot beside a long recording lets it resume without a replay from its start.

A snapshot is used only while the game's code and the recording up to it are as they were.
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
    """The stamp of the source files that made the world."""
    size: int
    """How many bytes of the recording the world has been through."""
    crc: int
    """The CRC of those bytes."""
    world: bytes
    world_crc: int


def save(recording: Path, game: Game, world: World, size: int, crc: int) -> None:
    """A failure is passed over, since it only makes the next resume slower."""
    if frozen := snapshot.freeze(world, len(game.systems)):
        with suppress(OSError):
            stored = _Stored(_code_of(game), size, crc, frozen, zlib.crc32(frozen))
            recording.with_suffix(SNAPSHOT).write_bytes(msgspec.msgpack.encode(stored))


def load(recording: Recording, game: Game) -> tuple[World, int] | None:
    """The stored world, with the offset of the first line that it has not been through."""
    with suppress(OSError, ValueError):
        data = recording.path.with_suffix(SNAPSHOT).read_bytes()
        stored = msgspec.msgpack.decode(data, type=_Stored)
        is_current = stored.code == _code_of(game) and stored.crc == recording.crc(stored.size)
        if is_current and stored.world_crc == zlib.crc32(stored.world):
            options = game.options(**recording.header.options)
            if world := snapshot.thaw(stored.world, game.systems, options, recording.results):
                return world, stored.size
    return None


def _code_of(game: Game) -> int:
    return _code_stamp(frozenset({"arcade_ecs", *snapshot.packages_of(game.systems)}))


@cache
def _code_stamp(packages: frozenset[str]) -> int:
    """A number that changes when any source file of these packages does.

    A browser has no source files. There the code's place changes with each build of the site.
    """
    statuses = [file.stat() for package in sorted(packages) for file in _source_files(package)]
    stamps = [(status.st_mtime_ns, status.st_size) for status in statuses]
    return zlib.crc32(repr((__file__, stamps)).encode())


def _source_files(package: str) -> list[Path]:
    """A game in one file is a module, and no package."""
    path = Path(getattr(sys.modules.get(package), "__file__", None) or package)
    return sorted(path.parent.rglob("*.py")) if path.stem == "__init__" else [path]
