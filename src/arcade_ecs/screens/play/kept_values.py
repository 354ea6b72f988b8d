"""Notices when another window has changed the values that a game keeps, such as a bankroll."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from copy import deepcopy
from functools import partial

from msgspec import Struct

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.jobs import Jobs

_Values = dict[str, object]


class _Reading(Struct, frozen=True):
    stored: _Values
    written_at_ns: int
    """When the scores had last been written."""


class KeptValuesCheck:
    """A game of rounds whose copy is out of date is replaced by one with the stored values.

    The scores are read only if their file has been written, so a lone window's keys never wait.
    """

    def __init__(
        self, app: App, jobs: Jobs, session: Session, on_out_of_date: Callable[[], None]
    ) -> None:
        self._arcade = app.arcade
        self._jobs = jobs
        self._session = session
        self._on_out_of_date = on_out_of_date
        self._compared_at_ns = self._written_at_ns()
        self._readings_under_way = 0

    def check(self) -> None:
        """Compare the game's values with the stored ones, in the background."""

        def compare(own: _Values, reading: Future[_Reading]) -> None:
            self._readings_under_way -= 1
            self._compare(own, reading)

        if self._game_changes_them():
            self._readings_under_way += 1
            self._jobs.read(self._read, partial(compare, self._own()), holds_input=False)

    def before_a_round(self, act: Callable[[], None], instead: Callable[[], None]) -> None:
        """Call `act`, unless that would stake values that are out of date."""

        def compare_and_act(own: _Values, reading: Future[_Reading]) -> None:
            self._compare(own, reading)
            if self._session.needs_replacing:
                instead()
            elif self._session.is_open:
                act()

        if self._may_be_out_of_date():
            self._jobs.read(self._read, partial(compare_and_act, self._own()))
        else:
            act()

    def _may_be_out_of_date(self) -> bool:
        if not self._game_changes_them() or self._session.at_stake() or self._readings_under_way:
            return False
        return self._written_at_ns() != self._compared_at_ns

    def _game_changes_them(self) -> bool:
        return bool(self._session.game.keeps) and self._session.counts().kept

    def _own(self) -> _Values:
        session = self._session
        kept = session.game.stored_keeps
        return {item.name: deepcopy(item.value(session.world)) for item in kept}

    def _written_at_ns(self) -> int:
        with suppress(OSError):
            return self._arcade.folders.database.stat().st_mtime_ns
        return 0

    def _read(self) -> _Reading:
        stored: _Values = {}
        with suppress(BadInput):
            stored = self._arcade.scores.kept().get(self._session.header.filed_under, {})
        return _Reading(stored, self._written_at_ns())

    def _compare(self, own: _Values, reading: Future[_Reading]) -> None:
        """`own` is what the game had as the reading began. If the game has moved on, it is void."""
        session = self._session
        if not session.is_open or session.needs_replacing or own != self._own():
            return
        stored = reading.result().stored
        self._compared_at_ns = reading.result().written_at_ns
        for name in own:
            if name in stored and self._would_change_a_new_game(own, {name: stored[name]}):
                self._report(name)
                return

    def _report(self, name: str) -> None:
        message = f"{self._session.visited or 'Another window'} has changed your {name}"
        if self._session.game.rounds:
            self._arcade.notices.tell(message)
            self._session.needs_replacing = True
            self._on_out_of_date()
        else:
            self._arcade.notices.warn(message, "a new game shows it")

    def _would_change_a_new_game(self, own: _Values, stored: _Values) -> bool:
        game = self._session.game
        with suppress(TypeError, ValueError):  # A new game passes over a value that is refused.
            here = game.options(**game.with_kept(own, {}))
            there = game.options(**game.with_kept(own | stored, {}))
            return here.values() != there.values()
        return False
