"""Puts a site into its folder. A list in the folder says which files are the site's own."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.storage.folders import clear_drafts, replace_file

FILE_LIST = ".arcade-ecs-site"
_HEADING = "`arcade-ecs web` wrote these files, and replaces them at the next build:"


def own_files(folder: Path) -> list[str]:
    """The files of the site that is in the folder. Raises BadInput for somebody else's folder."""
    for path in (folder, *folder.parents):
        if path.is_file():
            raise BadInput(f"{path} is a file; name a new or empty folder for the site")
    if not folder.exists():
        return []
    clear_drafts(folder)
    if not any(folder.iterdir()):
        return []
    with suppress(FileNotFoundError, IsADirectoryError):
        heading, *names = (folder / FILE_LIST).read_text("utf-8", "replace").split("\n")
        if heading == _HEADING:
            return [name for name in names if name.isprintable() and _is_inside(folder, name)]
    raise BadInput(f"{folder} holds other files and no site; name a new or empty folder")


def install(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the files in order, and then remove those of the earlier site.

    The page comes last, so a build that stops at any point leaves one site or the other whole.
    """
    old = own_files(folder)
    for name in files:
        if (folder / name).exists() and name not in old:
            raise BadInput(f"{folder / name} is no file of the earlier site; move it away")
    outdated = [name for name in old if name not in files]
    _write_list(folder, [*outdated, *files])
    for name, data in files.items():
        _replace(folder / name, data)
    for name in outdated:
        _remove(folder, name)
    _write_list(folder, files)


def _is_inside(folder: Path, name: str) -> bool:
    """The list may have come with a clone, so it is not trusted to lead anywhere else."""
    return bool(name) and (folder / name).parent.resolve().is_relative_to(folder.resolve())


def _write_list(folder: Path, names: Iterable[str]) -> None:
    _replace(folder / FILE_LIST, "\n".join([_HEADING, *names]).encode())


def _replace(path: Path, data: bytes) -> None:
    if path.is_symlink():  # What it leads to is not the site's.
        path.unlink()
    replace_file(path, data)


def _remove(folder: Path, name: str) -> None:
    """Remove a file, and the folders that this leaves empty."""
    with suppress(OSError):
        (folder / name).unlink(missing_ok=True)
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
