"""The fingerprint of a world, as the `check` lines of a recording hold it."""

import zlib
from collections.abc import Iterable, Mapping, Set
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

import msgspec


def checksum(facts: object) -> str:
    try:
        state = _ENCODER.encode(facts)
    except TypeError:  # JSON has no form for a dict whose keys are points, say.
        state = _ENCODER.encode(_plain(facts))
    return f"{zlib.crc32(state):08x}"


def _plain(value: Any) -> object:
    """Any value as lists and scalars, the same in every run."""
    if value is None or isinstance(value, str | bytes | int | float | Enum):
        return value
    if isinstance(value, Set):
        return sorted(map(_plain, value), key=_ENCODER.encode)
    if isinstance(value, Iterable):
        return list(map(_plain, value.items() if isinstance(value, Mapping) else value))
    if isinstance(value, msgspec.Struct):
        return _plain(msgspec.structs.astuple(value))
    if is_dataclass(value):
        return [_plain(getattr(value, field.name)) for field in fields(value)]
    return _plain(getattr(value, "__dict__", None))


_ENCODER = msgspec.json.Encoder(enc_hook=_plain, order="deterministic")
