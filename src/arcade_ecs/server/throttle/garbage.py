"""Decides when the whole heap is searched for garbage, which holds every player up.

Python would search it every few seconds of play, at about a millisecond for each player. Here that
is done only once memory has grown by more than the players account for.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

YOUNG_S = 0.25
"""How often the youngest objects are collected."""
CHECK_S = 1.0
"""How often the growth of memory is checked."""
GROWTH = 1.3
FIXED_PLAYERS = 30
"""The code and its caches take about as much memory as this many players."""


async def collect_garbage(count_players: Callable[[], int]) -> None:
    """Take the place of Python's collector, until this is cancelled.

    Young objects too are collected from here, since the collector's thresholds mean different
    things in each release of Python.
    """

    def blocks_per_player() -> float:
        return sys.getallocatedblocks() / (count_players() + FIXED_PLAYERS)

    gc.collect()
    gc.freeze()  # What has been imported lasts for good.
    gc.disable()
    baseline = blocks_per_player()
    try:
        while True:
            for _ in range(round(CHECK_S / YOUNG_S)):
                await asyncio.sleep(YOUNG_S)
                gc.collect(0)
            gc.collect(1)
            blocks = blocks_per_player()
            if blocks > GROWTH * baseline:
                gc.collect()
                baseline = blocks_per_player()
            else:
                baseline = min(baseline, blocks)
    finally:
        gc.enable()
