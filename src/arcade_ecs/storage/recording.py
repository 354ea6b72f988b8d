"""The format of a recording, with its reader. A recording is untrusted, and only ever data.

The first line is a `Header`. Each later one is a `Line`: a game time, a kind and some data. Older
versions are brought to today's format as they are read.
"""

import os
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from arcade_ecs.engine import watchdog
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action, Result
from arcade_ecs.engine.streams import SEEDS

FORMAT = "arcade-ecs recording"
VERSION = 3
LARGEST_BYTES = 64 << 20
LONGEST_MS = 7 * 24 * 3600 * 1000
_LONGEST_HEADER = 1 << 17
_LONGEST_LINE = 1 << 23
_BLOCK_BYTES = 1 << 16

_Name = Annotated[str, msgspec.Meta(max_length=300)]
_Count = Annotated[int, msgspec.Meta(ge=0, le=1 << 40)]
_TEXT = rb"\S[^\n]*\n?"
"""Any line that is not blank."""
_LINE = (
    rb"(\d{1,30}) (?:(act) ((?:\d{1,3} )?\[.*\])|(result|keep) (\[.*\])|(check) ([0-9a-f]{8})"
    rb"|(time|end|rest|close)())\s*"
)
"""A sound line. Its time is the first group, and its kind and data are the last two matched."""
_NOTE = rb" (result|keep) (\[.*\])[ \r]*\n"


class Header(msgspec.Struct, frozen=True, kw_only=True):
    """docs/files.md explains each field."""

    format: str = FORMAT
    version: Annotated[int, msgspec.Meta(ge=1)] = VERSION
    id: _Name
    owner: _Name = ""
    game: _Name
    part_of: _Name = ""
    level: _Name
    own_level: bool = False
    seed: int
    options: dict[str, Any]
    revision: _Count = 1
    facts: bool = False
    autopilot: bool
    bot: _Name = ""
    unranked: tuple[_Name, ...] = ()
    spares_kept_values: bool = msgspec.field(default=False, name="practice")
    """Whether the game leaves a bankroll or the like alone, as one with a seed or a daily does."""
    inherited: _Count = 0
    seats: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 1
    seat: _Count = 0
    daily: _Name | None = None
    first_try: bool = False
    challenge: _Name | None = None

    @property
    def filed_under(self) -> str:
        """The game whose scores and kept values this recording changes."""
        return self.part_of or self.game

    def encode(self) -> bytes:
        return msgspec.json.encode(msgspec.structs.replace(self, version=VERSION)) + b"\n"


@cache
def _line_pattern() -> re.Pattern[bytes]:
    """Compiled at its first use, since a new game reads no lines."""
    return re.compile(_LINE, re.IGNORECASE)


class Line(NamedTuple):
    offset: int
    time_ms: int
    kind: str
    data: bytes

    def encode(self) -> bytes:
        return _line(self.time_ms, self.kind, self.data)


class ResultNote(msgspec.Struct, frozen=True, array_like=True):
    """The data of a `result` line."""

    number: _Count
    result: Result
    marks: tuple[_Name, ...] = ()
    """The session's marks at this result. `ranking.REASONS` says what each means."""
    details: dict[str, Any] = {}
    kept: dict[_Name, tuple[Any, int | float | None]] = {}
    """The kept values that this result changed, as `name: (new value, difference)`.

    The difference is added to the stored value. If it is None, the new value is stored instead.
    """
    when: Annotated[float, msgspec.Meta(ge=0, le=2**35)] = 0
    """Seconds since 1970, or 0 if that is not known."""
    code: _Name | None = None


class KeepNote(msgspec.Struct, frozen=True, array_like=True):
    """The data of a `keep` line: a kept value was set, and not by a result."""

    name: _Name
    value: Any
    results_before: _Count
    when: float = 0


Note = ResultNote | KeepNote
"""A line that the database imports."""
BareKind = Literal["time", "rest", "end", "close"]
"""The kinds of line that have no data."""


def act_line(time_ms: int, action: Action, seat: int | None = None) -> bytes:
    """Every key's frame waits for this, and the JSON encoder writes numbers quicker than `%`."""
    encode = msgspec.json.encode
    seat_and_space = b"" if seat is None else encode(seat) + b" "
    return b"".join((encode(time_ms), b" act ", seat_and_space, encode(action), b"\n"))


