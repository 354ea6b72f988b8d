"""Animations belong to a screen, so they change no world and no recording."""

from collections.abc import Hashable
from math import inf

FRAME_S = 1 / 30


class Animations:
    """One begins in the first frame that asks for it, and is forgotten in the first that does not.

    Those that are asked for in the very first frame, or while time stands still, are already over.
    """

    def __init__(self) -> None:
        self.running = False
        """Whether any of those that this frame asked for has further to go."""
        self._now_ms, self._last_s = 0.0, inf
        self._began: dict[Hashable, float] = {}
        self._earlier: dict[Hashable, float] = {}
        self._starts = False

    def begin_frame(self, time_s: float, moving: bool) -> None:
        self._starts = moving and self._last_s != inf
        if self._starts:
            self._now_ms += (time_s - self._last_s) * 1000
        self._last_s = time_s if moving else inf
        self._earlier, self._began, self.running = self._began, {}, False

    def progress(self, key: Hashable, length_ms: int) -> float:
        began = self._earlier.get(key, self._now_ms if self._starts else -inf)
        self._began[key] = began
        share = min((self._now_ms - began) / length_ms, 1.0)
        self.running |= share < 1
        return share
