"""Files that a game saves for other programs."""

import time
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from arcade_ecs.storage.folders import cause, replace_file


def save(folder: Path, game: str, files: Mapping[str, bytes]) -> str:
    """Write them under one new name, each with its suffix, and say how that went."""
    stamp = time.strftime("%Y%m%d-%H%M%S")
    stems = (f"{game}-{stamp}" + (f"-{n}" if n > 1 else "") for n in count(1))
    try:
        stem = next(s for s in stems if not any((folder / (s + end)).exists() for end in files))
        for suffix, data in files.items():
            replace_file(folder / (stem + suffix), data)
    except OSError as error:
        return f"Cannot save in {folder}: {cause(error)}."
    return "\n".join([f"Saved in {folder}", "", *(stem + suffix for suffix in files)])