def note_line(time_ms: int, note: Note) -> bytes:
    kind = "result" if isinstance(note, ResultNote) else "keep"
    return _line(time_ms, kind, msgspec.json.encode(note))


def check_line(time_ms: int, facts: object) -> bytes:
    return _line(time_ms, "check", checksum(facts).encode())


def bare_line(time_ms: int, kind: BareKind) -> bytes:
    return _line(time_ms, kind, b"")


def _line(time_ms: int, kind: str, data: bytes) -> bytes:
    return (b"%d %b %b" % (time_ms, kind.encode(), data)).rstrip() + b"\n"


parse_result = msgspec.json.Decoder(ResultNote).decode
_parse_keep = msgspec.json.Decoder(KeepNote).decode


class BadLine(BadInput):
    """A line cannot be read. The lines before it are sound."""


class Recording:
    """A recording's file, up to the size that it had when this object was made.

    The file is read in blocks, and never held open. Any method may raise BadInput or OSError.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        with path.open("rb") as file:
            first_line = b""
            while not first_line and file.tell() < _LONGEST_HEADER and file.peek(1):
                first_line = file.readline(_LONGEST_HEADER).removeprefix(BOM_UTF8).strip()
            self.header = _parse_header(first_line)
            self.start = file.tell()
            """The offset of the line after the header."""
            status = os.fstat(file.fileno())
        self.size = status.st_size
        self.modified_at = status.st_mtime
        if self.size > LARGEST_BYTES:
            raise BadInput(f"it is larger than the limit of {LARGEST_BYTES >> 20} MB")
        self._summed_size = 0
        self._summed_crc = 0

    def blocks(self, offset: int) -> Iterator[tuple[int, bytes]]:
        """Runs of whole lines, each with its offset. Only the last line of all may be torn."""
        while offset < self.size:
            with self.path.open("rb") as file:
                file.seek(offset)
                block = file.read(_BLOCK_BYTES) + file.readline(_LONGEST_LINE)
            block = block[: self.size - offset]
            if not block:
                raise BadLine("it has been cut short")
            watchdog.feed()
            yield offset, block
            offset += len(block)

    def crc(self, size: int) -> int:
        """The CRC of the first `size` bytes. It goes on from the last one that was asked for."""
        if size < self._summed_size:
            self._summed_size = 0
            self._summed_crc = 0
        crc = self._summed_crc
        for start, block in self.blocks(self._summed_size):
            crc = zlib.crc32(block[: max(size - start, 0)], crc)
        self._summed_size = min(size, self.size)
        self._summed_crc = crc
        return crc

    def lines(self, offset: int = 0) -> Iterator[Line]:
        """The lines in today's format, without a last one that a crash has torn. Raises BadLine."""
        before_ms = 0
        for start, block in self.blocks(offset or self.start):
            if block.isspace():
                continue
            for match in re.finditer(_TEXT, block):
                line = self._parse(start + match.start(), match[0])
                is_unfinished = start + match.end() == self.size and not match[0].endswith(b"\n")
                # A torn line can look whole, if it breaks off after an inner bracket.
                if is_unfinished and (line is None or line.data.endswith(b"]")):
                    return
                if line is None:
                    raise self.bad_line(start + match.start(), "is damaged")
                if line.time_ms > LONGEST_MS:
                    raise self.bad_line(line.offset, "lies past the limit of 7 days of game time")
                if line.time_ms < before_ms:
                    raise self.bad_line(line.offset, "goes back in time")
                before_ms = line.time_ms
                yield line

    def tail(self, size: int) -> list[Line]:
        """The whole and sound lines in that many bytes at the end. Their offsets are not known."""
        offset = max(self.size - size, self.start)
        with self.path.open("rb") as file:
            file.seek(offset)
            texts = file.read(size).split(b"\n")
        texts.pop()  # Whatever follows the last newline is torn.
        if offset > self.start:
            texts = texts[1:]  # The reading may have begun within a line.
        lines = (self._parse(0, text) for text in texts)
        return [line for line in lines if line]

    def end_of_lines(self) -> int:
        """Where a line that is torn, or still being written, would begin."""
        with self.path.open("rb") as file:
            for end in range(self.size, 0, -_BLOCK_BYTES):
                start = file.seek(max(end - _BLOCK_BYTES, 0))
                newline = file.read(end - start).rfind(b"\n")
                if newline >= 0:
                    return start + newline + 1
        return 0

    def notes(self, offset: int = 0) -> Iterator[Note]:
        """All notes that can be read, whatever damage lies between them."""
        for _, block in self.blocks(offset or self.start):
            for kind, data in re.findall(_NOTE, block):
                with suppress(ValueError, RecursionError):
                    parse = parse_result if kind == b"result" else _parse_keep
                    yield parse(_upgrade_data(self.header.version, kind.decode(), data))

    def last_result(self) -> ResultNote | None:
        """The whole file is read, but only the last block that has a result is decoded."""
        offsets = [offset for offset, block in self.blocks(self.start) if b" result [" in block]
        if not offsets:
            return None
        notes = [note for note in self.notes(offsets[-1]) if isinstance(note, ResultNote)]
        return notes[-1] if notes else None

    def results(self) -> list[Result]:
        """Each result as its last line has it."""
        notes = (note for note in self.notes() if isinstance(note, ResultNote))
        by_number = {note.number: note.result for note in notes}
        return list(by_number.values())

    def line_number(self, offset: int) -> int:
        before = (block[: max(offset - start, 0)] for start, block in self.blocks(0))
        return 1 + sum(block.count(b"\n") for block in before)

    def bad_line(self, offset: int, fault: str) -> BadLine:
        return BadLine(f"line {self.line_number(offset)} {fault}")

    def _parse(self, offset: int, text: bytes) -> Line | None:
        match = _line_pattern().fullmatch(text)
        if match is None or match.lastindex is None:
            return None
        kind = match[match.lastindex - 1].lower().decode()
        data = match[match.lastindex]
        if self.header.version < VERSION:
            kind = _upgrade_kind(kind, is_first=offset == self.start)
            data = _upgrade_data(self.header.version, kind, data)
        return Line(offset, int(match[1]), kind, data)


