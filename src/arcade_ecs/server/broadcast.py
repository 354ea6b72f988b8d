"""A player's or a room's game, as spectators can see it."""

from collections.abc import Callable
from typing import Protocol

from arcade_ecs.session.session import Session, SessionListener


class Spectator(Protocol):
    name: str

    @property
    def session_in_view(self) -> Session | None: ...


class Broadcaster(SessionListener):
    """A player or a room: it shows one session after another, and publishes every change."""

    def __init__(self) -> None:
        self.session: Session | None = None
        self.subscribers: list[Callable[[], None]] = []
        """Each is called at every change, whichever session is shown."""
        self.spectators: list[Spectator] = []
        """The players who have asked to watch, whether or not they are shown a game."""
        self.gone = False
        """Whether the player has left, or the room has ended."""

    @property
    def names(self) -> str:
        """Who is playing."""
        raise NotImplementedError

    @property
    def private(self) -> bool:
        """Whether a player has turned watching off."""
        raise NotImplementedError

    @property
    def absent(self) -> list[str]:
        """The players who are away from their seats."""
        return []

    @property
    def banner(self) -> str:
        """Why the game stands still, if its players should be told."""
        return ""

    @property
    def table(self) -> "Broadcaster":
        """Where the game is played, which for a player may be a room."""
        return self

    def show(self, session: Session | None) -> None:
        if self.session:
            self.session.listeners.remove(self)
        self.session = session
        if session:
            session.listeners.append(self)
        self.changed()

    # What the session calls

    def changed(self) -> None:
        for subscriber in list(self.subscribers):
            subscriber()

    def after_input(self) -> None:
        self.changed()

    def stalled(self) -> None:
        self.changed()

    def failed(self, error: Exception) -> None:
        self.show(None)
