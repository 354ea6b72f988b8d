"""Puts a site's files together.

All but the page and the service worker lie in a folder that is named by a hash of their contents.
A page names one such folder, so no cache can mix the files of two builds.
"""

import hashlib
import html
import io
import json
import shutil
import zipfile
from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from arcade_ecs.view.glyphs import printable
from arcade_ecs.web.build import downloads, sources
from arcade_ecs.web.build.in_pyodide import GAME_FOLDER

Files = dict[str, bytes]
"""Contents, by path."""

PAGE = "index.html"
SERVICE_WORKER = "service-worker.js"
_HERE = Path(__file__).parent
_STATIC = _HERE.parent / "static"
# Many file hosts do not know that .mjs is a script, and browsers then refuse to run it.
_FROM_NPM = {
    "pyodide/pyodide.js": "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.js": "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm": "pyodide/pyodide.asm.wasm",
    "pyodide/pyodide-lock.json": "pyodide/pyodide-lock.json",
    "xterm/xterm.js": "@xterm/xterm/lib/xterm.mjs",
    "xterm/xterm.css": "@xterm/xterm/css/xterm.css",
    "xterm/LICENSE.txt": "@xterm/xterm/LICENSE",
    "xterm/addon-webgl.js": "@xterm/addon-webgl/lib/addon-webgl.mjs",
    "xterm/LICENSE-addon-webgl.txt": "@xterm/addon-webgl/LICENSE",
}
_NEVER_RUNS = (
    *(f"arcade_ecs/{folder}/*" for folder in ("cli", "export", "gym", "server")),
    "arcade_ecs/web/build/*",
    "arcade_ecs/web/static/*",
    "prompt_toolkit/contrib/*",
    "wcwidth/table_grapheme_overrides/_known_*",  # Corrections for other terminals.
    "*.dist-info/*",
    "*.pyi",
    "*/py.typed",
)
_LICENCES = ".dist-info/licenses/"


def site_files(title: str, game_files: Mapping[str, Path], say: Callable[[str], None]) -> Files:
    """A whole site, with the page last. The first of `game_files`, if any, is its only game."""
    with TemporaryDirectory(prefix="arcade-ecs-") as workshop:
        files = _hashed_files(Path(workshop), game_files, say)
    page = Template(files.pop(PAGE).decode())
    worker = files.pop(SERVICE_WORKER)
    build = _hash({**files, PAGE: (title + page.template).encode(), SERVICE_WORKER: worker})
    files[PAGE] = page.substitute(build=build, title=html.escape(printable(title))).encode()
    needed_offline = [name for name in files if not name.endswith(".txt")]
    constants = f"const SITE = {json.dumps({'build': build, 'files': needed_offline})};\n"
    site = {f"{build}/{name}": data for name, data in files.items()}
    site[SERVICE_WORKER] = constants.encode() + worker
    site[PAGE] = files[PAGE]
    return site


def _hashed_files(
    workshop: Path, game_files: Mapping[str, Path], say: Callable[[str], None]
) -> Files:
    node = downloads.find_program("node")
    arcade = workshop / "arcade"
    say("Fetching Pyodide and xterm.js")
    npm_packages = downloads.fetch_npm_packages(workshop)
    say("Fetching the Python libraries")
    downloads.fetch_libraries(workshop, workshop / "libraries")

    say("Compiling")
    libraries = _read(workshop / "libraries")
    _write(arcade, _what_runs(libraries | sources.arcade_files()))
    _write(arcade, sources.arcade_metadata())
    _write(arcade / GAME_FOLDER, {name: path.read_bytes() for name, path in game_files.items()})
    game = next(iter(game_files), None)
    settings = {"site.json": json.dumps({"game": game and f"{GAME_FOLDER}/{game}"}).encode()}
    _write(workshop, settings)
    for script in ("in_pyodide.mjs", "in_pyodide.py"):
        shutil.copyfile(_HERE / script, workshop / script)
    downloads.run_step(
        [node, str(workshop / "in_pyodide.mjs")],
        failure=f"{game or 'the arcade'} does not load in the browser's Python",
    )

    stdlib = _with_bytecode(npm_packages / "pyodide/python_stdlib.zip", _read(workshop / "stdlib"))
    return {
        **_read(_STATIC),
        **settings,
        **{name: (npm_packages / source).read_bytes() for name, source in _FROM_NPM.items()},
        **{f"pyodide/{name}": text for name, text in _read(_HERE / "licences").items()},
        **_licences(libraries),
        "pyodide/python_stdlib.zip": _zip(stdlib),
        "arcade.zip": _zip(_read(arcade)),
    }


def _what_runs(files: Files) -> Files:
    return {
        name: data
        for name, data in files.items()
        if not any(fnmatchcase(name, pattern) for pattern in _NEVER_RUNS)
    }


def _licences(libraries: Files) -> Files:
    found = {}
    for name, text in libraries.items():
        library, is_licence, file = name.partition(_LICENCES)
        if is_licence:
            found[f"licences/{library}-{Path(file).stem}.txt"] = text
    return found


def _with_bytecode(archive_path: Path, bytecode: Files) -> Files:
    """An archive's files, with bytecode in the place of the sources that have any."""
    with zipfile.ZipFile(archive_path) as archive:
        kept = [name for name in archive.namelist() if f"{name}c" not in bytecode]
        return {name: archive.read(name) for name in kept} | bytecode


def _zip(files: Files) -> bytes:
    """The same files give the same bytes, since no time of day goes in."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=9)
    return buffer.getvalue()


def _hash(files: Files) -> str:
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(f"{name} {len(data)}\n".encode() + data)
    return digest.hexdigest()[:16]


def _read(folder: Path) -> Files:
    return {name: path.read_bytes() for name, path in sources.files_under(folder).items()}


def _write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
