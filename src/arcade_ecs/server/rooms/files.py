"""A room's files: who has its seats, and the copies of its recording that they get."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from arcade_ecs.storage.folders import Folders, drafting
from arcade_ecs.storage.library import Entry, Library
from arcade_ecs.storage.recording import BadLine

PLAN_FILE = "room.json"


class Seat(msgspec.Struct):
    identity: str
    name: str
    private: bool = False
    moved_at: float = 0
    """When its player last took it or left it."""


class Plan(msgspec.Struct):
    """room.json. The game itself is in the room's recording."""

    game: str
    word: str
    """Empty for a room that anybody may join."""
    seats: list[Seat] = []
    left_at: float = 0


def hand_out(library: Library, seats: Sequence[Seat], players: Path, *, ended_only: bool) -> bool:
    """Give each player a copy of the room's recordings, and say whether there were any.

    While the room lasts, only ended games go out, since playing on from a copy would show what is
    to come. A player whose folder has been removed gets nothing.
    """
    entries = [entry for entry in library.entries() if entry.ended or not ended_only]
    for entry in entries:
        with suppress(OSError):
            # Backwards, so that a player with two seats is left with the copy for the first.
            for number, seat in reversed(list(enumerate(seats))):
                if seat.identity and (players / seat.identity).exists():
                    _give_copy(entry, number, players / seat.identity)
            entry.path.unlink()
    return bool(entries)


def _give_copy(entry: Entry, seat: int, player_folder: Path) -> None:
    library = Library(Folders.within(player_folder))
    header = msgspec.structs.replace(entry.header, seat=seat, owner=library.owners()[0])
    with drafting(library.path_for(header)) as draft, draft.open("wb") as file:
        file.write(header.encode())
        with suppress(BadLine):
            file.writelines(line.encode() for line in entry.recording.lines())
        if not entry.ended:
            file.write(b"%d end\n" % entry.length_ms)
