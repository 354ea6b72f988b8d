"""Keys that act as they go down and as they come up, in every terminal.

Most terminals report no releases. They send a held key once, again after a delay, and then quickly,
until it comes up or another key goes down. There the release is guessed. The guess reaches the
game as a recorded action, so a replay never guesses.
"""

from collections.abc import Callable
from math import inf

from arcade_ecs.engine.events import Action
from arcade_ecs.engine.scheduler import Scheduler, Timer

USUAL_DELAY_S = 0.5
"""The time to a key's first repeat, until the player's keyboard has shown its own."""
LONGEST_DELAY_S = 0.8
REPEAT_GAP_S = 0.11
"""Presses of one key that are closer together than this are repeats."""
LATENESS_S = 0.05
"""How late a repeat may be."""
CARRY_S = 0.9
"""How long a key stays down once another has stopped its repeats: enough for a running jump."""


class KeyRhythm:
    """Tells repeats from presses by their times, and learns the keyboard's delay."""

    def __init__(self) -> None:
        self.delay_s = USUAL_DELAY_S
        self._last_seen_delay_s = USUAL_DELAY_S
        self._key = ""
        self._time_s = 0.0
        self._gaps_s = (inf, inf)
        """The last two gaps between presses of that key, the later one last."""

    def note_press(self, key: str, time_s: float) -> bool:
        """Call this once for each press. Returns whether it came quickly enough for a repeat."""
        gap_s = time_s - self._time_s if key == self._key else inf
        earlier_gap_s, last_gap_s = self._gaps_s
        self._key = key
        self._time_s = time_s
        self._gaps_s = (last_gap_s, gap_s)
        if gap_s > REPEAT_GAP_S:
            return False
        # A hold shows as three gaps: a long one before the first press, the keyboard's delay, and
        # this short one. A long gap between two short ones is only a slow link.
        if earlier_gap_s > REPEAT_GAP_S and REPEAT_GAP_S < last_gap_s <= LONGEST_DELAY_S:
            # One short delay may be a first press that came late, so it takes two to shorten.
            self.delay_s = max(last_gap_s, self._last_seen_delay_s)
            self._last_seen_delay_s = last_gap_s
        return True


class DownAndUpKeys:
    """Gives the `release` of each control that has one.

    Keys whose actions are of one class, such as left and right, are rivals: the latest counts.
    """

    def __init__(self, scheduler: Scheduler, act: Callable[[Action], None]) -> None:
        self._scheduler = scheduler
        self._act = act
        self._rhythm = KeyRhythm()
        self.down: dict[str, tuple[Action, Action]] = {}
        """The action and the release of each key that is down, oldest first."""
        self._guesses: dict[str, Timer] = {}
        """The timers that stand in for releases which will not be reported."""

    def press(self, key: str, action: Action, release: Action, *, has_release: bool) -> None:
        """A control's key has gone down or repeated. `has_release` is whether one will come."""
        is_repeat = key in self.down
        if not has_release:
            came_quickly = self._rhythm.note_press(key, self._scheduler.time())
            is_repeat = is_repeat and came_quickly
            if not is_repeat:
                self.note_other_press(key, action)
            wait_s = REPEAT_GAP_S if is_repeat else self._rhythm.delay_s
            self._guess_release(key, wait_s + LATENESS_S)
        if not is_repeat:
            self.down[key] = (action, release)
            self._act(action)

    def note_other_press(self, key: str, action: Action) -> None:
        """That key has stopped the repeats of all others. Its rivals end, and the rest carry on."""
        for other in list(self._guesses):
            if other == key or other not in self.down:  # A release can end the game, and all holds.
                continue
            other_action, _ = self.down[other]
            if type(other_action) is type(action):
                self._let_go(other)
            else:
                self._guess_release(other, CARRY_S)

    def release(self, key: str) -> None:
        """A rival that is still down takes over again."""
        if key not in self.down:
            return
        released_action, _ = self.down[key]
        self._let_go(key)
        for action, _ in list(self.down.values()):
            if type(action) is type(released_action):
                self._act(action)

    def release_all(self) -> None:
        while self.down:
            self._let_go(next(iter(self.down)))

    def _guess_release(self, key: str, wait_s: float) -> None:
        self._cancel_guess(key)
        self._guesses[key] = self._scheduler.call_later(wait_s, self.release, key)

    def _cancel_guess(self, key: str) -> None:
        if timer := self._guesses.pop(key, None):
            timer.cancel()

    def _let_go(self, key: str) -> None:
        self._cancel_guess(key)
        _, release = self.down.pop(key)
        self._act(release)
