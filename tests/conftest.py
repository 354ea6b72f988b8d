import gc
import os
from collections import Counter
from datetime import date
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from prompt_toolkit.application import application

from arcade_ecs import load_game
from arcade_ecs.engine import streams
from arcade_ecs.sharing import days
from sessions import new_arcade

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=8,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("exhaustive", settings.get_profile("seeded"), max_examples=50)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    mark_posix(items)
    mark_cases_outside_samples(items)


def mark_cases_outside_samples(items):
    cases_seen = Counter()
    for item in items:
        if sample := item.get_closest_marker("sampled"):
            if cases_seen[item.function] % sample.kwargs["every"]:
                item.add_marker("exhaustive")
            cases_seen[item.function] += 1


def mark_posix(items):
    """Modules that use a pseudo-terminal cannot run on Windows. The server is untried there."""
    for item in items:
        if "Terminal" in vars(getattr(item, "module", pytest)) or item.path.parent.name == "ssh":
            item.add_marker("posix")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test of a server or a terminal often waits."""
    return (os.cpu_count() or 1) + 1


def pytest_configure():
    """Cut costs that every test would pay, and on which none depends."""
    gc.set_threshold(50_000)
    # prompt_toolkit builds its stock key bindings afresh for each application.
    application.load_key_bindings = cache(application.load_key_bindings)


def pytest_collection_finish():
    """The collected tests last for the whole run, so no garbage collection need go through them."""
    gc.freeze()


def pytest_unconfigure():
    """Nor need the collections that Python makes as it exits go through what the tests left."""
    gc.freeze()


@pytest.fixture(scope="session")
def cache_folder(tmp_path_factory):
    """One for the whole run, so that no worker of xdist solves a table that another has solved."""
    own = tmp_path_factory.getbasetemp()
    return (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "cache"


@pytest.fixture(autouse=True)
def home(tmp_path, cache_folder, monkeypatch):
    """Every test gets its own folders, but for the cache, and a plain UTF-8 terminal."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache_folder))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "data"))
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # Or each command compiles all.
    monkeypatch.setenv("SSH_CONNECTION", "test")  # So that no test copies to the real clipboard.
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("COLORTERM", raising=False)
    return tmp_path


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """Games that a test starts with no seed get the same run of fresh seeds each time."""
    monkeypatch.setattr(streams, "os", SimpleNamespace(urandom=Random(1).randbytes))


@pytest.fixture
def arcade(home):
    return new_arcade()


@pytest.fixture
def start():
    """Starts worlds by game name, and closes them after the test."""
    worlds = []

    def start(name, seed=1, **options):
        worlds.append(load_game(name).start(seed=seed, **options))
        return worlds[-1]

    yield start
    for world in worlds:
        world.close()


@pytest.fixture
def calendar(monkeypatch):
    """Set its `today`, and the daily games go by that."""
    calendar = SimpleNamespace(today=date(2027, 3, 10))
    monkeypatch.setattr(days, "today", lambda: calendar.today)
    return calendar
