"""How busy the loop is, and whose frame comes next.

Frames that answer no key wait in one line. The loop draws one of them each time round, and reads
keys in between. So they can have all the time that keys leave over, and hold no key up for long.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from time import perf_counter, thread_time
from typing import NamedTuple
from weakref import WeakValueDictionary

from arcade_ecs.view.frame import FRAME_S

LARGEST_SHARE, SMALLEST_SHARE = 0.25, 0.04
"""Of one core, for each player."""
SAVED_S = 0.2
"""The most processor time that a player can save up."""
BEAT_S, MEMORY_S = 0.25, 1.5
"""How often the load is measured, and about how long a measurement counts."""
BUSY_PLAY, FULL_PLAY = 0.5, 0.7
"""Of the loop's time. Past the first, shares shrink as more players are active."""
FULL_WAIT_S = FRAME_S / 4
"""When frames wait for this long, games have lost a fifth of them."""
ARRIVAL_S = 0.02
"""About what it takes to open a visit and paint its first screen."""


@dataclass(eq=False)
class Account:
    """What one player has used, over all their connections."""

    saved_s: float = SAVED_S
    counted: float = field(default_factory=perf_counter)
    drawn_s: float = 0.0
    """The time of their frames. Whoever has had the least is next."""


class Reading(NamedTuple):
    """Over the last few seconds."""

    busy: float = 0.0
    """The share of a core that the loop takes."""
    frames_a_second: float = 0.0
    """For all players together."""
    frame_wait_s: float = 0.0
    play: float = 0.0
    """The share of the time that goes to games' keys, timers and frames."""
    jobs: int = 0

    def __str__(self) -> str:
        return (
            f"{self.busy:.0%} of a core, {self.frames_a_second:.0f} frames a second that wait "
            f"{self.frame_wait_s * 1000:.0f} ms, {self.jobs} solver jobs"
        )


class Load:
    """Make it inside the running event loop, and close it."""

    def __init__(self, jobs: Callable[[], int] = lambda: 0) -> None:
        self.reading = Reading()
        self.share = LARGEST_SHARE
        self._jobs, self._loop = jobs, asyncio.get_running_loop()
        self._accounts: WeakValueDictionary[str, Account] = WeakValueDictionary()
        self._line: dict[Account, dict[Callable[[], None], float]] = {}
        self._arrivals, self._drawing = Account(), False
        self._drawn_s = self._stood_s = 0.0
        self._begin_beat()

    def close(self) -> None:
        self._timer.cancel()

    def account_of(self, player: str) -> Account:
        return self._accounts.setdefault(player, Account())

    def is_full(self) -> bool:
        """Whether one more action game would slow the others. A rush of logins does not count."""
        return self.reading.play > FULL_PLAY and self.reading.frame_wait_s > FULL_WAIT_S

    def stall_s(self) -> float:
        """How long the whole loop has just stood still. Time spent at work does not count."""
        return max(self._standing_s(), self._stood_s)

    def note_play(self, account: Account, seconds: float) -> None:
        self._players.add(account)
        self._play_s += seconds

    def note_frame(self) -> None:
        self._frames += 1

    # The line of frames

    def line_up(self, account: Account, draw: Callable[[], None]) -> None:
        if account not in self._line:  # Nobody saves up turns by staying away.
            account.drawn_s = max(account.drawn_s, self._drawn_s)
        self._line.setdefault(account, {}).setdefault(draw, perf_counter())
        if not self._drawing:
            self._drawing = True
            self._loop.call_later(0, self._draw_next)

    async def arrive(self) -> None:
        """New visits wait in the line as one player, so a rush of them holds up no game."""
        turn = asyncio.Event()
        self.line_up(self._arrivals, turn.set)
        await turn.wait()
        self._arrivals.drawn_s += ARRIVAL_S

    def _draw_next(self) -> None:
        """From a timer, since the loop runs those after it has read its sockets."""
        account = min(self._line, key=lambda one: one.drawn_s)
        windows, began = self._line[account], perf_counter()
        draw = next(iter(windows))
        waited_s = began - windows.pop(draw)
        if account is not self._arrivals:
            self._waits.append(waited_s)
        if not windows:
            del self._line[account]
        self._drawn_s, self._drawing = account.drawn_s, bool(self._line)
        if self._drawing:
            self._loop.call_later(0, self._draw_next)
        draw()
        account.drawn_s += perf_counter() - began

    # Measuring

    def _begin_beat(self) -> None:
        self._began, self._used_s = perf_counter(), thread_time()
        self._frames, self._play_s = 0, 0.0
        self._waits: list[float] = []
        self._players: set[Account] = set()
        self._timer = self._loop.call_later(BEAT_S, self._beat)

    def _standing_s(self) -> float:
        return self._loop.time() - self._timer.when() - (thread_time() - self._used_s)

    def _beat(self) -> None:
        self._stood_s = self._standing_s()
        passed_s, waits = perf_counter() - self._began, sorted(self._waits) or [0]

        def blend(old: float, new: float) -> float:
            return old + (new - old) * BEAT_S / MEMORY_S

        old = self.reading
        self.reading = Reading(
            blend(old.busy, (thread_time() - self._used_s) / passed_s),
            blend(old.frames_a_second, self._frames / passed_s),
            blend(old.frame_wait_s, waits[len(waits) // 2]),
            blend(old.play, self._play_s / passed_s),
            self._jobs(),
        )
        even = 1 / max(len(self._players), 1) if self.reading.play > BUSY_PLAY else 1
        self.share = min(max(even, SMALLEST_SHARE), LARGEST_SHARE)
        self._begin_beat()
