"""Holds an online player to the limits on idle time and on the size of their folder."""

import asyncio
from contextlib import suppress
from functools import partial
from pathlib import Path

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.server.limits import Limits
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.session.arcade import Arcade

_RECORDINGS_KEPT = (100, 50, 20, 5, 1, 0)
"""A folder that is too large is pruned to each of these counts in turn, until it fits."""


class Upkeep:
    """The checks for one window. Make it inside the running event loop."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._loop = asyncio.get_running_loop()
        self._active_at = self._loop.time()

    def note_activity(self) -> None:
        self._active_at = self._loop.time()

    async def enforce_limits(self, player: OnlinePlayer) -> None:
        """Check now and then, until the player is past a limit and has been sent away."""
        limits = self._limits
        checked_at = self._loop.time()
        while self._idle_s() < limits.idle_s:
            await asyncio.sleep(min(limits.disk_check_s, limits.idle_s - self._idle_s()))
            if _is_spectating_a_game(player):
                self.note_activity()
            may_have_grown = self._active_at >= checked_at or player.session
            if not may_have_grown:
                continue
            checked_at = self._loop.time()
            if not await self._folder_fits(player.arcade):
                limit = f"{limits.folder_bytes / 2**20:g} MB"
                player.send_away(f"Your saved games are past this server's limit of {limit}.")
                return
        player.send_away(f"No key came for {_in_words(limits.idle_s)}.")

    def _idle_s(self) -> float:
        return self._loop.time() - self._active_at

    async def _folder_fits(self, arcade: Arcade) -> bool:
        """A folder that cannot be pruned just now is given the benefit of the doubt."""
        pruning = arcade.worker.submit(partial(_prune_to_fit, arcade, self._limits.folder_bytes))
        try:
            return await asyncio.shield(asyncio.wrap_future(pruning))
        except BadInput:
            return True


def _is_spectating_a_game(player: OnlinePlayer) -> bool:
    if player.spectating is None:
        return False
    table = player.spectating.table
    return table.session is not None and not table.private


def _in_words(seconds: float) -> str:
    """Such as `30 minutes` or `90 seconds`."""
    if seconds % 60:
        return "1 second" if seconds == 1 else f"{seconds:g} seconds"
    return "1 minute" if seconds == 60 else f"{seconds / 60:g} minutes"


def _prune_to_fit(arcade: Arcade, limit_bytes: int) -> bool:
    """Delete old recordings until the folder fits, and say whether it does.

    The player's best stay, and so do those that a list needs.
    """
    for kept in _RECORDINGS_KEPT:
        if _size_of(arcade.folders.data) <= limit_bytes:
            return True
        arcade.prune(kept)
    return _size_of(arcade.folders.data) <= limit_bytes


def _size_of(folder: Path) -> int:
    size = 0
    for path in folder.rglob("*"):
        with suppress(OSError):
            size += path.stat().st_size
    return size
