"""Games of rounds, and those that keep values: whether a saved one goes on, or a new one begins."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.world import World
from arcade_ecs.session.request import Request
from arcade_ecs.session.saved_game import SavedGame, restore
from arcade_ecs.storage.checks import checksum
from arcade_ecs.storage.library import Entry, Library
from arcade_ecs.storage.ranking import what_counts
from arcade_ecs.storage.recording import Header

LONGEST_SITTING_MS = 4 * 3600 * 1000
"""After this much play only Continue goes on with a game, since it may be slow to open."""


class Step(Enum):
    RESUME = auto()
    GIVE_UP = auto()
    BEGIN = auto()
    """Leave it as it is, beside a new game."""


class Found(NamedTuple):
    """What is known of a saved game."""

    behind: bool
    """The scores hold results of it that its recording has lost."""
    owes: bool
    """It has an open round, which will change kept values."""
    stale: bool
    """Its kept values are no longer the stored ones, or a replay has shown its future."""
    wanted: bool
    """It is the game that the player asks for."""
    replaced: bool
    """The player has given a kept value afresh."""


def decide(found: Found) -> Step:
    """An open round comes before all else, so that leaving cannot undo a losing hand."""
    if found.behind:
        return Step.GIVE_UP
    if found.owes:
        return Step.RESUME
    if found.stale or found.replaced:
        return Step.GIVE_UP
    return Step.RESUME if found.wanted else Step.BEGIN


def is_worth_keeping(entry: Entry, game: Game) -> bool:
    """Whether deleting it would lose a stake, or the running score of a match."""
    has_score = game.rounds and not game.keeps and entry.length_ms > 0
    matters = has_score or not entry.resting
    return matters and not (entry.ended or entry.header.autopilot)


def differ(game: Game, world: World, kept: Mapping[str, object]) -> list[str]:
    """The names of the kept values that this world has otherwise."""
    return [i.name for i in game.keeps if i.name in kept and i.value(world) != kept[i.name]]


def within_means(request: Request, kept: Mapping[str, object]) -> Request:
    """Options carried over from the last game give way to kept values, as a bet to a bankroll."""
    not_given = {name: value for name, value in kept.items() if name not in request.chosen}
    fitted = request.game.with_kept(not_given, request.chosen)
    return replace(request, chosen={name: fitted[name] for name in request.chosen})


def in_progress(library: Library, new: Header, game: Game) -> Iterator[tuple[Entry, bool]]:
    """The saved games that may come in place of a new one, and whether each is just like it."""

    def rules(header: Header) -> tuple[int, str]:
        names = new.options.keys() - {item.name for item in game.keeps}
        options = header.options
        if names - options.keys():  # It is older than some option.
            with suppress(BadInput):
                options = game.options(**options).values()
        return header.revision, checksum({name: options.get(name) for name in names})

    for entry in library.unfinished(new.game) if what_counts(new).kept else ():
        same = rules(entry.header) == rules(new) and entry.length_ms < LONGEST_SITTING_MS
        counts = entry.counts
        if counts.kept and (same or not entry.resting) if game.keeps else counts.bests and same:
            yield entry, same


def examine(
    saved: SavedGame, request: Request, kept: Mapping[str, object], counted: int, same: bool | None
) -> Found:
    """`counted` is how many of its results the scores hold. With no `same`, it was asked for."""
    entry, game, world = saved.entry, saved.game, saved.world
    pays = bool(game.keeps) and entry.counts.kept
    return Found(
        behind=max(counted, entry.last_result.number + 1 if entry.last_result else 0)
        > world.result_count,
        owes=pays and saved.at_stake,
        stale=pays and bool(differ(game, world, kept) or "seen" in entry.counts.reasons),
        wanted=same is None or (same and not (request.record or saved.damage)),
        replaced=same is not None and any(item.name in request.chosen for item in game.keeps),
    )


def last_values(library: Library, name: str, game: Game) -> dict[str, object]:
    """The kept values as the last game that could change them has them."""
    entries = [entry for entry in library.entries(name) if entry.counts.kept]
    for entry in sorted(entries, key=lambda entry: entry.header.id, reverse=True):
        with suppress(OSError, BadInput), restore(entry.recording, game)[0].world as world:
            return {item.name: item.value(world) for item in game.keeps}
    return {}
