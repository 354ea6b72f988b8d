"""Works out how much output may be on its way to a client, wherever that output is queued.

Every few kilobytes a probe is sent, which the client answers once it has read all that came before.
The answers show the link's delay and its speed, and so the size of the window.
"""

from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

QUEUE_S = 0.06
"""How much output may wait for a slow link, in the time that it takes to pass."""
LATE_S = 0.2
"""With an answer this overdue, frames wait, however little is in flight."""
SMALLEST_WINDOW_BYTES = 512
FIRST_WINDOW_BYTES = 32 << 10
LARGEST_WINDOW_BYTES = 512 << 10
FASTEST_GROWTH = 4
"""A single answer widens the window to at most this many times what was in flight."""
PROBE_EVERY_BYTES = 4 << 10


class _Probe(NamedTuple):
    sent_at: float
    bytes_sent: int
    """All the output that came before it."""
    bytes_in_flight: int
    """The part of that which the client was not yet known to have read."""


class FlowControl:
    """A congestion window. Call `probe_answered` for each answer to `send_probe`, in order."""

    def __init__(
        self, send_probe: Callable[[], None], clock: Callable[[], float] = perf_counter
    ) -> None:
        self._send_probe = send_probe
        self._clock = clock
        self._probes: deque[_Probe] = deque()
        self.bytes_sent = 0
        self.bytes_read = 0
        self._window_bytes: float = FIRST_WINDOW_BYTES
        self._delay_s: float | None = None
        """The round trip with nothing queued. A client that has never answered has none."""

    @property
    def is_behind(self) -> bool:
        """Whether another frame would only wait in a queue. Then an answer is still to come."""
        if self._delay_s is None or not self._probes:
            return False
        overdue_s = self._clock() - self._probes[0].sent_at - self._delay_s
        return self.bytes_sent - self.bytes_read > self._window_bytes or overdue_s > LATE_S

    def send(self, write: Callable[[bytes], None], data: bytes) -> None:
        if not (self.bytes_sent or self._probes):
            self._probe()  # The first probe measures the link while it is still empty.
        write(data)
        self.bytes_sent += len(data)
        self._probe_if_due()

    def probe_answered(self) -> None:
        probe = self._probes.popleft()
        self.bytes_read = probe.bytes_sent
        round_trip_s = max(self._clock() - probe.sent_at, 1e-4)
        delay_s = min(self._delay_s or round_trip_s, round_trip_s)
        if probe.bytes_in_flight < 2 * SMALLEST_WINDOW_BYTES:
            # Next to nothing was queued, so the delay itself may have grown.
            delay_s += (round_trip_s - delay_s) / 8
        self._delay_s = delay_s
        if probe.bytes_in_flight:
            growth = min((delay_s + QUEUE_S) / round_trip_s, FASTEST_GROWTH)
            self._resize_window(probe.bytes_in_flight, growth)
        self._probe_if_due()

    def _resize_window(self, bytes_in_flight: int, growth: float) -> None:
        window_bytes = bytes_in_flight * growth
        if growth >= 1:  # The link kept up, which is no reason for a smaller window.
            window_bytes = max(window_bytes, self._window_bytes)
        self._window_bytes = min(max(window_bytes, SMALLEST_WINDOW_BYTES), LARGEST_WINDOW_BYTES)

    def _probe_if_due(self) -> None:
        if self._delay_s is None:
            return
        bytes_probed = self._probes[-1].bytes_sent if self._probes else self.bytes_read
        if self.bytes_sent - bytes_probed >= min(self._window_bytes / 2, PROBE_EVERY_BYTES):
            self._probe()

    def _probe(self) -> None:
        bytes_in_flight = self.bytes_sent - self.bytes_read
        self._probes.append(_Probe(self._clock(), self.bytes_sent, bytes_in_flight))
        self._send_probe()
