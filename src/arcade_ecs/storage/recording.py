"""The format of a recording, and its reader. A recording is untrusted, and only ever data."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Outcome, Result
from arcade_ecs.engine.streams import SEEDS
from arcade_ecs.storage.folders import cause

FORMAT, VERSION = "arcade-ecs recording", 2
LARGEST_BYTES = 64 << 20
LONGEST_MS = 7 * 24 * 3600 * 1000
_LONGEST_HEADER = 1 << 17

_Name = Annotated[str, msgspec.Meta(max_length=100)]
_Count = Annotated[int, msgspec.Meta(ge=0, le=1 << 40)]
_LINE = re.compile(
    r"([0-9]{1,30}) (?:(act|result|keep) (\[.*\])|(check) ([0-9a-f]{8})|(time|end|rest|close)())",
    re.IGNORECASE | re.ASCII,
)
_NOTE = re.compile(rb" (result|keep) (\[.*\])[ \r]*\n")
_OPPOSITE = {Outcome.WON: Outcome.LOST, Outcome.LOST: Outcome.WON}
CLOSING_KINDS = ("end", "rest", "close")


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
    revision: _Count = 1
    """Of the game's rules."""
    facts: bool = False
    """Whether its checks cover the game's `facts`, and not whole components."""
    unranked: tuple[_Name, ...] = ()
    """Why it is not ranked: the names of options, `fork` or `damage`."""
    practice: bool = False
    """Whether it leaves alone what the game keeps, such as a bankroll."""
    inherited: _Count = 0
    """How many of its results belong to the game that it was forked from."""
    seat: _Count = 0
    """In a player's copy of a game with several seats, which was theirs."""

    def own(self, result: Result) -> Result:
        """A result as it was for that seat."""
        if not self.seat:
            return result
        outcome = _OPPOSITE.get(result.outcome, result.outcome)
        return msgspec.structs.replace(result, outcome=outcome, score=None, label="")


class Line(NamedTuple):
    number: int
    time_ms: int
    kind: str
    data: str


class ResultNote(msgspec.Struct, frozen=True, array_like=True):
    """The data of a `result` line. Version 1 has only the first two fields."""

    number: _Count
    result: Result
    ranked: bool = True
    """False if something that the header cannot know has unranked the game."""
    details: dict[str, Any] = {}
    kept: dict[_Name, tuple[Any, int | None]] = {}
    """Each kept value that it changed, and what to add to the stored one, or None to replace it."""


class KeepNote(msgspec.Struct, frozen=True, array_like=True):
    """The data of a `keep` line: a kept value was set, and not by a result."""

    name: _Name
    value: Any
    results: _Count
    """How many results came before it."""


Note = ResultNote | KeepNote
"""A line that the database takes up."""


class Recording(NamedTuple):
    name: str
    header: Header
    lines: list[Line]
    size: int
    """The bytes before any torn or damaged line."""
    damage: str = ""

    @property
    def length_ms(self) -> int:
        return self.lines[-1].time_ms if self.lines else 0


def encode(header: Header, lines: Iterable[Line] = ()) -> bytes:
    texts = (f"{line.time_ms} {line.kind} {line.data}".rstrip() + "\n" for line in lines)
    return msgspec.json.encode(header) + b"\n" + "".join(texts).encode()


def end_line(time_ms: int) -> bytes:
    """For a recording that is ended with no world to hand."""
    return b"%d end\n" % time_ms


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


def read_header(path: Path) -> Header:
    with path.open("rb") as file:
        return parse_header(file.readline(_LONGEST_HEADER).decode("utf-8-sig", "replace"))


def parse_line(number: int, text: str) -> Line | None:
    """None if it is not a whole, well-formed line."""
    match = _LINE.fullmatch(text.strip())
    if match is None or match.lastindex is None:
        return None
    return Line(number, int(match[1]), match[match.lastindex - 1].lower(), match[match.lastindex])


parse_result = msgspec.json.Decoder(ResultNote).decode
_parse_keep = msgspec.json.Decoder(KeepNote).decode


def notes_in(data: bytes) -> Iterator[Note]:
    """The readable notes in any part of a recording."""
    for match in _NOTE.finditer(data):
        with suppress(ValueError, RecursionError):
            yield parse_result(match[2]) if match[1] == b"result" else _parse_keep(match[2])


def parse(name: str, data: bytes, salvage: bool = False) -> Recording:
    """With `salvage`, a damaged line is no error: the recording stops short of it."""
    if len(data) > LARGEST_BYTES:
        raise BadInput(f"it is larger than the limit of {LARGEST_BYTES >> 20} MB")
    text = data.decode("utf-8-sig", "replace")
    blank = len(text) - len(text.lstrip())
    header = parse_header(text[blank:].partition("\n")[0])
    saved = parse_lines(name, header, data, text.count("\n", 0, blank) + 1)
    if saved.damage and not salvage:
        raise BadInput(saved.damage)
    return saved


def parse_lines(name: str, header: Header, data: bytes, skipped: int = 0) -> Recording:
    """All lines but the first so many, up to any that is torn or damaged."""
    texts = data.decode("utf-8", "replace").split("\n")
    lines: list[Line] = []
    for number, text in enumerate(texts[skipped:], skipped + 1):
        if not text or text.isspace():
            continue
        line, before_ms = parse_line(number, text), lines[-1].time_ms if lines else 0
        if number == len(texts) and not _is_whole(line):
            damage = ""  # Torn by a crash, which costs that line alone.
        elif line is None:
            damage = f"line {number} is damaged"
        elif line.time_ms > LONGEST_MS:
            damage = f"line {number} lies past the limit of 7 days of game time"
        elif line.time_ms < before_ms:
            damage = f"line {number} goes back in time"
            lines.pop()  # Either line may be the wrong one.
        else:
            lines.append(line)
            continue
        size = len(data) - len(data.split(b"\n", number - 1)[-1])
        return Recording(name, header, lines, size, damage)
    return Recording(name, header, lines, len(data))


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
