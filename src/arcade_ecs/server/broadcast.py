"""A game in progress that others can watch."""

from collections.abc import Callable
from typing import Protocol

from arcade_ecs.session.session import Session, SessionListener


class Spectator(Protocol):
    name: str

    @property
    def session_in_view(self) -> Session | None: ...


class Broadcaster(SessionListener):
    """It watches one session after another, and tells its subscribers of every change."""

    def __init__(self) -> None:
        self.session: Session | None = None
        self.subscribers: list[Callable[[], None]] = []
        self.spectators: list[Spectator] = []
        """Those who have asked to watch it, whether or not they are shown a game."""
        self.gone = False

    @property
    def names(self) -> str:
        """Who is playing."""
        raise NotImplementedError

    @property
    def private(self) -> bool:
        raise NotImplementedError

    @property
    def absent(self) -> list[str]:
        """The players who are away from their seats."""
        return []

    @property
    def banner(self) -> str:
        """Why its game stands still, if its players should be told."""
        return ""

    @property
    def table(self) -> "Broadcaster":
        """Where its game is played, which for a player may be a room."""
        return self

    def show(self, session: Session | None) -> None:
        if self.session:
            self.session.listeners.remove(self)
        self.session = session
        if session:
            session.listeners.append(self)
        self.changed()

    def changed(self) -> None:
        for subscriber in list(self.subscribers):
            subscriber()

    def touched(self) -> None:
        self.changed()

    def stalled(self) -> None:
        self.changed()

    def failed(self, error: Exception) -> None:
        self.show(None)
