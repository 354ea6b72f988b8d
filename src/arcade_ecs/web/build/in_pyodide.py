"""The step of a build that runs in Pyodide, since bytecode belongs to one version of Python.

Its working folder has `arcade`, which becomes arcade.zip, and `stdlib`, for it to fill.
"""

import os
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from marshal import dumps
from pathlib import Path

GAME_FOLDER = "game"
_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
"""Marks bytecode as not to be checked against a source, and holds no time of day."""
_EARLY_MODULES = (
    "arcade_ecs.web.pyodide_entry",
    "arcade_ecs.web.links",
    "arcade_ecs.screens.menu.home",
    "arcade_ecs.screens.play.scene",
    "arcade_ecs.storage.score_store",
    "arcade_ecs.terminal.hosts.sound",
    "filelock",
    "wave",
)
"""What a visit has loaded by its first move."""


def main(game: str) -> str:
    """Compile the arcade, and load it. Returns the author's error, if their game does not load."""
    sys.dont_write_bytecode = True
    arcade = Path("arcade").absolute()
    for source in sorted(arcade.rglob("*.py")):
        name = source.relative_to(arcade)
        if name.parts[0] != GAME_FOLDER:
            source.with_suffix(".pyc").write_bytes(_bytecode(source.read_bytes(), name.as_posix()))
            source.unlink()
    sys.path.insert(0, str(arcade))
    for module in _EARLY_MODULES:
        import_module(module)
    import_module("arcade_ecs.contract.catalogue").Catalogue().working()
    _compile_loaded_stdlib(Path("stdlib"))
    return _error_in_game(arcade / game) if game else ""


def _bytecode(source: bytes, name: str) -> bytes:
    """Only the arcade reads its docstrings, so the libraries do without theirs."""
    level = 0 if name.startswith("arcade_") else 2
    return _HEADER + dumps(compile(source, name, "exec", dont_inherit=True, optimize=level))


def _compile_loaded_stdlib(target: Path) -> None:
    """Pyodide would compile these at each start. Compiling all would add 2 MB to the download."""
    archive_path = Path(os.__file__).parent
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    files = {spec.origin for spec in specs if spec}
    with zipfile.ZipFile(archive_path) as archive:
        for name in archive.namelist():
            if f"{archive_path}/{name}" in files:
                compiled = target / f"{name}c"
                compiled.parent.mkdir(parents=True, exist_ok=True)
                compiled.write_bytes(_bytecode(archive.read(name), name))


def _error_in_game(path: Path) -> str:
    from arcade_ecs.authoring.game_file import GameFile

    file = GameFile(path)
    os.chdir(path.parent)
    try:
        file.load()
    except Exception as error:
        return file.report(error)
    return ""
