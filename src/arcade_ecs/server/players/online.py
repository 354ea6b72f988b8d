"""One player's visit."""

from __future__ import annotations

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.server.broadcast import Broadcaster
from arcade_ecs.server.players.names import label
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.session import Session
from arcade_ecs.storage.folders import cause, replace_file
from arcade_ecs.storage.ranking import is_begun_shared
from arcade_ecs.storage.recording import Header

log = logging.getLogger(__name__)

PROFILE_FILE = "player.json"


class Profile(msgspec.Struct):
    """player.json. All the visits of one player share one of these."""

    key: str = ""
    """The start of the key's fingerprint, which others see beside the name."""
    name: str = "guest"
    private: bool = False
    banned: bool = False
    linked: list[str] = []
    """The ids of the player's further keys, each of which has its own player set aside."""

    @classmethod
    def read(cls, folder: Path) -> Profile:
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


class OnlinePlayer(Broadcaster):
    """`identity` names the player's first key and their folder. A guest has none."""

    def __init__(self, identity: str, name: str, profile: Profile, arcade: Arcade) -> None:
        super().__init__()
        self.identity, self.name, self.profile, self.arcade = identity, name, profile, arcade
        self.key = identity
        """The id of the key that they came with, which may be a linked one."""
        self.room: Broadcaster | None = None
        """The one in which they have a seat now."""
        self.spectating: Broadcaster | None = None
        self.on_move: Callable[[], None] = lambda: None
        """Called when they start or leave a game, or begin or cease to watch one."""
        self.on_result: Callable[[], None] = lambda: None
        self.may_see: Callable[[Header], bool] = lambda header: True
        """Whether they may be shown another's game. A daily game is hidden until their own try."""
        self.address = ""
        self.tell: Callable[[str], None] = arcade.notices.tell
        self.send_away: Callable[[str], None] = lambda reason: None
        """The host sets these three."""
        self.is_new = self.save_failed = False
        arcade.notices.on_failure = self.note_failed_save
        self._results: object = None

    def note_failed_save(self, message: str) -> None:
        self.save_failed = True
        log.error("A save failed for %r: %s", self.name, message)

    def rename(self, name: str) -> None:
        self.name = name
        self.on_move()

    @property
    def names(self) -> str:
        return self.name

    @property
    def private(self) -> bool:
        return self.profile.private

    @property
    def table(self) -> Broadcaster:
        return self.room or self

    @property
    def audience(self) -> list[str]:
        """The names of those who can see their game."""
        spectators = [*self.spectators, *self.table.spectators]
        return sorted({spectator.name for spectator in spectators if spectator.session_in_view})

    @property
    def session_in_view(self) -> Session | None:
        """The game that they are shown as a watcher, if any."""
        if not self.spectating or self.spectating.table.private:
            return None
        session = self.spectating.table.session
        if session and session.is_open and self.may_see(session.header):
            return session
        return None

    def spectate(self, watched: Broadcaster | None) -> None:
        before, self.spectating = self.spectating, watched
        if before:
            before.spectators.remove(self)
            before.changed()
        if watched:
            watched.spectators.append(self)
            watched.changed()
        self.on_move()

    def show(self, session: Session | None) -> None:
        self._results = session and _results_of(session)
        super().show(session)
        self.on_move()

    def changed(self) -> None:
        if self.session and (results := _results_of(self.session)) != self._results:
            self._results = results
            if is_begun_shared(self.session.header):
                self.on_result()
        super().changed()


def _results_of(session: Session) -> object:
    """Changes with each result, and when a winner who plays on raises the score or stops."""
    world = session.world
    return world.result_count if session.game.rounds else (world.result, world.over)
