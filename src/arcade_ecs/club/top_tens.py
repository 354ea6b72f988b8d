"""The best players of each level. It is all read from their own databases, and never stored."""

from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arcade_ecs.club.member import Profile
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.player.bookkeeper import Bookkeeper
from arcade_ecs.storage import results
from arcade_ecs.storage.database import Database
from arcade_ecs.storage.folders import Folders
from arcade_ecs.storage.library import Library
from arcade_ecs.storage.locks import Locks
from arcade_ecs.storage.results import Standing


class Place(NamedTuple):
    identity: str
    profile: Profile
    standing: Standing


def _rank(place: Place) -> tuple[bool, int, str]:
    """By the best score, the earlier first. Where results have no score, by wins."""
    if best := place.standing.best:
        return False, -(best.score or 0), best.finished_at
    return True, -place.standing.counts.won, ""


class TopTens:
    """A key has one place at most on each."""

    def __init__(self, players: Path) -> None:
        self._players = players
        self._known: dict[str, tuple[Profile, list[Standing]]] = {}
        for folder in players.iterdir():
            with suppress(BadInput):  # It is rebuilt when its player next comes.
                found = Database(Folders.within(folder).database).run(results.standings)
                self._known[folder.name] = Profile.read(folder), found

    def update(self, identity: str, profile: Profile, bookkeeper: Bookkeeper) -> None:
        def take(future: Future[list[Standing]]) -> None:
            with suppress(BadInput):
                self._known[identity] = profile, future.result()

        bookkeeper.read(results.standings).add_done_callback(take)

    def levels(self) -> dict[tuple[str, str], list[Place]]:
        """By game and level."""
        found: dict[tuple[str, str], list[Place]] = {}
        for identity, (profile, standings) in self._known.copy().items():
            for standing in standings:
                if standing.best or standing.counts.won:
                    found.setdefault(standing[:2], []).append(Place(identity, profile, standing))
        return {key: sorted(found[key], key=_rank)[: results.TOP] for key in sorted(found)}

    def recording(self, place: Place) -> Path:
        """That of the best result, or else the player's last. This reads many files."""
        folders = Folders.within(self._players / place.identity)
        game, level, _, best = place.standing
        for entry in Library(folders.recordings, Locks(folders.locks)).entries(game):
            header = entry.header
            last = header.level == level and header.ranked and entry.last_result
            if header.id == best.recording if best else last:
                return entry.path
        raise BadInput("The recording of that game is gone.")
