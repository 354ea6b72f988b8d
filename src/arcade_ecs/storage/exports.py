"""Files that a game saves for other programs."""

import time
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from arcade_ecs.storage.folders import replace_file


def save(folder: Path, game: str, files: Mapping[str, bytes]) -> list[Path]:
    """Write them under one new name, each with its suffix. Nothing is overwritten."""
    stamp = time.strftime("%Y%m%d-%H%M%S")
    stems = (f"{game}-{stamp}" + (f"-{n}" if n > 1 else "") for n in count(1))
    stem = next(s for s in stems if not any((folder / (s + suffix)).exists() for suffix in files))
    paths = [folder / (stem + suffix) for suffix in files]
    for path, data in zip(paths, files.values(), strict=True):
        replace_file(path, data)
    return paths
