"""Keys that act for as long as they are down, in terminals that report releases."""

from collections.abc import Callable

from arcade_ecs.engine.events import Action
from arcade_ecs.engine.scheduler import Scheduler, Timer

HOLD_S = 0.13
"""A shorter press is a tap. Key repeat would take about three times as long to start."""


class HeldKeys:
    def __init__(self, scheduler: Scheduler, act: Callable[[Action], None]) -> None:
        self._scheduler, self._act = scheduler, act
        self._waiting: dict[str, Timer] = {}
        self._down: dict[str, tuple[Action, Action]] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._waiting or key in self._down

    def press(self, key: str, actions: tuple[Action, Action]) -> None:
        self.release(key)
        self._waiting[key] = self._scheduler.call_later(HOLD_S, self._hold, key, actions)

    def _hold(self, key: str, actions: tuple[Action, Action]) -> None:
        del self._waiting[key]
        self._down[key] = actions
        self._act(actions[0])

    def release(self, key: str) -> None:
        if key not in self:
            return
        self._let_go(key)
        for begin, _ in list(self._down.values()):  # The released key may have overridden them.
            self._act(begin)

    def release_all(self) -> None:
        for key in [*self._waiting, *self._down]:
            self._let_go(key)

    def _let_go(self, key: str) -> None:
        if timer := self._waiting.pop(key, None):
            timer.cancel()
        elif actions := self._down.pop(key, None):
            self._act(actions[1])
