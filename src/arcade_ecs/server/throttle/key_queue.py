"""Holds a player's input to its rate, and hands it on key by key."""

import codecs
import re
from collections import deque
from collections.abc import Callable
from itertools import islice
from time import perf_counter

from arcade_ecs.engine.scheduler import Scheduler
from arcade_ecs.server.limits import Limits
from arcade_ecs.server.throttle.budget import Share
from arcade_ecs.terminal.input.decoder import PASTE_ENDS

_KEY = re.compile(r"\x1b[\[O][0-?]{0,64}[@-~]|.", re.DOTALL)
"""Near enough: the decoder takes its input cut at any place."""
SLICE_S = 0.002


class Keyboard:
    def __init__(
        self,
        limits: Limits,
        share: Share,
        scheduler: Scheduler,
        receive: Callable[[str], None],
        on_drop: Callable[[], None],
    ) -> None:
        self._limits, self._share, self._scheduler = limits, share, scheduler
        self._receive, self._on_drop = receive, on_drop
        self._decode = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode
        self._waiting: deque[str] = deque()
        self._allowed, self._counted = float(limits.keys_at_once), perf_counter()
        self._dropped_end = ""

    def feed(self, data: bytes) -> None:
        limits, now, idle = self._limits, perf_counter(), not self._waiting
        allowed = self._allowed + (now - self._counted) * limits.keys_a_second
        allowed = min(allowed, limits.keys_at_once - len(self._waiting))
        text = self._decode(data)
        keys = [match[0] for match in islice(_KEY.finditer(text), max(int(allowed), 0))]
        self._allowed, self._counted = allowed - len(keys), now
        self._waiting += keys
        if dropped := text[sum(map(len, keys)) :]:
            self._drop(dropped)
        if idle and self._waiting:
            self._hand_on()

    def _drop(self, text: str) -> None:
        """The end of a paste is kept, or the keys after it would be taken for more of it."""
        text = self._dropped_end + text
        self._dropped_end = text[1 - len(PASTE_ENDS) :]
        if PASTE_ENDS in text and (not self._waiting or self._waiting[-1] != PASTE_ENDS):
            self._waiting.append(PASTE_ENDS)
        self._on_drop()

    def _hand_on(self) -> None:
        end = perf_counter() + SLICE_S
        while self._waiting and perf_counter() < end and not self._share.wait_s():
            self._receive(self._waiting.popleft())
        if self._waiting:
            self._scheduler.call_later(0, self._hand_on)
