"""Long presses, in terminals that report releases."""

from collections.abc import Callable

from arcade_ecs.engine.events import Action
from arcade_ecs.engine.scheduler import Scheduler, Timer

HOLD_S = 0.13
"""A shorter press is a tap. Key repeat would take about three times as long to start."""


class LongPresses:
    """Gives a control's `held` actions: one after `HOLD_S`, and the other on release.

    The control's usual action has been sent already, as the key went down.
    """

    def __init__(self, scheduler: Scheduler, act: Callable[[Action], None]) -> None:
        self._scheduler = scheduler
        self._act = act
        self._pressed: dict[str, Timer] = {}
        """The keys that may yet turn out to be taps."""
        self._held: dict[str, tuple[Action, Action]] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._pressed or key in self._held

    def press(self, key: str, actions: tuple[Action, Action]) -> None:
        self.release(key)
        self._pressed[key] = self._scheduler.call_later(HOLD_S, self._hold, key, actions)

    def _hold(self, key: str, actions: tuple[Action, Action]) -> None:
        del self._pressed[key]
        self._held[key] = actions
        begin, _ = actions
        self._act(begin)

    def release(self, key: str) -> None:
        if key not in self:
            return
        self._let_go(key)
        for begin, _ in list(self._held.values()):  # The released key may have overridden them.
            self._act(begin)

    def release_all(self) -> None:
        for key in [*self._pressed, *self._held]:
            self._let_go(key)

    def _let_go(self, key: str) -> None:
        if key in self._pressed:
            self._pressed.pop(key).cancel()
        elif key in self._held:
            _, end = self._held.pop(key)
            self._act(end)
