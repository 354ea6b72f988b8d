"""Reads one player's claims to places, and makes a level's list from everybody's."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from arcade_ecs.contract.serving import SharedLists
from arcade_ecs.server.lists import shared_results
from arcade_ecs.server.lists.places import ListedPlayer, Place, counted
from arcade_ecs.server.players.registry import Profile
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.storage.library import Entry
from arcade_ecs.storage.ranking import is_begun_listed

Level = tuple[str, str]
"""The name of a game, and of its level."""

_GONE = ListedPlayer("", Profile(name="somebody"))
"""Stands for a partner whom the server does not know any more."""


class Claim(NamedTuple):
    """What one player brings to one list: a place of their own, or a part in teams' results."""

    place: Place | None = None
    team_parts: tuple[Place, ...] = ()
    """A place for each result with others, also for one that does not count for this player."""


def read_claims(
    player: ListedPlayer, arcade: Arcade, levels: Mapping[Level, SharedLists]
) -> dict[Level, Claim]:
    """The player's claim on each of the levels. This waits for the disk. Raises BadInput."""

    def read(database: Connection) -> dict[Level, Claim]:
        claims = {}
        for level, lists in levels.items():
            if lists.total:
                claims[level] = Claim(_by_sum(database, player, level, lists, arcade))
            else:
                claims[level] = _by_best_or_wins(database, player, level, lists)
        return claims

    return arcade.scores.ask(read)


def rounds_left_open(arcade: Arcade, level: Level) -> list[Entry]:
    """The saved games of a level that were left in the middle of a round for the lists."""
    game, level_name = level
    return [
        entry
        for entry in arcade.library.unfinished(game)
        if entry.header.level == level_name and is_begun_listed(entry.header) and not entry.resting
    ]


def _by_sum(
    database: Connection, player: ListedPlayer, level: Level, lists: SharedLists, arcade: Arcade
) -> Place | None:
    """The place that the sum of a player's rounds earns, once there are enough of them.

    A round that is left open counts as the worst until it is finished, so leaving never pays.
    """
    assert lists.total
    tally = shared_results.rounds(database, *level, lists.worst_score)
    if tally.results < max(lists.least_rounds, 1):
        return None
    left_open = len(rounds_left_open(arcade, level))
    total = tally.total + left_open * lists.worst_score
    feat = lists.total(total, tally.results + left_open)
    mark = "round open" if left_open else ""
    return Place((player,), total, tally.last_made_at, feat, why_demoted=mark)


def _by_best_or_wins(
    database: Connection, player: ListedPlayer, level: Level, lists: SharedLists
) -> Claim:
    """The player's results in teams, or else their best score, or else their count of wins."""
    place_for = partial(Place, (player,))
    _, level_name = level
    if level_name in lists.room_levels:
        rows = [row for row in shared_results.scored(database, *level) if lists.team(row.details)]
        if rows:
            parts = (place_for(row.score or 0, row.when, row.words, row) for row in rows)
            return Claim(team_parts=tuple(parts))
    if best := shared_results.best(database, *level):
        return Claim(place_for(best.score or 0, best.when, best.words, best))
    wins = shared_results.wins(database, *level)
    if wins.total:
        return Claim(place_for(wins.total, wins.last_made_at, counted(wins.total, "win")))
    return Claim()


def counts_for_its_player(part: Place) -> bool:
    """Whether a team's result counts for the player of that part."""
    return bool(part.best and part.best.counts_on_lists)


def team_results(claims: Iterable[Claim], lists: SharedLists) -> list[Place]:
    """Each result that counts for all who share it, the best first, under those players."""
    parts_by_result: dict[tuple[str, int], list[Place]] = defaultdict(list)
    for claim in claims:
        for part in claim.team_parts:
            assert part.best
            parts_by_result[part.best.recording, part.best.round].append(part)
    places = []
    for parts in parts_by_result.values():
        parts.sort(key=_by_seat)
        row = parts[0].best
        if row and all(map(counts_for_its_player, parts)):
            players = [part.players[0] for part in parts]
            while len(players) < len(lists.team(row.details)):
                players.append(_GONE)
            places.append(parts[0]._replace(players=tuple(players)))
    return sorted(places, key=Place.order)


def _by_seat(part: Place) -> tuple[int, str]:
    assert part.best
    return part.best.seat, part.name


def list_of(claims: Iterable[Claim], teams: Iterable[Place]) -> list[Place]:
    """Each player's best, in order. A team's result stands once, if it is any partner's best."""
    places = [claim.place for claim in claims if claim.place]
    placed = {_GONE.identity}
    for place in teams:
        if not placed.issuperset(place.identities):
            placed.update(place.identities)
            places.append(place)
    return sorted(places, key=Place.order)
