"""Says when the whole heap is searched for garbage, which holds every player up.

Python would do it every few seconds of play, and it takes about a millisecond for each player.
Here it is done only once memory has grown by more than the players account for.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

CHECK_S = 0.5
GROWTH = 1.3
FIXED_PLAYERS = 30
"""The code and its caches take about as much memory as this many players."""
_NEVER = 1 << 30


async def collect_garbage(players: Callable[[], int]) -> None:
    """Until it is cancelled. Python goes on collecting young objects by itself."""

    def blocks_each() -> float:
        return sys.getallocatedblocks() / (players() + FIXED_PLAYERS)

    gc.collect()
    gc.freeze()  # What has been imported lasts for good.
    gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
    clean = blocks_each()
    while True:
        await asyncio.sleep(CHECK_S)
        if (now := blocks_each()) > GROWTH * clean:
            gc.collect()
            now = clean = blocks_each()
        clean = min(clean, now)
