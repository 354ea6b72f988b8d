"""Measures how busy the event loop is, which sets each player's share of it."""

import asyncio
from statistics import median_high
from time import perf_counter, thread_time
from typing import NamedTuple

from arcade_ecs.view.frame import FRAME_S

LARGEST_SHARE = 0.25
SMALLEST_SHARE = 0.04
"""Both are parts of one core, for each player."""
SAMPLE_S = 0.25
"""How often the load is measured."""
MEMORY_S = 1.5
"""About how long a sample counts in the reading."""
BUSY_PLAY = 0.5
"""Once play takes this much of the loop's time, shares shrink as more players are active."""
FULL_PLAY = 0.7
FULL_WAIT_S = FRAME_S / 4
"""When frames wait for this long, games have lost a fifth of them."""


class Reading(NamedTuple):
    """The load over the last few seconds."""

    busy: float = 0.0
    """The share of a core that the loop takes."""
    frames_a_second: float = 0.0
    """For all players together."""
    frame_wait_s: float = 0.0
    play: float = 0.0
    """The share of the time that goes to games' keys, timers and frames."""

    def __str__(self) -> str:
        return (
            f"{self.busy:.0%} of a core, {self.frames_a_second:.0f} frames a second that wait "
            f"{self.frame_wait_s * 1000:.0f} ms"
        )


class LoadMeter:
    """Samples the loop's work on a timer. Make it inside the running event loop, and close it."""

    def __init__(self) -> None:
        self.reading = Reading()
        self.share = LARGEST_SHARE
        """The part of a core that each player earns just now."""
        self._loop = asyncio.get_running_loop()
        self._last_stall_s = 0.0
        self._begin_sample()

    def close(self) -> None:
        self._timer.cancel()

    def is_full(self) -> bool:
        """Whether one more action game would slow the others. A rush of logins does not count."""
        return self.reading.play > FULL_PLAY and self.reading.frame_wait_s > FULL_WAIT_S

    def stall_s(self) -> float:
        """How long the whole loop has just stood still. Time spent at work does not count."""
        return max(self._stall_in_this_sample_s(), self._last_stall_s)

    def note_play(self, player: object, seconds: float) -> None:
        self._active_players.add(player)
        self._play_s += seconds

    def note_frame(self) -> None:
        self._frames += 1

    def note_frame_wait(self, seconds: float) -> None:
        self._frame_waits.append(seconds)

    def _begin_sample(self) -> None:
        self._began_at = perf_counter()
        self._cpu_at_start_s = thread_time()
        self._frames = 0
        self._play_s = 0.0
        self._frame_waits: list[float] = []
        self._active_players: set[object] = set()
        self._timer = self._loop.call_later(SAMPLE_S, self._end_sample)

    def _stall_in_this_sample_s(self) -> float:
        overdue_s = self._loop.time() - self._timer.when()
        worked_s = thread_time() - self._cpu_at_start_s
        return overdue_s - worked_s

    def _end_sample(self) -> None:
        self._last_stall_s = self._stall_in_this_sample_s()
        passed_s = perf_counter() - self._began_at
        sample = Reading(
            busy=(thread_time() - self._cpu_at_start_s) / passed_s,
            frames_a_second=self._frames / passed_s,
            frame_wait_s=median_high(self._frame_waits or [0.0]),
            play=self._play_s / passed_s,
        )
        self.reading = Reading(*map(_moving_average, self.reading, sample))
        self.share = self._fair_share()
        self._begin_sample()

    def _fair_share(self) -> float:
        if self.reading.play <= BUSY_PLAY:
            return LARGEST_SHARE
        even_share = 1 / max(len(self._active_players), 1)
        return min(max(even_share, SMALLEST_SHARE), LARGEST_SHARE)


def _moving_average(average: float, sample: float) -> float:
    return average + (sample - average) * SAMPLE_S / MEMORY_S
