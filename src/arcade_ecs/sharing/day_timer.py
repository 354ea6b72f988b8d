"""Keeps a screen that names the day true while nobody presses a key."""

from collections.abc import Callable

from arcade_ecs.sharing import days
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.jobs import Jobs

_MINUTE_S = 60


class DayTimer:
    """Calls back when the day has turned, or the words for its remaining time have changed.

    The timer looks every minute, since one long timer would be late after the machine has slept.
    """

    def __init__(self, app: App, jobs: Jobs, on_change: Callable[[], None]) -> None:
        self._app = app
        self._on_change = on_change
        self._jobs = jobs
        self._last_seen = days.today(), days.time_left()

    def start(self) -> None:
        now = days.now()
        wait_s = _MINUTE_S - now.second if now.hour == 23 else _MINUTE_S
        self._jobs.after(wait_s, self._look, is_poll=True)

    def _look(self) -> None:
        self.start()
        seen = days.today(), days.time_left()
        if seen != self._last_seen:
            self._last_seen = seen
            self._on_change()
            self._app.refresh()
