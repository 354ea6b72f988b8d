"""Sees that no pause and no dropped link gives free thinking time on a shared list."""

from collections.abc import Callable

from arcade_ecs.engine.system import PARKED
from arcade_ecs.session.session import Session

LONGEST_PAUSE_S = 3600
"""A longer pause counts as this, which is still too much for any list."""


def is_ticking(session: Session) -> bool:
    """Whether the game is against the clock just now, and is not just waiting for its players."""
    return session.game.needs_pause and min(session.world.deadlines, default=PARKED) != PARKED


def note_pause(session: Session) -> None:
    """A game against the clock that stood still is for the player's own scores alone."""
    if is_ticking(session) and session.world.now and session.at_stake():
        session.mark("paused")


class FairPlay:
    """Accounts for the pauses of one player's game.

    A pause takes a game off the lists, unless it hides its board. Then the time is added instead.
    """

    def __init__(self, session: Session, wall_time: Callable[[], float]) -> None:
        self._session = session
        self._wall_time = wall_time
        self._paused_at: float | None = None
        if session.header.level in session.game.lists.room_levels:
            session.mark("alone")
        if session.resumed:
            self.begin_pause(session.left_at)

    @property
    def is_timing(self) -> bool:
        """Whether a pause is under way whose time will be added."""
        return self._paused_at is not None

    def begin_pause(self, since: float | None = None) -> None:
        session = self._session
        if not session.game.view.hides_in_pause:
            note_pause(session)
        elif self._paused_at is None and session.at_stake() and self._is_listed():
            self._paused_at = since or self._wall_time()

    def _is_listed(self) -> bool:
        session = self._session
        is_standard = session.header.first_try or session.header.level in session.game.lists.levels
        return session.counts().listed and is_standard

    def end_pause(self) -> None:
        """Add the time of the pause. Call this before the game goes on, or is closed."""
        session = self._session
        since = self._paused_at
        self._paused_at = None
        if since is not None and session.is_open:
            paused_s = max(self._wall_time() - since, 0)
            session.world.advance(session.world.now + round(min(paused_s, LONGEST_PAUSE_S) * 1000))
            session.catch_up()
