"""Holds a player's folder to its limit."""

from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from arcade_ecs.session.arcade import Arcade


def size_of(folder: Path) -> int:
    size = 0
    for path in folder.rglob("*"):
        with suppress(OSError):
            size += path.stat().st_size
    return size


def make_room(arcade: Arcade, limit: int) -> Future[bool]:
    """Delete old recordings until the folder fits. False if it cannot.

    The player's best stay, and so do those that a list needs.
    """

    def job() -> bool:
        for most in (100, 50, 20, 5, 1, 0):
            if size_of(arcade.folders.data) <= limit:
                return True
            arcade.prune(most)
        return size_of(arcade.folders.data) <= limit

    return arcade.worker.submit(job)
