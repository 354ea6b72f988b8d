"""Says when the whole heap is searched for garbage, which holds every player up.

Python would do it every few seconds of play, and it takes about a millisecond for each player.
Here it is done only once memory has grown by more than the players account for.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

YOUNG_S, CHECK_S = 0.25, 1.0
GROWTH = 1.3
FIXED_PLAYERS = 30
"""The code and its caches take about as much memory as this many players."""


async def collect_garbage(players: Callable[[], int]) -> None:
    """Until it is cancelled. Young objects too are collected from here.

    Python's own collector is off, since its thresholds mean different things in each release.
    """

    def blocks_each() -> float:
        return sys.getallocatedblocks() / (players() + FIXED_PLAYERS)

    gc.collect()
    gc.freeze()  # What has been imported lasts for good.
    gc.disable()
    clean = blocks_each()
    try:
        while True:
            for _ in range(round(CHECK_S / YOUNG_S)):
                await asyncio.sleep(YOUNG_S)
                gc.collect(0)
            gc.collect(1)
            if (now := blocks_each()) > GROWTH * clean:
                gc.collect()
                now = clean = blocks_each()
            clean = min(clean, now)
    finally:
        gc.enable()
