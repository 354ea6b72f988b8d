"""A random user walks every page. Nothing may raise, hang, or change what is stored unasked."""

import os
from contextlib import closing
from itertools import product

import pytest

from arcade_ecs.engine import watchdog
from arcade_ecs.session.worker import Worker
from arcade_ecs.sharing import days
from walk_browser import BrowserWindow, BrowsingUser
from walk_terminals import (
    LOCAL_PACKAGES,
    SERVED_PACKAGES,
    HomeWindow,
    ServedWindow,
    WalkedServer,
    scene_classes,
)
from walk_user import Calendar, RandomUser

pytestmark = pytest.mark.posix
SHORT_STEPS = 250
LONG_STEPS = int(os.environ.get("WALK_STEPS", 2000))
LONG_SEEDS = [int(seed) for seed in os.environ.get("WALK_SEEDS", "2").split()]
SEARCHERS = 6
STEPS_OF_A_SEARCHER = 2000
TINY_SIZES = list(product((1, 2, 3, 4, 5, 6, 8, 11, 16, 23, 39), (1, 2, 3, 4, 6, 9, 24)))


@pytest.fixture(autouse=True)
def no_threads(monkeypatch):
    """So that a seed always gives the same walk."""
    make = Worker.__init__
    monkeypatch.setattr(Worker, "__init__", lambda self, threaded: make(self, threaded=False))


@pytest.fixture
def at_home(tmp_path):
    return [HomeWindow(tmp_path / "player")]


@pytest.fixture
def on_a_server(tmp_path):
    with closing(WalkedServer(tmp_path / "server")) as server:
        yield [ServedWindow(server, name) for name in ("ann", "bob")]


@pytest.fixture
def in_a_browser(tmp_path):
    return [BrowserWindow(tmp_path / "tab")]


@pytest.fixture
def new_user(monkeypatch):
    def new_user(windows, seed, **more):
        calendar = Calendar(windows[0].time)
        monkeypatch.setattr(days, "now", calendar.now)
        kind = BrowsingUser if isinstance(windows[0], BrowserWindow) else RandomUser
        return kind(windows, calendar, seed, **more)

    with watchdog.on_guard():
        yield new_user


async def walk_until_all_is_seen(new_user, windows, scenes):
    """Each page that is found is drawn in every tiny window.

    Ids and secrets make each walk differ, so a user who is in a rut gives way to a new one.
    """
    missing = scenes | RandomUser.WEIGHTS.keys()
    for seed in range(1, SEARCHERS + 1):
        user = new_user(windows, seed, odd_sizes=TINY_SIZES)
        while missing and user.kinds_taken.total() < STEPS_OF_A_SEARCHER:
            await user.step()
            missing -= user.scenes_seen | user.kinds_taken.keys()
        await user.leave()
        if not missing:
            break
    return missing


@pytest.mark.parametrize(
    ("place", "steps"),
    [("at_home", SHORT_STEPS), ("on_a_server", SHORT_STEPS), ("in_a_browser", SHORT_STEPS // 2)],
)
async def test_a_short_walk_does_no_harm(request, new_user, place, steps):
    user = new_user(request.getfixturevalue(place), seed=1)
    for _ in range(steps):
        await user.step()
    await user.leave()
    assert user.kinds_taken.total() == steps  # A step counts once it has passed its checks.
    assert len(user.scenes_seen & scene_classes(LOCAL_PACKAGES + SERVED_PACKAGES)) >= 10


@pytest.mark.exhaustive
async def test_at_home_it_reaches_every_page_and_takes_every_kind_of_step(new_user, at_home):
    scenes = scene_classes(LOCAL_PACKAGES)
    assert len(scenes) > 20
    assert await walk_until_all_is_seen(new_user, at_home, scenes) == set()


@pytest.mark.exhaustive
async def test_on_a_server_it_reaches_every_page_that_is_added_there(new_user, on_a_server):
    scenes = scene_classes(SERVED_PACKAGES)
    assert len(scenes) > 5
    assert await walk_until_all_is_seen(new_user, on_a_server, scenes) == set()


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", LONG_SEEDS)
@pytest.mark.parametrize("place", ["at_home", "on_a_server", "in_a_browser"])
async def test_a_long_walk_does_no_harm(request, new_user, place, seed):
    user = new_user(request.getfixturevalue(place), seed)
    for _ in range(LONG_STEPS):
        await user.step()
    await user.leave()
    assert user.kinds_taken.total() == LONG_STEPS