def _parse_header(line: bytes) -> Header:
    if b"\0" in line[:8] and FORMAT.encode() in line.replace(b"\0", b""):
        raise BadInput("it has been saved as UTF-16 or UTF-32, and a recording must be UTF-8")
    try:
        fields = msgspec.json.decode(line.decode(errors="replace"), type=dict[str, Any])
    except (ValueError, RecursionError):
        fields = {}
    version = fields.get("version")
    if fields.get("format") != FORMAT or not isinstance(version, int):
        raise BadInput("it is not an arcade-ecs recording")
    if version > VERSION:
        raise BadInput(f"it has format version {version}; upgrade arcade-ecs to read it")
    if version < VERSION:
        fields = _upgrade_header(fields)
    try:
        header = msgspec.convert(fields, Header)
    except ValueError as error:
        raise BadInput(f"its header is damaged: {error}") from None
    if header.seed not in SEEDS:
        raise BadInput("its header is damaged: the seed is out of range")
    return header


# Checks


def checksum(facts: object) -> str:
    """The fingerprint of a world's facts, as a `check` line holds it."""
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


# Versions 1 and 2

_RANKED_FLAG = rb'("assisted": ?\w+\}), ?(true|false)'


def _upgrade_header(fields: dict[str, Any]) -> dict[str, Any]:
    """Version 1 says that a game is unranked, but not why."""
    reason = "autopilot" if fields.get("autopilot") else "options"
    unranked = [] if fields.get("ranked") else [reason]
    return {"unranked": unranked, **fields, "owner": ""}


def _upgrade_kind(kind: str, *, is_first: bool) -> str:
    """The first check was made before the steps that are due at once, so it may not hold."""
    return "time" if is_first and kind == "check" else kind


def _upgrade_data(version: int, kind: str, data: bytes) -> bytes:
    if kind == "result" and version == 2:
        return re.sub(_RANKED_FLAG, _marks_for_flag, data, count=1)
    return b"" if kind == "time" else data


def _marks_for_flag(match: re.Match[bytes]) -> bytes:
    """Version 2 has a flag `ranked` in place of marks. It was false only after a replay."""
    marks = b"[]" if match[2] == b"true" else b'["seen"]'
    return match[1] + b"," + marks
