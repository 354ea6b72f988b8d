"""When a room's game runs: its pauses, and the countdown after them."""

from collections.abc import Callable

from arcade_ecs.engine.scheduler import Scheduler, Timer
from arcade_ecs.server.lists.fair_play import is_ticking, note_pause
from arcade_ecs.session.session import Session

COUNTDOWN_S = 3


class RoomClock:
    """A game against the clock waits until everybody is here, and then counts down."""

    def __init__(self, scheduler: Scheduler, changed: Callable[[], None]) -> None:
        self._scheduler = scheduler
        self._changed = changed
        self.paused_by: int | None = None
        """The seat of the player who asked for the pause, while it lasts."""
        self.seconds_left = 0
        self._timer: Timer | None = None

    def follow(self, session: Session | None, *, all_here: bool) -> None:
        """Pause or resume the game, after the session, the players or `paused_by` have changed."""
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self.seconds_left = 0
        if session is None:
            self.paused_by = None
        elif not session.game.needs_pause or session.world.over:
            session.unpause()
        elif self.paused_by is not None or not all_here:
            session.pause()
            note_pause(session)
        elif session.clock.paused:
            note_pause(session)
            self._count_down(session, COUNTDOWN_S if is_ticking(session) else 0)

    def _count_down(self, session: Session, seconds_left: int) -> None:
        self.seconds_left = seconds_left
        if seconds_left:
            self._timer = self._scheduler.call_later(1, self._count_down, session, seconds_left - 1)
        else:
            session.unpause()
        self._changed()
