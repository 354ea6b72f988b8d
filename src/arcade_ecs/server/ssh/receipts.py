"""Knows how much of its output a client has really taken, wherever the rest is queued.

Every few kilobytes it sends an SSH keepalive, which the client answers once it has read all that
came before. From the answers it learns the link's delay and its speed.
"""

from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

QUEUE_S = 0.06
"""How much output may wait for a slow link, in the time that it takes to pass."""
LATE_S = 0.2
"""With an answer this overdue, frames wait, however little is on its way."""
LEAST_BYTES, FIRST_BYTES, MOST_BYTES = 512, 32 << 10, 512 << 10
BETWEEN_BYTES = 4 << 10


class _Asked(NamedTuple):
    at: float
    sent: int
    on_the_way: int


class Receipts:
    """`ask` sends a question, and `answered` is to be called for each answer, in their order."""

    def __init__(self, ask: Callable[[], None], clock: Callable[[], float] = perf_counter) -> None:
        self._ask, self._clock = ask, clock
        self._asked: deque[_Asked] = deque()
        self._sent = self._taken = 0
        self._allowed: float = FIRST_BYTES
        self._delay_s: float | None = None
        """There and back, with nothing queued. A client that never answers has none."""

    @property
    def behind(self) -> bool:
        """Whether another frame would only wait in a queue. Then an answer is still to come."""
        if self._delay_s is None or not self._asked:
            return False
        overdue_s = self._clock() - self._asked[0].at - self._delay_s
        return self._sent - self._taken > self._allowed or overdue_s > LATE_S

    def send(self, write: Callable[[bytes], None], data: bytes) -> None:
        if not (self._sent or self._asked):
            self._ask_now()  # While the link is still empty.
        write(data)
        self._sent += len(data)
        self._ask_if_due()

    def answered(self) -> None:
        at, self._taken, on_the_way = self._asked.popleft()
        took_s = max(self._clock() - at, 1e-4)
        delay_s = min(self._delay_s or took_s, took_s)
        if on_the_way < 2 * LEAST_BYTES:  # The delay itself may have grown.
            delay_s += (took_s - delay_s) / 8
        self._delay_s = delay_s
        if on_the_way:
            fits = on_the_way * min((delay_s + QUEUE_S) / took_s, 4)
            allowed = fits if fits < on_the_way else max(fits, self._allowed)
            self._allowed = min(max(allowed, LEAST_BYTES), MOST_BYTES)
        self._ask_if_due()

    def _ask_if_due(self) -> None:
        unasked = self._sent - (self._asked[-1].sent if self._asked else self._taken)
        if self._delay_s is not None and unasked >= min(self._allowed / 2, BETWEEN_BYTES):
            self._ask_now()

    def _ask_now(self) -> None:
        self._asked.append(_Asked(self._clock(), self._sent, self._sent - self._taken))
        self._ask()
