"""The players whom a server knows, with their names and their keys.

A link is one entry in the `linked` list of one player.json, so a crash never leaves half of one.
The linked key's own player is set aside by that entry alone, and their folder stays where it is.
"""

from collections.abc import Iterable
from concurrent.futures import Future
from functools import partial
from hashlib import sha256
from pathlib import Path

from arcade_ecs.server.players.names import free_name, looks
from arcade_ecs.server.players.online import PROFILE_FILE, Profile
from arcade_ecs.session.worker import Worker
from arcade_ecs.storage.folders import Folders

DAILY_MARKS = "dailies"
"""The folder that says which daily games a key has seen while it played as another player."""


def key_id(fingerprint: str) -> str:
    """A player's identity is that of their first key. A guest's is empty."""
    return fingerprint and sha256(fingerprint.encode()).hexdigest()[:32]


class Players:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.worker = Worker(threaded=True)
        """Writes the profiles, in order and off the event loop."""
        folders = sorted(filter(_holds_a_player, folder.iterdir()), key=_first_game)
        self._profiles = {path.name: Profile.read(path) for path in folders}
        self.known: dict[str, Profile] = {}
        """The players whom a key can play as, by identity."""
        self.set_aside: dict[str, Profile] = {}
        """The players whose keys are linked to another player."""
        self._links: dict[str, str] = {}
        self._follow_links()
        self._only_looked = {
            path.name for path in folders if {f.name for f in path.iterdir()} <= {PROFILE_FILE}
        }
        self._settle_names()

    def _follow_links(self) -> None:
        profiles = self._profiles.items()
        linked = {key for _, profile in profiles for key in profile.linked}
        self.known = {key: profile for key, profile in profiles if key not in linked}
        self.set_aside = {key: profile for key, profile in profiles if key in linked}
        self._links = {
            key: identity for identity, profile in self.known.items() for key in profile.linked
        }

    def _settle_names(self) -> None:
        """Of those with one name, whoever played first keeps it."""
        seen: set[str] = set()
        for identity, profile in self.known.items():
            if not profile.key:
                continue
            if seen & looks(profile.name):
                profile.name = free_name(profile.name, self.names())
                self.save(identity)
            seen |= looks(profile.name)

    @property
    def places_taken(self) -> int:
        return len(self.known.keys() - self._only_looked)

    def names(self, but: Profile | None = None) -> list[str]:
        """A name that is set aside stays taken, except for the player whom its key plays as."""
        own_keys = but.linked if but else []
        return [
            profile.name
            for identity, profile in self._profiles.items()
            if profile.key and profile is not but and identity not in own_keys
        ]

    def identity_of(self, key: str) -> str:
        return self._links.get(key, key)

    def is_stored(self, identity: str) -> bool:
        return identity in self._profiles

    def has_place(self, identity: str) -> bool:
        return self.is_stored(identity) and identity not in self._only_looked

    def keep(self, identity: str, profile: Profile) -> Future[None]:
        """Give the player a place, and save their profile."""
        if self._profiles.get(identity) is not profile:
            self._profiles[identity] = profile
            self._follow_links()
        self._only_looked.discard(identity)
        return self.save(identity)

    def save(self, identity: str) -> Future[None]:
        """The future raises BadInput if the profile cannot be written."""
        return self.worker.submit(partial(self._profiles[identity].write, self.folder / identity))

    def keys_of(self, identity: str) -> list[str]:
        return [identity, *self._profiles.get(identity, Profile()).linked]

    def set_linked(self, identity: str, keys: Iterable[str]) -> None:
        """Make these the player's further keys, in memory."""
        self._profiles[identity].linked = list(keys)
        self._follow_links()


def _holds_a_player(folder: Path) -> bool:
    """A key that was unlinked before it had a player of its own may have marks, and no more."""
    if not folder.is_dir():
        return False
    names = {path.name for path in folder.iterdir() if path.suffix != ".owner"}
    return bool(names - {DAILY_MARKS, Folders.within(folder).locks.name})


def _first_game(folder: Path) -> tuple[str, str]:
    """A recording's name begins with its date."""
    names = (path.name for path in Folders.within(folder).recordings.glob("*.rec"))
    return min(names, default="~"), folder.name
