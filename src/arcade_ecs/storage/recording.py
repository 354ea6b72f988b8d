"""The format of a recording, and its reader. A recording is untrusted, and only ever data."""

import re
import zlib
from collections.abc import Iterable, Mapping, Set
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Result
from arcade_ecs.engine.streams import SEEDS
from arcade_ecs.engine.world import World
from arcade_ecs.storage.places import cause

FORMAT, VERSION = "arcade-ecs recording", 1
LARGEST_BYTES = 16 << 20
LONGEST_MS = 7 * 24 * 3600 * 1000

_Name = Annotated[str, msgspec.Meta(max_length=100)]
_LINE = re.compile(
    r"([0-9]{1,30}) (?:(act|result) (\[.*\])|(check) ([0-9a-f]{8})|(time|end|rest|close)())",
    re.IGNORECASE | re.ASCII,
)


class _Label(msgspec.Struct, frozen=True):
    """The part of a header that every version keeps."""

    format: str
    version: int


class Header(_Label, frozen=True):
    id: _Name
    game: _Name
    level: _Name
    seed: int
    autopilot: bool
    ranked: bool
    options: dict[str, Any]


class Line(NamedTuple):
    number: int
    time_ms: int
    kind: str
    data: str


class Recording(NamedTuple):
    name: str
    header: Header
    lines: list[Line]
    whole: bytes
    """The file up to any torn or damaged line, ending in a line break."""
    damage: str = ""

    @property
    def length_ms(self) -> int:
        return self.lines[-1].time_ms if self.lines else 0


def checksum(world: World) -> str:
    """A fingerprint of every component."""
    components = world.components()
    try:
        state = _STATE.encode(components)
    except TypeError:  # JSON has no form for a dict whose keys are points, say.
        state = _STATE.encode(_plain(components))
    return f"{zlib.crc32(state):08x}"


def _plain(value: Any) -> object:
    """Any value as lists and scalars, the same in every run."""
    if value is None or isinstance(value, str | bytes | int | float | Enum):
        return value
    if isinstance(value, Set):
        return sorted(map(_plain, value), key=_STATE.encode)
    if isinstance(value, Iterable):
        return list(map(_plain, value.items() if isinstance(value, Mapping) else value))
    if isinstance(value, msgspec.Struct):
        return _plain(msgspec.structs.astuple(value))
    if is_dataclass(value):
        return [_plain(getattr(value, field.name)) for field in fields(value)]
    return _plain(getattr(value, "__dict__", None))


_STATE = msgspec.json.Encoder(enc_hook=_plain, order="deterministic")


def parse_header(line: str | bytes) -> Header:
    try:
        label = msgspec.json.decode(line, type=_Label)
    except (ValueError, RecursionError):
        label = None
    if label is None or label.format != FORMAT:
        raise BadInput("it is not an arcade-ecs recording")
    if label.version > VERSION:
        raise BadInput(f"it has format version {label.version}; upgrade arcade-ecs to read it")
    try:
        header = msgspec.json.decode(line, type=Header)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"its header is damaged: {error}") from None
    if header.version < 1 or header.seed not in SEEDS:
        raise BadInput("its header is damaged: the version or the seed is out of range")
    return header


def parse_line(number: int, text: str) -> Line | None:
    """None if it is not a whole, well-formed line."""
    match = _LINE.fullmatch(text.strip())
    if match is None or match.lastindex is None:
        return None
    return Line(number, int(match[1]), match[match.lastindex - 1].lower(), match[match.lastindex])


def parse_result(line: Line) -> tuple[int, Result]:
    """The number of a result, from 0, and the result. Raises ValueError if it is damaged."""
    return msgspec.json.decode(line.data, type=tuple[int, Result])


def parse(name: str, data: bytes, salvage: bool = False) -> Recording:
    """With `salvage`, a damaged line is no error: the recording stops short of it."""
    if len(data) > LARGEST_BYTES:
        raise BadInput(f"it is larger than the limit of {LARGEST_BYTES >> 20} MB")
    texts = data.decode("utf-8-sig", "replace").split("\n")
    filled = ((number, text) for number, text in enumerate(texts, 1) if text.strip())
    header = parse_header(next(filled, (0, ""))[1])
    lines: list[Line] = []
    for number, text in filled:
        line = parse_line(number, text)
        torn = number == len(texts) and not _is_whole(line)
        if torn or line is None:
            damage = "" if torn else f"line {number} is damaged"
            if damage and not salvage:
                raise BadInput(damage)
            whole = data.removesuffix(data.split(b"\n", number - 1)[-1])
            return Recording(name, header, lines, whole, damage)
        if line.time_ms > LONGEST_MS:
            raise BadInput(f"line {number} lies past the limit of 7 days of game time")
        if lines and line.time_ms < lines[-1].time_ms:
            raise BadInput(f"line {number} goes back in time")
        lines.append(line)
    return Recording(name, header, lines, data if data.endswith(b"\n") else data + b"\n")


def _is_whole(line: Line | None) -> bool:
    """A line torn just after an inner bracket still looks well-formed, but is not JSON."""
    try:
        if line and line.data.startswith("["):
            msgspec.json.decode(line.data)
    except (ValueError, RecursionError):
        return False
    return line is not None


def read(path: Path, salvage: bool = False) -> Recording:
    try:
        with path.open("rb") as file:
            return parse(path.name, file.read(LARGEST_BYTES + 1), salvage)
    except (OSError, BadInput) as error:
        reason = error if isinstance(error, BadInput) else cause(error)
        raise BadInput(f"{reason}, so {path} cannot be read") from None
