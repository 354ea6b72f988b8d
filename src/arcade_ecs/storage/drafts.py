"""Names the hidden drafts of files, and clears away those that a killed process has left."""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import get_native_id

_SUFFIX = ".arcade-draft"
_DRAFT = re.compile(
    rf"\..+\.(?P<process>[0-9]{{1,9}})\.[0-9]+(?P<suffix>{re.escape(_SUFFIX)})?(-journal)?", re.S
)
"""Older releases wrote no suffix. SQLite keeps a journal beside the draft of a database."""
_LONGEST_IDLE_S = 24 * 3600


def draft_for(target: Path) -> Path:
    return target.with_name(f".{target.name[:40]}.{os.getpid()}.{get_native_id()}{_SUFFIX}")


def clear_drafts(folder: Path, *, is_own: bool = False) -> None:
    """Unless the folder is the arcade's own, only a name with the suffix is surely a draft."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            draft = _DRAFT.fullmatch(entry.name)
            if draft and (is_own or draft["suffix"]):
                with suppress(OSError):
                    _remove_if_abandoned(Path(entry), int(draft["process"]))


def clear_server_drafts(server_folder: Path) -> None:
    """`--data` may name a folder that holds other things too, so only ours are searched."""
    clear_drafts(server_folder)
    for name in ("players", "rooms"):
        for folder, _, _ in os.walk(server_folder / name):
            clear_drafts(Path(folder), is_own=True)


def _remove_if_abandoned(draft: Path, process_id: int) -> None:
    """Age counts too, since a dead process's id is given out again."""
    if _has_ended(process_id) or time.time() - draft.stat().st_mtime > _LONGEST_IDLE_S:
        draft.unlink()


def _has_ended(process_id: int) -> bool:
    """Windows has no signal that only asks, so there only age counts."""
    if sys.platform != "win32":
        try:
            os.kill(process_id, 0)
        except OSError as error:
            return isinstance(error, ProcessLookupError)
    return False
