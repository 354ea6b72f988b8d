"""Notices when another window has changed the values that a game keeps, such as a bankroll."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from copy import deepcopy
from functools import partial

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.jobs import Jobs

_Reading = tuple[dict[str, object], int]
"""The stored values, and the time at which the scores had last been written."""


class KeptValues:
    """A game of rounds whose copy is out of date is spent, so a new one takes up the stored values.

    The scores are read only if their file has been written, so a lone window's keys never wait.
    """

    def __init__(
        self, app: App, jobs: Jobs, session: Session, on_spent: Callable[[], None]
    ) -> None:
        self._jobs = jobs
        self._app, self._session, self._on_spent = app, session, on_spent
        self._seen_at = self._written_at()
        self._readings_due = 0

    def check(self) -> None:
        """In the background."""
        if self._changes_them():
            self._readings_due += 1
            self._jobs.read(self._read, partial(self._finish, self._own()), holds_input=False)

    def before_a_round(self, act: Callable[[], None], instead: Callable[[], None]) -> None:
        """Do `act`, unless that would stake values that are out of date."""
        session = self._session
        is_between_rounds = session.game.rounds and self._changes_them() and not session.at_stake()
        if not is_between_rounds or self._readings_due or self._written_at() == self._seen_at:
            act()
            return

        def go_on(own: dict[str, object], future: Future[_Reading]) -> None:
            self._compare(own, future)
            if session.needs_replacing:
                instead()
            elif session.is_open:
                act()

        self._jobs.read(self._read, partial(go_on, self._own()))

    def _changes_them(self) -> bool:
        return bool(self._session.game.keeps) and self._session.counts().kept

    def _own(self) -> dict[str, object]:
        session = self._session
        return {item.name: deepcopy(item.value(session.world)) for item in session.game.keeps}

    def _written_at(self) -> int:
        with suppress(OSError):
            return self._app.arcade.folders.database.stat().st_mtime_ns
        return 0

    def _read(self) -> _Reading:
        stored: dict[str, object] = {}
        with suppress(BadInput):
            stored = self._app.arcade.scores.kept().get(self._session.header.game, {})
        return stored, self._written_at()

    def _finish(self, own: dict[str, object], future: Future[_Reading]) -> None:
        self._readings_due -= 1
        self._compare(own, future)

    def _compare(self, own: dict[str, object], future: Future[_Reading]) -> None:
        """`own` is what the game had as the reading began. If it has moved on, they must differ."""
        session, news = self._session, self._app.arcade.notices
        if not session.is_open or session.needs_replacing or own != self._own():
            return
        stored, self._seen_at = future.result()
        for name in own:
            if name in stored and self._would_change_a_new_game(own, {name: stored[name]}):
                if session.game.rounds:
                    news.tell(f"Another window has changed your {name}")
                    session.needs_replacing = True
                    self._on_spent()
                else:
                    news.warn(f"Another window has changed your {name}", "a new game shows it")
                return

    def _would_change_a_new_game(self, own: dict[str, object], stored: dict[str, object]) -> bool:
        game = self._session.game
        with suppress(TypeError, ValueError):  # A new game passes over a value that is refused.
            here = game.options(**game.with_kept(own, {}))
            there = game.options(**game.with_kept(own | stored, {}))
            return here.values() != there.values()
        return False
