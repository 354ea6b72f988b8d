"""The best players of each standard level. It is read from their own databases, and not stored."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from arcade_ecs.assembly import new_arcade
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.server.lists.claims import (
    Claim,
    Level,
    counts,
    list_of,
    read_claims,
    rounds_left_open,
    team_results,
)
from arcade_ecs.server.lists.daily import REPLAY_DAYS, DailyLists, recent_tries
from arcade_ecs.server.lists.places import ListedPlayer, Place
from arcade_ecs.server.players.online import Profile
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.storage.folders import Folders
from arcade_ecs.storage.library import Library
from arcade_ecs.storage.results import TOP


class TopTens:
    """A player earns one place at most on each. They are kept in order, for every menu."""

    def __init__(self, players: Path, catalogue: Catalogue) -> None:
        self._players = players
        self._games = catalogue.working()
        self._rules = {
            (name, level): game.lists
            for name, game in self._games.items()
            for level in (*game.lists.levels, *game.lists.room_levels)
        }
        self._claims: dict[Level, dict[str, Claim]] = {level: {} for level in self._rules}
        self._profiles: dict[str, Profile] = {}
        self._lists: dict[Level, list[Place]] = {}
        self._teams: dict[Level, list[Place]] = {}
        self._lock = threading.Lock()
        self._player_locks: dict[str, threading.Lock] = defaultdict(threading.Lock)
        """Held from reading a player's scores to entering them, so that the newest come last."""
        self.dailies = DailyLists()
        self.revision = 0
        """Rises whenever a list may have changed."""
        for folder in players.iterdir():
            self._enter(
                ListedPlayer(folder.name, Profile.read(folder)), new_arcade(Folders.within(folder))
            )
        self._sort(self._rules)

    def update(self, identity: str, profile: Profile, arcade: Arcade) -> None:
        """In the background, once the arcade has stored what it has."""
        arcade.worker.submit(partial(self._update, ListedPlayer(identity, profile), arcade))

    def _update(self, player: ListedPlayer, arcade: Arcade) -> None:
        with self._player_locks[player.identity]:
            self.dailies.note_open_tries(player.identity, arcade)
            self._sort(self._enter(player, arcade))

    def remove(self, identity: str) -> None:
        """A team's result that this player has spoiled, or had struck, stays off the list."""
        self.dailies.remove(identity)
        with self._lock:
            levels = [level for level, claims in self._claims.items() if identity in claims]
            for level in levels:
                parts = self._claims[level][identity].team_parts
                spoiled = tuple(part for part in parts if not counts(part))
                self._claims[level][identity] = Claim(team_parts=spoiled)
        self._sort(levels)

    def _enter(self, player: ListedPlayer, arcade: Arcade) -> list[Level]:
        """Gives the levels that have changed."""
        changed = []
        has_new_profile = self._profiles.get(player.identity) is not player.profile
        self._profiles[player.identity] = player.profile
        with suppress(BadInput):
            self.dailies.enter(player, arcade)
            for level, claim in read_claims(player, arcade, self._rules).items():
                with self._lock:
                    old = self._claims[level].pop(player.identity, Claim())
                    if claim != Claim():
                        self._claims[level][player.identity] = claim
                if claim != old or (has_new_profile and claim != Claim()):
                    changed.append(level)
        return changed

    def _sort(self, levels: Iterable[Level]) -> None:
        with self._lock:
            for level in levels:
                claims = self._claims[level].values()
                self._teams[level] = team_results(claims, self._rules[level])
                self._lists[level] = list_of(claims, self._teams[level])
            self.revision += 1

    def levels(self, most: int | None = None) -> dict[Level, list[Place]]:
        """Those with any place, by game, and then by how many have a place."""
        lists = {level: places for level, places in self._lists.copy().items() if places}
        played = sorted(lists, key=lambda level: (-len(lists[level]), level))[:most]
        return {level: lists[level][:TOP] for level in sorted(played, key=lambda level: level[0])}

    def has_replay(self, place: Place) -> bool:
        """The recording of a game of rounds would show much more than the one result."""
        game = self._games.get(place.best.game) if place.best else None
        return game is not None and not game.rounds

    def recordings_needed(self, identity: str, arcade: Arcade) -> set[str]:
        """The ids of the player's recordings that a list rests on. Raises BadInput.

        A best below the tenth place is among them, and so is the best with each team, since a
        strike may lift either onto a list. This waits for the disk.
        """
        if not identity:  # A guest is on no list.
            return set()
        claims = read_claims(ListedPlayer(identity, Profile()), arcade, self._rules)
        places = [claim.place for claim in claims.values() if claim.place]
        needed = {row.recording for row in recent_tries(arcade)}
        for level, rules in self._rules.items():
            if rules.total:
                needed.update(entry.header.id for entry in rounds_left_open(arcade, level))
            worst_first = reversed(self._teams.get(level, []))
            best_by_team = {frozenset(place.identities): place for place in worst_first}
            places += [place for team, place in best_by_team.items() if identity in team]
        return needed | {p.best.recording for p in places if p.best and self.has_replay(p)}

    def recording(self, place: Place) -> Path:
        """A winner who may still play on has a place already, and the game may be in its room.

        This reads many files.
        """
        assert place.best
        folders = [self._players / identity for identity in place.identities if identity]
        if len(place.players) > 1:
            folders += self._players.with_name("rooms").glob("*")
        for folder in folders:
            if entry := Library(Folders.within(folder)).find(place.best.recording):
                return entry.path
        if place.best.first_try:
            raise BadInput(f"The replay of a daily game is kept for {REPLAY_DAYS} days.")
        raise BadInput("The recording of that game is not here.")
