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
from arcade_ecs.storage.folders import cause, sync

_DATABASES = ("scores.backup", "scores.db")
_PASSING = ("admin", "guests", "locks")
_FIRST = ("rooms", "players")
"""Games move from a room to its players, so none is missed."""
_PATIENCE_S = 10


def back_up(folder: Path, target: Path) -> list[str]:
    """Gives the databases that are left out as damaged. A restored server rebuilds those."""
    if not target.name.lower().endswith((".tar.gz", ".tgz")):
        raise BadInput(f"a backup is a .tar.gz file, so {target} needs that ending")
    try:
        descriptor = os.open(target, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except OSError as error:
        raise BadInput(f"cannot write {target}: {cause(error)}") from None
    damaged = []
    try:
        with (
            os.fdopen(descriptor, "wb") as file,
            tarfile.open(fileobj=file, mode="w:gz") as archive,
        ):
            for path in _files(folder):
                name = path.relative_to(folder).as_posix()
                try:
                    with suppress(FileNotFoundError):  # The server has deleted it meanwhile.
                        if not path.samefile(target):
                            _add(archive, path, name)
                except database.Damaged:
                    damaged.append(name)
    except OSError as error:
        target.unlink()
        where = f"{error.filename}: " if error.filename else ""
        raise BadInput(f"cannot make {target}: {where}{cause(error)}") from None
    except BaseException:
        target.unlink()
        raise
    sync(target)
    return damaged


def _files(folder: Path) -> Iterator[Path]:
    """A database comes before its recordings, since it must never hold more than they do."""
    yield from (folder / name for name in _DATABASES if (folder / name).exists())
    names: list[str] = []
    with suppress(FileNotFoundError):
        names = sorted(path.name for path in folder.iterdir())
    for name in dict.fromkeys([*(name for name in _FIRST if name in names), *names]):
        if name not in _PASSING and not name.startswith((".", *_DATABASES)):
            path = folder / name
            yield from _files(path) if path.is_dir() else [path] * path.is_file()


def _add(archive: tarfile.TarFile, path: Path, name: str) -> None:
    entry = tarfile.TarInfo(name)
    entry.mtime, entry.mode = path.stat().st_mtime, 0o600
    data = _snapshot(path) if path.name in _DATABASES else path.read_bytes()
    entry.size = len(data)
    archive.addfile(entry, io.BytesIO(data))


def _snapshot(path: Path) -> bytes:
    with TemporaryDirectory() as scratch:
        database.back_up(path, copy := Path(scratch, path.name), _PATIENCE_S)
        return copy.read_bytes()
