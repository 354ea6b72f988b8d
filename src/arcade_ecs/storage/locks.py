"""Keeps two arcades from writing one file.

A lock is an empty file in a folder of its own, named after the path that it guards. It cannot be on
the guarded file, since Windows would keep readers out. The system frees a dead process's locks.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

if TYPE_CHECKING:
    from filelock import BaseFileLock


class HeldLock:
    """The right to write a file. It lasts until it is released, or nothing refers to it."""

    def __init__(self, lock: "BaseFileLock | None") -> None:
        self._lock = lock
        self.is_released = False

    def release(self) -> None:
        self.is_released = True
        lock = self._lock
        if lock:
            self._lock = None
            # Removed while it is held, so that it is never another arcade's lock that goes.
            with suppress(OSError):  # Windows refuses, and there filelock removes it.
                Path(lock.lock_file).unlink()
            with suppress(OSError):
                lock.release()


_claims: WeakValueDictionary[Path, HeldLock] = WeakValueDictionary()
"""This process's own, by lock file. They hold where the system has no locks, as in a browser."""


def _is_claimed_here(lock_file: Path) -> bool:
    claim = _claims.get(lock_file)
    return claim is not None and not claim.is_released


class Locks:
    """The locks of one data folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def claim(self, path: Path) -> HeldLock | None:
        """None if an arcade holds that path, in this process or another.

        The file need not exist. Where no lock can be made, as on a read-only disk, only this
        process's claims count.
        """
        from filelock import FileLock, Timeout  # Slow, and not needed for the first frame.

        lock_file = self._lock_file(path)
        if _is_claimed_here(lock_file):
            return None
        try:
            lock = FileLock(lock_file, thread_local=False, fallback_to_soft=False)
            lock.acquire(blocking=False)
            claim = HeldLock(lock)
        except Timeout:
            return None
        except (OSError, NotImplementedError):
            claim = HeldLock(None)
        _claims[lock_file] = claim
        return claim

    def is_claimed(self, path: Path) -> bool:
        lock_file = self._lock_file(path)
        if _is_claimed_here(lock_file):
            return True
        try:
            lock_file.stat()
        except OSError:
            return False
        claim = self.claim(path)
        if claim is None:
            return True
        claim.release()
        return False

    def _lock_file(self, path: Path) -> Path:
        from hashlib import sha256

        name = os.fsencode(os.path.normcase(os.path.realpath(path)))
        return self._folder / f"{sha256(name).hexdigest()[:32]}.lock"
