"""Installed games are found as Python finds any entry point, and a broken one fails alone."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

CATCH = Path(__file__).with_name("released_catch.py").read_text("utf-8")


def package(entries, version="1", source=CATCH):
    """The files of an installed distribution, by path."""
    return {
        "toy.py": source,
        f"toy-{version}.dist-info/METADATA": f"Name: toy\nVersion: {version}\n",
        f"toy-{version}.dist-info/entry_points.txt": f"[arcade_ecs.games]\n{entries}\n",
    }


def install(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def arcade(places, *words):
    path = os.pathsep.join([*map(str, places), os.environ.get("PYTHONPATH", "")])
    return subprocess.run(
        [sys.executable, "-m", "arcade_ecs", *words],
        env={**os.environ, "PYTHONPATH": path.rstrip(os.pathsep)},
        capture_output=True,
        encoding="utf-8",
    )


@pytest.mark.exhaustive
def test_an_entry_point_may_have_spaces_around_its_colon(home):
    place = install(home / "site", package("toy = toy : GAME"))
    assert "--seed" in arcade([place], "toy", "--help").stdout


def test_a_game_is_found_in_a_zip(home):
    with zipfile.ZipFile(home / "games.zip", "w") as archive:
        for name, text in package("toy = toy:GAME").items():
            archive.writestr(name, text)
    assert "--seed" in arcade([home / "games.zip"], "toy", "--help").stdout


@pytest.mark.exhaustive
def test_a_shadowed_older_copy_adds_no_game(home):
    newer = install(home / "newer", package("toy = toy:GAME", version="2"))
    older = install(home / "older", package("toy = toy:OLD\ndropped = toy:DROPPED"))
    listed = arcade([newer, older], "--help").stdout
    assert "toy" in listed
    assert "dropped" not in listed
    assert "failed to load" not in listed


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"left", "left"', '"left", "q"'),
        ('"left", "left"', '"left", ["a"]'),
        ("view=Screen", "view=Sky"),
        ("[Fall]", "Fall"),
    ],
)
def test_a_plug_in_with_a_slip_fails_alone(home, old, new):
    place = install(home / "site", package("toy = toy:GAME", source=CATCH.replace(old, new)))
    printed = arcade([place], "config").stdout
    assert "# toy failed to load: " in printed
    assert "[missiles]" in printed


@pytest.mark.exhaustive
def test_the_command_of_an_installed_game_imports_no_feature_but_the_policy(home):
    program = (
        "import sys, arcade_ecs.cli, arcade_ecs.terminal.hosts.local\n"
        "arcade_ecs.load_game('missiles')\n"
        "print(*sys.modules)"
    )
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    features = ("authoring", "export", "server", "screens.menu", "sharing.codes", "sharing.pages")
    assert "arcade_missiles" in imported
    assert not {f"arcade_ecs.{feature}" for feature in features} & set(imported)
