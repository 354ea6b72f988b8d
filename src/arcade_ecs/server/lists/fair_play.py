"""Sees that no pause and no dropped link gives free thinking time on a shared list."""

from collections.abc import Callable

from arcade_ecs.engine.system import PARKED
from arcade_ecs.session.session import Session

LONGEST_PAUSE_S = 3600
"""A longer one counts as this, which is still too much for any list."""


def is_ticking(session: Session) -> bool:
    """Whether it is against the clock just now, and is not waiting for its players anyway."""
    return session.game.needs_pause and min(session.world.deadlines, default=PARKED) != PARKED


def note_pause(session: Session) -> None:
    """A game against the clock that stood still is for the player's own scores alone."""
    if is_ticking(session) and session.world.now and session.at_stake():
        session.mark("paused")


class FairPlay:
    """For one player's game. Where looking costs time, the time of a pause is added instead."""

    def __init__(self, session: Session, wall_time: Callable[[], float]) -> None:
        self._session, self._wall_time = session, wall_time
        self._since: float | None = None
        if session.header.level in session.game.lists.room_levels:
            session.mark("alone")
        if session.resumed:
            self.begin_pause(session.left_at)

    @property
    def is_timing(self) -> bool:
        return self._since is not None

    def begin_pause(self, since: float | None = None) -> None:
        session = self._session
        if not session.game.view.hides_in_pause:
            note_pause(session)
        elif self._since is None and session.at_stake() and self._is_listed():
            self._since = since or self._wall_time()

    def _is_listed(self) -> bool:
        session = self._session
        is_standard = session.header.first_try or session.header.level in session.game.lists.levels
        return session.counts().shared and is_standard

    def end_pause(self) -> None:
        """Call it before the game goes on, or is closed."""
        session, since, self._since = self._session, self._since, None
        if since is not None and session.is_open:
            paused_s = max(self._wall_time() - since, 0)
            session.world.advance(session.world.now + round(min(paused_s, LONGEST_PAUSE_S) * 1000))
            session.catch_up()
