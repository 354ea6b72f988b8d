"""What the solver has worked out, kept in the user's cache folder."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")


def _path(key: tuple[object, ...]) -> Path:
    from platformdirs import user_cache_path

    name = "-".join(map(str, key)).lower()
    return user_cache_path("arcade-ecs", appauthor=False) / f"{name}.json"


def read(key: tuple[object, ...], kind: type[T]) -> T | None:
    """The value that is kept under a key, or None if its file is missing or damaged."""
    with suppress(OSError, ValueError):
        return msgspec.json.decode(_path(key).read_bytes(), type=kind)
    return None


def write(key: tuple[object, ...], value: object) -> None:
    """Keep a value, if the disk allows. A file that is cut short is passed over by `read`."""
    path = _path(key)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.json.encode(value))
