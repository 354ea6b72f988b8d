"""`arcade-ecs web`, with the real npm and pip. tests/test_web_command.py has its refusals."""

import gzip
import os
import shutil
import subprocess
import sys
import zipfile
from functools import partial
from importlib.metadata import version

import pytest
from browsing import ROOT, build, serve, web

TITLE = "</title><script>alert(1)</script> $build & co"
GAME = f"""
from importlib import import_module
from pathlib import Path

from arcade_ecs import Game, System, View

greeting = import_module("greet" + "ing")
WORDS = (Path(__file__).parent / "data" / "words.txt").read_text()


class Nothing(System):
    pass


class Screen(View):
    def draw(self, canvas):
        from parts.late import LATE

        canvas.put(0, 0, f"{{greeting.TEXT}} {{WORDS}} {{LATE}}")


GAME = Game(title={TITLE!r}, summary="Greets.", systems=[Nothing], view=Screen)
"""
BESIDE_THE_GAME = {
    "greeting.py": "TEXT = 'hello'",
    "parts/__init__.py": "",
    "parts/late.py": "LATE = 'again'",
    "data/words.txt": "sibling",
    "data/diary.txt": "my secret",
    "unrelated.py": "PASSWORD = 'my secret'",
    ".env": "my secret",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def unpacked(folder):
    """Every file of a site, and of its archives."""
    found = contents(folder)
    for path in folder.rglob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            found |= {f"{path.name}/{name}": archive.read(name) for name in archive.namelist()}
    return found


@pytest.fixture(scope="module")
def game_site(built, tmp_path_factory):
    """One game's site, built over the arcade's, with files of the owner's in both its folders."""
    author = tmp_path_factory.mktemp("author")
    write(author, {"<b>a #1?.py": GAME, **BESIDE_THE_GAME})
    folder = shutil.copytree(built, tmp_path_factory.mktemp("game") / "site")
    [old] = [archive.parent.name for archive in folder.glob("*/arcade.zip")]
    write(folder, {"CNAME": "mine", f"{old}/pyodide/notes.txt": "mine"})
    return build(folder, "--game", author / "<b>a #1?.py")


def test_the_site_is_at_most_ten_megabytes_compressed(built):
    assert sum(len(gzip.compress(data, 6)) for data in contents(built).values()) <= 10_000_000


def test_each_bundled_package_has_its_licence(built):
    licences = " ".join(path.as_posix() for path in built.rglob("*LICENSE*"))
    libraries = ["click", "esper", "filelock", "msgspec", "platformdirs", "tomlkit", "wcwidth"]
    for name in [*libraries, "prompt_toolkit", "pyodide/", "-python", "xterm/", "addon-webgl"]:
        assert name in licences


def test_no_path_of_the_builders_machine_is_in_a_site(game_site):
    places = [ROOT, sys.prefix, sys.base_prefix, game_site.parents[1], "/tmp/arcade-ecs-"]
    files = unpacked(game_site)
    for place in places:
        assert [name for name, data in files.items() if os.fsencode(f"{place}") in data] == []


def test_a_games_page_has_its_title_its_modules_and_its_files_on_any_host(game_site, visit):
    with serve(game_site) as site:
        site.wasm_type = "application/octet-stream"
        tab = visit(site=site)
        tab.wait_for("hello sibling again")
        assert tab.page.title() == TITLE
    assert "<script>alert" not in (game_site / "index.html").read_text()


def test_what_a_game_does_not_name_stays_private(game_site):
    assert [name for name, data in unpacked(game_site).items() if b"my secret" in data] == []


def test_a_new_build_removes_the_old_one_and_none_of_the_owners_files(built, game_site):
    [old] = [archive.parent.name for archive in built.glob("*/arcade.zip")]
    assert contents(game_site / old) == {"pyodide/notes.txt": b"mine"}
    assert (game_site / "CNAME").read_text() == "mine"


def test_a_game_that_needs_what_a_browser_lacks_is_refused_and_the_old_site_stays(built, tmp_path):
    folder = shutil.copytree(built, tmp_path / "site")
    write(tmp_path, {"game.py": f"import PIL\n{GAME}", **BESIDE_THE_GAME})
    finished = web(folder, "--game", tmp_path / "game.py")
    assert finished.returncode == 2
    assert "game.py, line 1\n" in finished.stderr
    assert "No module named 'PIL'" in finished.stderr
    assert contents(folder) == contents(built)


def test_a_wheel_that_uv_has_installed_builds_the_very_same_site(built, tmp_path):
    """uv's environments come without pip. The libraries are held to the versions used here."""
    run = partial(subprocess.run, check=True, capture_output=True, timeout=600)
    run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT)
    uv = [sys.executable, "-m", "uv"]
    run([*uv, "venv", "--python", sys.executable, tmp_path / "venv"])
    libraries = {path.name.partition("-")[0] for path in built.glob("*/licences/*")}
    pins = [f"{name}=={version(name)}" for name in libraries]
    run([*uv, "pip", "install", "--python", tmp_path / "venv", *tmp_path.glob("*.whl"), *pins])
    folder = build(tmp_path / "site", command=tmp_path / "venv/bin/arcade-ecs")
    assert contents(folder).keys() == contents(built).keys()
