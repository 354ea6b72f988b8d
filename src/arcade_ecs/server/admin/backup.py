"""Packs a server's folder into one file, whether or not the server runs."""

import io
import os
import tarfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.storage import database
from arcade_ecs.storage.folders import cause, draft_for, drafting, sync

_DATABASES = ("scores.backup", "scores.db")
_TEMPORARY = ("admin", "guests", "locks")
_PACKED_FIRST = ("rooms", "players")
"""Games move from a room to its players, so in this order none is missed."""
_PATIENCE_S = 10


def back_up(folder: Path, target: Path) -> list[str]:
    """Write the backup, and give the names of the databases that are left out as damaged.

    A restored server rebuilds those.
    """
    if not target.name.lower().endswith((".tar.gz", ".tgz")):
        raise BadInput(f"a backup is a .tar.gz file, so {target} needs that ending")
    if not target.parent.is_dir():
        raise BadInput(f"cannot write {target}: there is no folder {target.parent}")
    _check_is_new(target)
    try:
        with drafting(target) as draft:
            draft.touch(0o600, exist_ok=False)
            with draft.open("wb") as file, tarfile.open(target.name, "w:gz", file) as archive:
                damaged = _pack(folder, archive)
            _check_is_new(target)  # Packing can take minutes.
    except OSError as error:
        is_source = error.filename and Path(error.filename) != draft_for(target.resolve())
        where = f"{error.filename}: " if is_source else ""
        raise BadInput(f"cannot make {target}: {where}{cause(error)}") from None
    sync(target)
    return damaged


def _check_is_new(target: Path) -> None:
    if os.path.lexists(target):
        raise BadInput(f"cannot write {target}: file exists")


def _pack(folder: Path, archive: tarfile.TarFile) -> list[str]:
    """Add every file, and give the names of the damaged databases."""
    damaged = []
    for path in _files(folder):
        name = path.relative_to(folder).as_posix()
        try:
            with suppress(FileNotFoundError):  # The server has deleted it meanwhile.
                _add(archive, path, name)
        except database.Damaged:
            damaged.append(name)
    return damaged


def _files(folder: Path) -> Iterator[Path]:
    """The files to pack. A database comes first, so that it is not ahead of its recordings."""
    yield from (folder / name for name in _DATABASES if (folder / name).exists())
    names: list[str] = []
    with suppress(FileNotFoundError):
        names = sorted(path.name for path in folder.iterdir())
    first = [name for name in _PACKED_FIRST if name in names]
    rest = [name for name in names if name not in first]
    for name in first + rest:
        if name in _TEMPORARY or name.startswith((".", *_DATABASES)):
            continue
        path = folder / name
        if path.is_dir():
            yield from _files(path)
        elif path.is_file():
            yield path


def _add(archive: tarfile.TarFile, path: Path, name: str) -> None:
    entry = tarfile.TarInfo(name)
    entry.mtime = path.stat().st_mtime
    entry.mode = 0o600
    data = _snapshot(path) if path.name in _DATABASES else path.read_bytes()
    entry.size = len(data)
    archive.addfile(entry, io.BytesIO(data))


def _snapshot(path: Path) -> bytes:
    with TemporaryDirectory() as scratch:
        copy = Path(scratch, path.name)
        database.back_up(path, copy, _PATIENCE_S)
        return copy.read_bytes()
