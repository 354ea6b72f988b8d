"""Holds a player's input to its rate, and hands it on key by key."""

import codecs
import re
from collections import deque
from collections.abc import Callable
from itertools import islice
from time import perf_counter

from arcade_ecs.engine.scheduler import Scheduler
from arcade_ecs.server.limits import Limits
from arcade_ecs.server.throttle.budget import CpuBudget
from arcade_ecs.terminal.input.decoder import PASTE_ENDS

_KEY = re.compile(r"\x1b[\[O][0-?]{0,64}[@-~]|.", re.DOTALL)
"""Roughly one key. That will do, since the decoder takes its input cut at any place."""
SLICE_S = 0.002
"""The longest that one player's keys are handed on before the loop serves the others."""


class KeyQueue:
    """Keys past the rate are dropped. The others wait here while the player's budget is spent."""

    def __init__(
        self,
        limits: Limits,
        budget: CpuBudget,
        scheduler: Scheduler,
        on_key: Callable[[str], None],
        on_drop: Callable[[], None],
    ) -> None:
        self._limits = limits
        self._budget = budget
        self._scheduler = scheduler
        self._on_key = on_key
        self._on_drop = on_drop
        self._decode = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode
        self.waiting: deque[str] = deque()
        self._allowance = float(limits.keys_at_once)
        """How many more keys could come at once. It grows by the limit's rate."""
        self._counted_at = perf_counter()
        self._dropped_tail = ""

    def feed(self, data: bytes) -> None:
        limits = self._limits
        now = perf_counter()
        allowance = self._allowance + (now - self._counted_at) * limits.keys_a_second
        allowance = min(allowance, limits.keys_at_once - len(self.waiting))
        text = self._decode(data)
        keys = [match[0] for match in islice(_KEY.finditer(text), max(int(allowance), 0))]
        self._allowance = allowance - len(keys)
        self._counted_at = now

        was_empty = not self.waiting
        self.waiting += keys
        taken_length = sum(map(len, keys))
        if taken_length < len(text):
            self._drop(text[taken_length:])
        if was_empty and self.waiting:
            self._hand_on()

    def _drop(self, text: str) -> None:
        """The end of a paste is kept, or the keys after it would be taken for more of the paste."""
        text = self._dropped_tail + text
        self._dropped_tail = text[1 - len(PASTE_ENDS) :]  # An end mark may have begun in it.
        has_just_ended = bool(self.waiting) and self.waiting[-1] == PASTE_ENDS
        if PASTE_ENDS in text and not has_just_ended:
            self.waiting.append(PASTE_ENDS)
        self._on_drop()

    def _hand_on(self) -> None:
        deadline = perf_counter() + SLICE_S
        while self.waiting and perf_counter() < deadline and not self._budget.wait_s():
            self._on_key(self.waiting.popleft())
        if self.waiting:
            self._scheduler.call_later(0, self._hand_on)
