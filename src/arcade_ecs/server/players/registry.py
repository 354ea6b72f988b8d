"""The players whom a server knows, with their names and their keys.

A link is one entry in the `linked` list of one player.json, so a crash never leaves half of one.
The linked key's own player is set aside by that entry alone, and their folder stays where it is.
"""

import logging
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Self

import msgspec

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.server.players.names import free_name, label, looks
from arcade_ecs.session.worker import Worker
from arcade_ecs.storage.folders import Folders, cause, replace_file

log = logging.getLogger(__name__)

PROFILE_FILE = "player.json"
DAILY_MARKS = "dailies"
"""The folder that says which daily games a key has seen while it played as another player."""


class Profile(msgspec.Struct):
    """player.json. All the windows of one player share one profile."""

    key: str = ""
    """The start of the key's fingerprint, which others see beside the name."""
    name: str = "guest"
    private: bool = False
    banned: bool = False
    linked: list[str] = []
    """The ids of the player's further keys, each of which has its own player set aside."""

    @classmethod
    def read(cls, folder: Path) -> Self:
        """A missing or damaged file gives a profile with no key."""
        with suppress(OSError, ValueError):
            profile = msgspec.json.decode((folder / PROFILE_FILE).read_bytes(), type=cls)
            return msgspec.structs.replace(profile, name=label(profile.name))
        return cls()

    def write(self, folder: Path) -> None:
        try:
            replace_file(folder / PROFILE_FILE, msgspec.json.encode(self))
        except OSError as error:
            log.error("Cannot save the profile of %r: %s", self.name, cause(error))
            raise BadInput(f"The server cannot save: {cause(error)}") from None


def key_id(fingerprint: str) -> str:
    """The id of a key. A player's identity is the id of their first key, and a guest's is empty."""
    if not fingerprint:
        return ""
    return sha256(fingerprint.encode()).hexdigest()[:32]


class PlayerRegistry:
    """The profiles in the folder of players, and which player each key plays as."""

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
        self._identity_of_linked_key: dict[str, str] = {}
        self._follow_links()
        self._never_played = {path.name for path in folders if _holds_only_a_profile(path)}
        """The players who have only a profile, and so take no place under `known-players`."""
        self._settle_names()

    def _follow_links(self) -> None:
        profiles = self._profiles.items()
        linked = {key for _, profile in profiles for key in profile.linked}
        self.known = {key: profile for key, profile in profiles if key not in linked}
        self.set_aside = {key: profile for key, profile in profiles if key in linked}
        self._identity_of_linked_key = {
            key: identity for identity, profile in self.known.items() for key in profile.linked
        }

    def _settle_names(self) -> None:
        """Rename players whose names are alike. Whoever played first keeps theirs."""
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
        return len(self.known.keys() - self._never_played)

    def names(self, but: Profile | None = None) -> list[str]:
        """The names that are taken, as the player `but` sees them.

        A name that is set aside stays taken, except for the player whom its key plays as.
        """
        own_keys = but.linked if but else []
        return [
            profile.name
            for identity, profile in self._profiles.items()
            if profile.key and profile is not but and identity not in own_keys
        ]

    def identity_of(self, key: str) -> str:
        return self._identity_of_linked_key.get(key, key)

    def name_of(self, identity: str) -> str:
        """The player's present name, or nothing if no profile of theirs is stored."""
        profile = self._profiles.get(identity)
        return profile.name if profile and profile.key else ""

    def is_shut_out(self, identity: str) -> bool:
        """Whether no key can play as this player until the operator acts."""
        return identity in self.set_aside or self.known.get(identity, Profile()).banned

    def is_stored(self, identity: str) -> bool:
        return identity in self._profiles

    def has_place(self, identity: str) -> bool:
        return self.is_stored(identity) and identity not in self._never_played

    def keep(self, identity: str, profile: Profile) -> Future[None]:
        """Give the player a place, and save their profile."""
        if self._profiles.get(identity) is not profile:
            self._profiles[identity] = profile
            self._follow_links()
        self._never_played.discard(identity)
        return self.save(identity)

    def save(self, identity: str) -> Future[None]:
        """The future raises BadInput if the profile cannot be written."""
        return self.worker.submit(partial(self._profiles[identity].write, self.folder / identity))

    def wait_until_saved(self) -> None:
        """Block until every profile that was kept is on the disk, and so has a folder."""
        self.worker.submit(lambda: None).result()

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


def _holds_only_a_profile(folder: Path) -> bool:
    return all(path.name == PROFILE_FILE for path in folder.iterdir())


def _first_game(folder: Path) -> tuple[str, str]:
    """Sorts players by their first recording, whose name begins with its date."""
    names = (path.name for path in Folders.within(folder).recordings.glob("*.rec"))
    return min(names, default="~"), folder.name
