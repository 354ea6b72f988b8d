"""Where one player's files live, and helpers for writing them."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from arcade_ecs.storage.drafts import clear_drafts, draft_for


class Folders(NamedTuple):
    data: Path
    settings: Path
    """The file config.toml."""
    lasting_data: Path | None = None
    """Where `data` is thrown away, the folder for what the player asks to save."""

    @classmethod
    def within(cls, folder: Path) -> "Folders":
        return cls(folder, folder / "config.toml")

    @property
    def database(self) -> Path:
        return self.data / "scores.db"

    @property
    def backup(self) -> Path:
        return self.data / "scores.backup"

    @property
    def recordings(self) -> Path:
        return self.data / "recordings"

    @property
    def exports(self) -> Path:
        return (self.lasting_data or self.data) / "exports"

    @property
    def locks(self) -> Path:
        return self.data / "locks"

    def clear_drafts(self) -> None:
        """Remove what a killed arcade has left half written."""
        for folder in (self.data, self.recordings, self.exports):
            clear_drafts(folder, is_own=True)
        clear_drafts(self.settings.parent)


def replace_file(path: Path, data: bytes) -> None:
    """Write the whole file or none of it, through any link and with the same permissions."""
    with drafting(path) as draft:
        draft.write_bytes(data)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Where to write a file bit by bit. It takes the place of `path` unless the block raises."""
    target = path.resolve()
    draft = draft_for(target)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        clear_drafts(target.parent)
        draft.unlink(missing_ok=True)  # In a container, each run has the same process id.
        yield draft
        sync(draft)
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def sync(path: Path) -> None:
    """Wait until a file and its name would outlast a power cut, as far as the system allows."""
    for place, mode in ((path, os.O_RDWR), (path.parent, os.O_RDONLY)):
        with suppress(OSError):
            descriptor = os.open(place, mode)
            try:
                _flush_to_disk(descriptor)
            finally:
                os.close(descriptor)


def _flush_to_disk(descriptor: int) -> None:
    """On macOS, fsync leaves the data in the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Some file systems, such as those on a network, have only fsync.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def cause(error: Exception) -> str:
    """What went wrong with a file, without its number or its path."""
    reason = getattr(error, "strerror", None)
    return reason.lower() if reason else str(error)
