"""Tells beforehand whether a replay would unrank one of the player's games, so they can be asked.

These functions read the disk.
"""

from contextlib import suppress
from typing import NamedTuple

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.sharing import days
from arcade_ecs.sharing.shared_games import SharedGames
from arcade_ecs.storage.library import Entry
from arcade_ecs.storage.recording import Header


class Spoiled(NamedTuple):
    """A ranked game that would be unranked."""

    words: str
    """Such as `your unfinished game`."""
    command: str
    """The words of the command that plays it."""


def by_watching(arcade: Arcade, header: Header) -> Spoiled | None:
    """A clip or an export shows the game too, and so counts as watching."""
    if header.daily and header.owner not in arcade.library.owners():
        return _daily_try(arcade, header)
    with suppress(BadInput):  # A game that is not installed cannot be watched.
        if arcade.catalogue.load(header.game).view.hides_in_pause:
            return _unfinished_game(arcade, header)
    return None


def by_forking(arcade: Arcade, header: Header) -> Spoiled | None:
    """A game that keeps values is not unranked, but gives way to a new one."""
    if arcade.catalogue.load(header.game).keeps:
        return None
    return _unfinished_game(arcade, header)


def _is_ranked_and_unfinished(entry: Entry | None) -> bool:
    return entry is not None and not entry.ended and entry.counts.bests


def _unfinished_game(arcade: Arcade, header: Header) -> Spoiled | None:
    if not _is_ranked_and_unfinished(arcade.library.find(header.id)):
        return None
    if header.first_try:
        return _first_try(header)
    return Spoiled("your unfinished game", f"resume {header.game}")


def _daily_try(arcade: Arcade, header: Header) -> Spoiled | None:
    """For somebody else's recording of a daily game."""
    try:
        day = days.read_day(header.daily or "")
    except BadInput:
        return None
    if header.seed != days.seed_of(header.game, day, arcade.daily_secret or b""):
        return None
    if tried := SharedGames(arcade).tries().get((str(day), header.game)):
        is_at_stake = _is_ranked_and_unfinished(tried.unfinished)
    else:
        is_at_stake = day >= days.today() and not arcade.library.was_daily_seen(header)
    return _first_try(header) if is_at_stake else None


def _first_try(header: Header) -> Spoiled:
    command = f"daily {header.game}"
    if header.daily != str(days.today()):
        command += f" --date {header.daily}"
    return Spoiled(days.name_of_try(header), command)
