"""The days of the daily games: their seeds, the player's tries, and the streak."""

import re
from collections.abc import Container, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from arcade_ecs.engine.errors import BadInput, quoted
from arcade_ecs.storage.library import Entry, Library
from arcade_ecs.storage.recording import Header

if TYPE_CHECKING:
    from arcade_ecs.storage.results import Row
    from arcade_ecs.storage.score_store import ScoreStore

DAILY = "daily"
"""The level of every daily game."""
FIRST_DAY = date(2020, 1, 1)
ONE_DAY = timedelta(1)


def now() -> datetime:
    """The wall clock, in UTC. All that depends on the day reads it here, so a test can set it."""
    return datetime.now(UTC)


def today() -> date:
    return now().date()


def time_left() -> str:
    """Until the next day begins, such as `in 5 hours`."""
    moment = now()
    minutes = 24 * 60 - 60 * moment.hour - moment.minute
    count, unit = (round(minutes / 60), "hour") if minutes >= 60 else (minutes, "minute")
    return f"in {count} {unit}{'s' * (count > 1)}"


def read_day(text: str) -> date:
    """Raises BadInput."""
    if match := re.fullmatch(r"\s*([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})\s*", text):
        with suppress(ValueError):
            return date(*map(int, match.groups()))
    raise BadInput(f"{quoted(text)} is not a date; write it like {today()}")


def check_day(day: date) -> None:
    if day > today():
        raise BadInput(f"{day} has not come yet: in UTC it is {today()}")
    if day < FIRST_DAY:
        raise BadInput(f"the daily games begin on {FIRST_DAY}")


def seed_of(game: str, day: date, secret: bytes = b"") -> int:
    """A server has a secret, so that its games cannot be dealt anywhere else."""
    from hashlib import blake2b

    return int.from_bytes(blake2b(f"{game} {day}".encode(), digest_size=8, key=secret).digest())


def is_a_servers(header: Header) -> bool:
    """Whether it is a daily game that was dealt with a secret."""
    return bool(header.daily and header.seed != seed_of(header.game, read_day(header.daily)))


def name_of_try(header: Header) -> str:
    """For a question about the first try at that daily game."""
    return "today's try" if header.daily == str(today()) else f"your try of {header.daily}"


class Try(NamedTuple):
    """The first try at one day's game.

    One that was given up unfinished has neither part, and that of a winner who plays on has both.
    """

    result: "Row | None" = None
    unfinished: Entry | None = None


Tries = dict[tuple[str, str], Try]
"""By the date and the game's name."""


def first_tries(rows: Iterable["Row"], entries: Iterable[Entry]) -> Tries:
    """Where two players' folders were joined, there may be two. The earlier one counts."""
    found: dict[str, tuple[tuple[str, str], Try]] = {}
    for entry in entries:
        if entry.own and (header := entry.header).first_try and header.daily:
            found[header.id] = (
                (header.daily, header.game),
                Try(None, None if entry.ended else entry),
            )
    for row in rows:
        left = found[row.recording][1].unfinished if row.recording in found else None
        goes_on = left if left and left.last_result else None  # Not if its end was cut off.
        found[row.recording] = (row.daily or "", row.game), Try(row, goes_on)
    return dict(found[recording] for recording in sorted(found, reverse=True))


def stored_first_tries(scores: "ScoreStore") -> list["Row"]:
    """The results of the player's first tries, by date. Raises BadInput."""
    return scores.select("WHERE first_try ORDER BY daily")


def read_tries(library: Library, scores: "ScoreStore") -> Tries:
    """The player's first tries. If the scores cannot be read, the recordings alone must do."""
    rows: list[Row] = []
    with suppress(BadInput):
        rows = stored_first_tries(scores)
    return first_tries(rows, library.entries())


def finished_days(tries: Tries) -> set[str]:
    return {day for (day, _), one in tries.items() if one.result}


def streak(finished: Container[str], day: date) -> int:
    """Days in a row up to that one, which may still be open.

    Later days are left out, so a clock that was once ahead does no harm.
    """
    count, day = 0, day if str(day) in finished else day - ONE_DAY
    while str(day) in finished:
        count, day = count + 1, day - ONE_DAY
    return count
