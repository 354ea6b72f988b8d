"""Where one player's files live, and how a file is written whole or not at all.

A file is first written as a hidden draft beside its place. A killed process leaves its drafts
behind, so a draft's name holds the process's id, and others clear it away.
"""

import os
import re
import shutil
import sys
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import get_ident
from typing import NamedTuple

_DRAFT_SUFFIX = ".arcade-draft"
_DRAFT = (
    r"(?s)\..+\.(?P<process>[0-9]{1,9})\.[0-9]+"
    rf"(?P<suffix>{re.escape(_DRAFT_SUFFIX)})?(-journal)?"
)
"""Older releases wrote no suffix. SQLite keeps a journal beside the draft of a database."""
_OLDEST_DRAFT_S = 24 * 3600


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


def cause(error: Exception) -> str:
    """What went wrong with a file, without the error's number or the file's path."""
    reason = getattr(error, "strerror", None)
    return reason.lower() if reason else str(error)


# Writing


def replace_file(path: Path, data: bytes) -> None:
    """Write the whole file or none of it, through any link and with the same permissions."""
    with drafting(path) as draft:
        draft.write_bytes(data)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Yields a draft to write bit by bit. It takes the place of `path` unless the block raises."""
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


def save_exports(folder: Path, game: str, files: Mapping[str, bytes]) -> str:
    """Write files for other programs, by suffix, under one new name. Says how that went."""
    try:
        stem = _unused_stem(folder, f"{game}-{time.strftime('%Y%m%d-%H%M%S')}", files)
        for suffix, data in files.items():
            replace_file(folder / (stem + suffix), data)
    except OSError as error:
        return f"Cannot save in {folder}: {cause(error)}."
    return "\n".join([f"Saved in {folder}", "", *(stem + suffix for suffix in files)])


def _unused_stem(folder: Path, wanted: str, suffixes: Collection[str]) -> str:
    stem = wanted
    number = 1
    while any((folder / (stem + suffix)).exists() for suffix in suffixes):
        number += 1
        stem = f"{wanted}-{number}"
    return stem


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


# Drafts


def draft_for(target: Path) -> Path:
    return target.with_name(f".{target.name[:40]}.{os.getpid()}.{get_ident()}{_DRAFT_SUFFIX}")


def clear_drafts(folder: Path, *, is_own: bool = False) -> None:
    """Unless the folder is the arcade's own, only a name with the suffix is surely a draft."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            draft = re.fullmatch(_DRAFT, entry.name)
            if draft and (is_own or draft["suffix"]):
                with suppress(OSError):
                    _remove_if_abandoned(Path(entry), int(draft["process"]))


def _remove_if_abandoned(draft: Path, process_id: int) -> None:
    """Age counts too, since a dead process's id is given out again."""
    if _has_ended(process_id) or time.time() - draft.stat().st_mtime > _OLDEST_DRAFT_S:
        draft.unlink()


def _has_ended(process_id: int) -> bool:
    """Windows has no signal that only asks, so there only a draft's age counts."""
    if sys.platform != "win32":
        try:
            os.kill(process_id, 0)
        except OSError as error:
            return isinstance(error, ProcessLookupError)
    return False
