"""A player's data folder as a zip file, which the terminal arcade opens once it is unpacked."""

import io
import os
import shutil
import time
import zlib
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.errors import BadInput, quoted
from arcade_ecs.storage import database
from arcade_ecs.storage.folders import Folders, cause
from arcade_ecs.storage.library import SNAPSHOT, SUFFIX
from arcade_ecs.storage.settings.file import Settings

FOLDER_NAME = "arcade-ecs"
"""The one folder in the file, which is named as the terminal arcade's."""
MOST_BYTES = 200 << 20
MOST_FILES = 20_000
_LEFT_OUT_FOLDERS = {"locks", "exports", "__MACOSX"}


def new_name() -> str:
    return f"{FOLDER_NAME}-{time.strftime('%Y%m%d-%H%M%S')}.zip"


def has_data(folders: Folders) -> bool:
    """Whether the player has anything to lose. A first look at the menu makes an empty database."""
    if folders.settings.exists() or any(folders.recordings.glob("*")):
        return True
    if not folders.database.exists():
        return False
    try:
        with database.connect(folders.database) as scores:
            return bool(scores.execute("SELECT 1 FROM results UNION SELECT 1 FROM kept").fetchone())
    except BadInput:
        return True


def pack(folder: Path) -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*")):
            name = PurePosixPath(path.relative_to(folder).as_posix())
            if path.is_file() and _is_data(name):
                archive.write(path, f"{FOLDER_NAME}/{name}")
    return packed.getvalue()


def _is_data(name: PurePosixPath) -> bool:
    """Locks, drafts and snapshots mean something only to the arcade that made them."""
    is_left_out = _LEFT_OUT_FOLDERS.intersection(name.parts) or name.name.startswith(".")
    return not is_left_out and name.suffix != SNAPSHOT


def unpack(packed: bytes, catalogue: Catalogue) -> TemporaryDirectory[str]:
    """A new temporary folder with the file's data, which has proved sound. Raises BadInput."""
    temporary = TemporaryDirectory(prefix="arcade-ecs-")
    folder = Path(temporary.name)
    try:
        _extract(packed, folder)
        _check(Folders.within(folder), catalogue)
    except BadInput as error:
        temporary.cleanup()
        raise BadInput(str(error).replace(f"{folder}{os.sep}", "")) from None
    return temporary


def _extract(packed: bytes, folder: Path) -> None:
    if len(packed) > MOST_BYTES:
        raise BadInput(f"it is larger than the limit of {MOST_BYTES >> 20} MB")
    try:
        with ZipFile(io.BytesIO(packed)) as archive:
            for name, member in _members(archive).items():
                path = folder / name
                path.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as source, path.open("wb") as target:
                    shutil.copyfileobj(source, target)  # It stops at the declared size.
                played_at = time.mktime((*member.date_time, 0, 0, -1))
                os.utime(path, (played_at, played_at))
    except BadInput:
        raise
    except (BadZipFile, EOFError, zlib.error, ValueError, OverflowError):
        raise BadInput("it is not a zip file, or it is damaged") from None
    except RuntimeError:
        raise BadInput("it has a password, or an unusual compression") from None
    except OSError as error:
        raise BadInput(f"it cannot be unpacked: {cause(error)}") from None


def _members(archive: ZipFile) -> dict[PurePosixPath, ZipInfo]:
    """The files by their places in the data folder, which may lie at any depth in the archive."""
    files = [member for member in archive.infolist() if not member.is_dir()]
    if len(files) > MOST_FILES:
        raise BadInput(f"it has more files than the limit of {MOST_FILES:,}")
    if sum(member.file_size for member in files) > MOST_BYTES:
        raise BadInput(f"it unpacks to more than the limit of {MOST_BYTES >> 20} MB")
    by_name = {PurePosixPath(member.filename.replace("\\", "/")): member for member in files}
    for name in by_name:
        if name.is_absolute() or ".." in name.parts or ":" in "".join(name.parts[:1]):
            raise BadInput(f"the path {quoted(name)} leads out of its folder")
    by_name = {name: member for name, member in by_name.items() if _is_data(name)}
    roots = {root for root in map(_data_folder_of, by_name) if root}
    if not roots:
        raise BadInput("it holds no scores.db, recordings or config.toml of the arcade's")
    if len(roots) > 1:
        raise BadInput("it holds more than one data folder")
    [root] = roots
    inside = [name for name in by_name if root in name.parents]
    return {name.relative_to(root): by_name[name] for name in inside}


def _data_folder_of(name: PurePosixPath) -> PurePosixPath | None:
    """The data folder that a file is a sure sign of."""
    if name.name in ("scores.db", "config.toml"):
        return name.parent
    if name.suffix == SUFFIX and name.parent.name == "recordings":
        return name.parent.parent
    return None


def _check(folders: Folders, catalogue: Catalogue) -> None:
    """A player in a browser could mend neither of these files."""
    settings = Settings(folders.settings, catalogue.names())
    for name, game in catalogue.working().items():
        settings.of(name, game)
    if folders.database.exists():
        if database.is_damaged(folders.database):
            raise BadInput("its scores.db is damaged")
        with database.connect(folders.database) as scores:
            database.version_of(scores)
