"""A player who is here now, in one of their windows."""

import logging
from collections.abc import Callable

from arcade_ecs.server.broadcast import Broadcaster
from arcade_ecs.server.players.registry import Profile
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.session import Session
from arcade_ecs.storage.ranking import is_begun_listed
from arcade_ecs.storage.recording import Header

log = logging.getLogger(__name__)


class OnlinePlayer(Broadcaster):
    """A player or a guest in one window, with an arcade in their own folder."""

    def __init__(self, identity: str, key: str, profile: Profile, arcade: Arcade) -> None:
        super().__init__()
        self.identity = identity
        """The id of the player's first key, which names their folder. A guest has none."""
        self.key = key
        """The id of the key that they came with, which may be a linked one."""
        self.profile = profile
        self.name = profile.name
        self.arcade = arcade
        self.room: Broadcaster | None = None
        """The room in which they sit now."""
        self.spectating: Broadcaster | None = None
        self.is_new = False
        self.save_failed = False
        self._results: object = None
        arcade.notices.on_failure = self.note_failed_save

        # The server sets these.
        self.on_move: Callable[[], None] = lambda: None
        """Called when they start or leave a game, or begin or cease to spectate."""
        self.on_result: Callable[[], None] = lambda: None
        """Called when their places on the lists may have changed."""
        self.why_hidden: Callable[[Header], str] = lambda header: ""
        """Why they may not be shown another's game, if there is a reason, as for a daily game."""

        # The host of their terminal sets these.
        self.address = ""
        self.tell: Callable[[str], None] = arcade.notices.tell
        self.send_away: Callable[[str], None] = lambda reason: None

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
        """The game that they are shown as a spectator, if any."""
        if not self.spectating or self.spectating.table.private:
            return None
        session = self.spectating.table.session
        if session and session.is_open and not self.why_hidden(session.header):
            return session
        return None

    def spectate(self, watched: Broadcaster | None) -> None:
        """Begin to watch a player or a room, or with None cease to."""
        before = self.spectating
        self.spectating = watched
        if before:
            before.spectators.remove(self)
            before.changed()
        if watched:
            watched.spectators.append(self)
            watched.changed()
        self.on_move()

    def show(self, session: Session | None) -> None:
        self._results = _results_of(session) if session else None
        super().show(session)
        self.on_move()

    def changed(self) -> None:
        if self.session:
            results = _results_of(self.session)
            if results != self._results:
                self._results = results
                if is_begun_listed(self.session.header):
                    self.on_result()
        super().changed()


def _results_of(session: Session) -> object:
    """A value that changes with each result, and as a winner who plays on scores or stops."""
    world = session.world
    return world.result_count if session.game.rounds else (world.result, world.over)
