"""The days of the daily games: their seeds, the player's tries, and the streak."""

import re
from collections.abc import Container, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING

from msgspec import Struct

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
    """The wall clock, in UTC. `today` comes from here, so a test can set it."""
    return datetime.now(UTC)


def today() -> date:
    return now().date()


def offers_first_try(day: date) -> bool:
    """Whether a first try at that day's games may begin now. If not, a new try is practice.

    The pages, and a server's `why_hidden` and `pass_on_seen_dailies`, rely on it being today alone.
    """
    return day == today()


def time_left() -> str:
    """The time until the next day begins, such as `in 5 hours`."""
    moment = now()
    minutes = 24 * 60 - 60 * moment.hour - moment.minute
    if minutes < 60:
        return "in 1 minute" if minutes == 1 else f"in {minutes} minutes"
    hours = round(minutes / 60)
    return "in 1 hour" if hours == 1 else f"in {hours} hours"


def read_day(text: str) -> date:
    """Raises BadInput."""
    if match := re.fullmatch(r"\s*([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})\s*", text):
        with suppress(ValueError):
            return date(*map(int, match.groups()))
    raise BadInput(f"{quoted(text)} is not a date; write it like {today()}")


def check_day(day: date) -> None:
    """Raises BadInput for a day that has no daily games."""
    if day > today():
        raise BadInput(f"{day} has not come yet: in UTC it is {today()}")
    if day < FIRST_DAY:
        raise BadInput(f"the daily games begin on {FIRST_DAY}")


def seed_of(game: str, day: date, secret: bytes = b"") -> int:
    """A server has a secret, so that its games cannot be dealt anywhere else."""
    from hashlib import blake2b  # Not needed for the first frame.

    digest = blake2b(f"{game} {day}".encode(), digest_size=8, key=secret).digest()
    return int.from_bytes(digest)


def is_server_daily(header: Header) -> bool:
    """Whether the recording is of a daily game that was dealt with a server's secret."""
    return bool(header.daily and header.seed != seed_of(header.game, read_day(header.daily)))


def name_of_try(header: Header) -> str:
    """How a question to the player names the first try at that daily game."""
    return "today's try" if header.daily == str(today()) else f"your try of {header.daily}"


class Try(Struct, frozen=True):
    """The first try at one day's game.

    A winner who plays on has both fields. A try with neither is used up, but has lost its result.
    """

    result: "Row | None" = None
    unfinished: Entry | None = None
    """The try's recording, while the try can go on."""


Tries = dict[tuple[str, str], Try]
"""First tries, by their date and their game's name."""


def first_tries(rows: Iterable["Row"], entries: Iterable[Entry]) -> Tries:
    """Joins the stored results of first tries with their recordings. Either may be missing."""
    by_recording: dict[str, Try] = {}
    keys: dict[str, tuple[str, str]] = {}
    for entry in entries:
        header = entry.header
        if entry.own and header.first_try and header.daily:
            keys[header.id] = header.daily, header.game
            by_recording[header.id] = Try(unfinished=None if entry.ended else entry)
    for row in rows:
        unfinished = by_recording.get(row.recording, Try()).unfinished
        if unfinished and not unfinished.last_result:
            # The scores have the try's result, but the end of its recording is lost. Resuming it
            # would give a second chance.
            unfinished = None
        keys[row.recording] = row.daily or "", row.game
        by_recording[row.recording] = Try(row, unfinished)
    tries: Tries = {}
    for recording in sorted(by_recording):  # Ids sort by time.
        # Where two players' folders were joined, a game may have two tries. The earlier one counts.
        tries.setdefault(keys[recording], by_recording[recording])
    return tries


def stored_first_tries(scores: "ScoreStore") -> list["Row"]:
    """The results of the player's first tries, by date. Raises BadInput."""
    return scores.select("WHERE first_try ORDER BY daily")


def read_tries(library: Library, scores: "ScoreStore") -> Tries:
    """The player's first tries. If the scores cannot be read, the recordings alone must do."""
    try:
        rows = stored_first_tries(scores)
    except BadInput:
        rows = _recorded_first_tries(library)
    return first_tries(rows, library.entries())


def _recorded_first_tries(library: Library) -> list["Row"]:
    from arcade_ecs.storage.results import Row  # Not needed for the first frame.

    return [
        Row.of(entry.header, entry.last_result)
        for entry in library.entries()
        if entry.own and entry.header.first_try and entry.last_result
    ]


def streak_days(tries: Tries) -> set[str]:
    """The dates of the games whose first try has a result, ranked or not, and whenever it came.

    These count for the daily streak, and get a star in the calendar.
    """
    return {day for (day, _), tried in tries.items() if tried.result}


def streak(counted: Container[str], day: date) -> int:
    """The counted days in a row up to `day`, or up to the day before if `day` is not among them.

    Later days are left out, so a clock that was once ahead does no harm.
    """
    if str(day) not in counted:
        day -= ONE_DAY
    count = 0
    while str(day) in counted:
        count += 1
        day -= ONE_DAY
    return count
