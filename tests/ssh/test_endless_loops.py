"""No visitor can stop the others: a loop that never ends costs one visit, and no more."""

import asyncio
import shutil
import time
from contextlib import closing
from pathlib import Path

import pytest

from arcade_ecs import Game, System, View
from arcade_ecs.engine import watchdog
from arcade_ecs.engine.clock import Clock
from arcade_ecs.server.throttle.budget import SchedulerGroup
from friends import served_by_the_command
from support import DOWN, ENTER, RIGHT, until

TICK_MS = 10
LONGEST_EXIT_S = 240
"""Each job that loops is first given five seconds of a processor, which may be a busy one."""


@pytest.fixture(autouse=True)
def plug_in(tmp_path, monkeypatch):
    site = tmp_path / "site"
    metadata = site / "looping-1.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: looping\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[arcade_ecs.games]\nlooping = looping_game:GAME\n")
    shutil.copy(Path(__file__).with_name("looping_game.py"), site)
    monkeypatch.setenv("PYTHONPATH", str(site))


async def log_of(door):
    door.process.terminate()
    _, log = await asyncio.wait_for(door.process.communicate(), LONGEST_EXIT_S)
    assert door.process.returncode == 0
    return log.decode()


async def assert_that_it_ends_alone(culprit, bystander):
    assert await culprit.exit_status() == 1
    assert "the game has a bug and has stopped" in culprit.text
    await bystander.press("h", "Total 7")


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "place",
    ["draw", "handler", "timer", "at-stake", "facts", "medal", "sleep", "swallow"],
)
async def test_a_loop_in_play_ends_that_visit_alone_with_its_game_saved(tmp_path, place):
    async with served_by_the_command(tmp_path / "server") as door:
        bob = await door.join("bob", "duel --deck 7", "turn")
        ann = await door.join("ann", f"looping --loop {place}", "Presses: 0")
        await ann.press("aa", "Presses: 2")
        ann.send("b")
        await assert_that_it_ends_alone(ann, bob)
        assert "It is saved up to that moment" in ann.text
        assert ann.restored
        [recording] = (tmp_path / "server").glob("players/*/recordings/*-looping.rec")
        assert recording.read_text().count('["Press"]') == 2
        if place in ("handler", "sleep", "swallow", "facts"):  # The move that loops is not in it.
            await door.join("ann", "resume", "Presses: 2")
        log = await log_of(door)
    assert "Traceback" in log
    assert "looping_game.py" in log
    assert "Is there a loop that never ends?" in log


@pytest.mark.exhaustive
async def test_a_server_that_is_stopped_amid_a_loop_on_a_thread_still_ends(tmp_path):
    async with served_by_the_command(tmp_path / "server") as door:
        ann = await door.join("ann", "looping --loop medal", "Presses: 0")
        await ann.press("b", "new game")
        await log_of(door)
        assert door.process.returncode == 0


@pytest.mark.exhaustive
@pytest.mark.parametrize("place", ["check", "start"])
async def test_a_loop_as_a_game_opens_ends_that_visit_alone(tmp_path, place):
    async with served_by_the_command(tmp_path / "server") as door:
        bob = await door.join("bob", "duel --deck 7", "turn")
        ann = await door.join("ann", f"looping --loop {place}")
        await assert_that_it_ends_alone(ann, bob)
        assert "in loop_for_ever" in await log_of(door)


@pytest.mark.exhaustive
async def test_a_loop_under_a_page_of_the_menu_ends_that_visit_alone(tmp_path):
    async with served_by_the_command(tmp_path / "server") as door:
        bob = await door.join("bob", "duel --deck 7", "turn")
        ann = await door.join("ann", see="Looping")
        while "▸ Looping" not in ann.text:
            before = ann.find("▸")
            await ann.press(DOWN, lambda before=before: ann.find("▸") not in (before, []))
        await ann.press("o", "nowhere")
        ann.send(DOWN + RIGHT + ENTER)
        await assert_that_it_ends_alone(ann, bob)
        assert "in loop_for_ever" in await log_of(door)


class Tick(System):
    def start(self):
        self.wake()

    def period(self):
        return TICK_MS


async def test_a_game_against_the_clock_stands_still_while_anothers_loop_holds_it_up(
    door, monkeypatch
):
    """A missile would land in that time, and a pause would cost it its place."""
    monkeypatch.setattr(watchdog, "_lost_s", 0.0)  # So that later tests lose no time.
    errors = []
    anns = SchedulerGroup(door.ssh.budget_of("ann"), door.ssh.solvers).new_scheduler(errors.append)
    bobs = SchedulerGroup(door.ssh.budget_of("bob"), door.ssh.solvers).new_scheduler(errors.append)
    in_the_loop = []

    def loop_for_ever():
        while True:
            in_the_loop.append(time.monotonic())
            time.sleep(0.01)

    began = time.monotonic()
    slept_before_s = bobs.slept_s()
    game = Game(title="Ticking", summary="It only ticks.", systems=[Tick], view=View)
    with closing(game.start(seed=1)) as world, closing(Clock(world, scheduler=bobs)) as clock:
        clock.resume()
        with watchdog.on_guard(event_loop_limit_s=0.1):
            anns.guard(loop_for_ever)
        await until(lambda: world.now > 0)
        clock.catch_up()
        assert not clock.paused
    looped_s = in_the_loop[-1] - in_the_loop[0]
    assert ["a loop that never ends" in str(error) for error in errors] == [True]
    played_s = (world.now - TICK_MS) / 1000  # The step that was already set still comes.
    assert played_s <= time.monotonic() - began - looped_s
    assert bobs.slept_s() - slept_before_s < looped_s
