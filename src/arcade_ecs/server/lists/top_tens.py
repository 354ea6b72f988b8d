"""The best players of each standard level, as read from their own databases."""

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
    counts_for_its_player,
    list_of,
    read_claims,
    rounds_left_open,
    team_results,
)
from arcade_ecs.server.lists.daily import REPLAY_DAYS, DailyLists, recent_tries
from arcade_ecs.server.lists.places import ListedPlayer, Place
from arcade_ecs.server.players.registry import Profile
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.storage.folders import Folders
from arcade_ecs.storage.library import Library
from arcade_ecs.storage.results import TOP


class TopTens:
    """The list of each level, on which a player has at most one place.

    Players' workers update the lists and keep them in order, so a menu only reads them.
    """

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
            player = ListedPlayer(folder.name, Profile.read(folder))
            self._enter(player, new_arcade(Folders.within(folder)))
        self._sort(self._rules)

    def update(self, identity: str, profile: Profile, arcade: Arcade) -> None:
        """Read a player's results again in the background, once their arcade has stored them."""
        arcade.worker.submit(partial(self._update, ListedPlayer(identity, profile), arcade))

    def _update(self, player: ListedPlayer, arcade: Arcade) -> None:
        with self._player_locks[player.identity]:
            if player.identity not in self._profiles and not arcade.may_have_scores():
                return  # A newcomer has nothing to enter.
            self.dailies.note_open_tries(player.identity, arcade)
            self._sort(self._enter(player, arcade))

    def remove(self, identity: str) -> None:
        """Take a player off the lists.

        A team's result that this player has spoiled, or lost to a strike, stays off too.
        """
        self.dailies.remove(identity)
        with self._lock:
            levels = [level for level, claims in self._claims.items() if identity in claims]
            for level in levels:
                parts = self._claims[level][identity].team_parts
                spoiled = tuple(part for part in parts if not counts_for_its_player(part))
                self._claims[level][identity] = Claim(team_parts=spoiled)
        self._sort(levels)

    def _enter(self, player: ListedPlayer, arcade: Arcade) -> list[Level]:
        """Read a player's claims in place of their old ones. Returns the changed levels."""
        changed = []
        has_new_profile = self._profiles.get(player.identity) is not player.profile
        self._profiles[player.identity] = player.profile
        with suppress(BadInput):
            self.dailies.enter(player, arcade)
            for level, claim in read_claims(player, arcade, self._rules).items():
                claims_a_place = claim != Claim()
                with self._lock:
                    old_claim = self._claims[level].pop(player.identity, Claim())
                    if claims_a_place:
                        self._claims[level][player.identity] = claim
                if claim != old_claim or (has_new_profile and claims_a_place):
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
        """The top tens of the `most` levels with the most players, in order of their games."""
        lists = {level: places for level, places in self._lists.copy().items() if places}
        most_played = sorted(lists, key=lambda level: (-len(lists[level]), level))[:most]
        by_game = sorted(most_played, key=lambda level: level[0])
        return {level: lists[level][:TOP] for level in by_game}

    def has_replay(self, place: Place) -> bool:
        """A game of rounds has none, since its recording would show more than the one result."""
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
        for place in places:
            if place.best and self.has_replay(place):
                needed.add(place.best.recording)
        return needed

    def recording(self, place: Place) -> Path:
        """Find the recording that earned a place. This reads many files. Raises BadInput.

        It may still be in its room, since a winner who plays on has a place already.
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
