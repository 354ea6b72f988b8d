"""The wheel, installed on each admitted Python, and with the lowest admitted dependencies."""

import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from real.games import GAMES, play_to_the_end
from real.programs import RECORDINGS, ROOT, report, run, skip
from real.terminals import Terminal

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
OLDEST, NEWEST = int(PROJECT["requires-python"].removeprefix(">=3.")), 15
PYTHONS = [f"3.{minor}" for minor in range(OLDEST, NEWEST + 1)]


def lowest_dependencies():
    pins = []
    for requirement in map(Requirement, PROJECT["dependencies"]):
        (floor,) = [bound.version for bound in requirement.specifier if bound.operator == ">="]
        if requirement.marker is None or requirement.marker.evaluate():
            pins.append(f"{requirement.name}=={floor}")
    return pins


def install(folder, version, *requirements):
    """Make a virtual environment, and return the folder of its commands."""
    python = f"python{version}"
    environment = os.environ | {"PYENV_VERSION": version}  # Or pyenv's shims refuse to run.
    try:
        subprocess.run([python, "-c", ""], env=environment, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        skip(f"Python {version} was not tried: no working {python} on the PATH")
    run(python, "-m", "venv", folder, env=environment)
    run(folder / "bin/pip", "install", "--no-compile", *requirements)
    return folder / "bin"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def lowest(tmp_path_factory, wheel):
    return install(tmp_path_factory.mktemp("lowest"), PYTHONS[0], wheel, *lowest_dependencies())


@pytest.fixture(scope="module", params=[*PYTHONS, "lowest"])
def arcade(request, tmp_path_factory, wheel):
    if request.param == "lowest":
        return request.getfixturevalue("lowest") / "arcade-ecs"
    return install(tmp_path_factory.mktemp("python"), request.param, wheel) / "arcade-ecs"


@pytest.mark.parametrize("name", GAMES)
def test_every_game_plays_to_an_end_and_is_scored(arcade, name):
    with Terminal() as terminal:
        play_to_the_end(terminal, arcade, name)


def test_the_menu_opens_and_scores_print(arcade):
    with Terminal() as terminal:
        terminal.start(arcade)
        terminal.wait("Blackjack")
        terminal.press("q")
        terminal.wait_for_exit()
    assert run(arcade, "scores").strip()


def test_stored_recordings_verify(arcade):
    replays = [report(arcade, "replay", file, "--verify") for file in RECORDINGS.rglob("*.rec")]
    assert replays
    assert all(replay["verified"] for replay in replays)


def test_settings_load_and_save_with_the_lowest_dependencies(lowest):
    development = map(Requirement, PROJECT["optional-dependencies"]["dev"])
    wanted = ("hypothesis", "pyte", "pytest", "pytest-asyncio")
    tools = [str(tool) for tool in development if tool.name in wanted]
    run(lowest / "pip", "install", "--no-compile", *tools, *lowest_dependencies())
    run(lowest / "pytest", "-q", "-p", "no:cacheprovider", ROOT / "tests/storage/test_settings.py")
