"""The real asyncio timers. These tests wait for conditions, and none asserts a duration."""

import asyncio
import random
import threading
import time

from hypothesis import given
from hypothesis import strategies as st

from arcade_ecs import (
    Action,
    Clock,
    Glide,
    Hold,
    Nudge,
    Options,
    Outcome,
    Release,
    System,
    World,
    on,
)
from arcade_ecs.engine import clock as clock_module
from arcade_missiles import GAME
from arcade_missiles.events import Aim, Fire
from support import until

QUICK = {"missile_speed": 15, "cannon_speed": 3, "sight_speed": 5, "bullet_speed": 2, "reload": 20}
ACTIONS = [Fire(), Fire(), Aim(20, 10), Aim(5, 70, True)] + [
    kind(way) for kind in (Nudge, Glide, Hold, Release) for way in ("left", "right", "up", "down")
]


def timed_actions(world):
    log = []
    world.listen(Action, lambda action: log.append((world.now, action)))
    return log


def replayed(seed, log, end_ms):
    with GAME.start(seed=seed, **QUICK) as world:
        for time_ms, action in log:
            world.advance(time_ms)
            world.act(action)
        world.advance(end_ms)
        return world.components(), world.results


async def test_live_worlds_under_stalls_match_their_replays_on_virtual_time(start):
    chance = random.Random(5)
    worlds = [start("missiles", seed, autopilot=seed % 3 == 0, **QUICK) for seed in range(30)]
    logs = [timed_actions(world) for world in worlds]
    clocks = [Clock(world) for world in worlds]
    while not all(world.over for world in worlds):
        for clock in clocks:
            clock.resume()
            clock.act(chance.choice(ACTIONS))
        chance.choice(clocks).pause()
        if chance.random() < 0.1:
            time.sleep(chance.random() * 0.1)  # Stalls the whole loop.
        await asyncio.sleep(chance.random() * 0.01)
    for seed, (world, log, clock) in enumerate(zip(worlds, logs, clocks, strict=True)):
        clock.close()
        assert log
        assert replayed(seed, log, world.now) == (world.components(), world.results)


@given(
    st.integers(0, 2**64 - 1),
    st.lists(st.tuples(st.integers(0, 30), st.sampled_from(ACTIONS)), max_size=60),
    st.integers(1, 40),
)
def test_the_size_of_the_slices_of_time_changes_nothing(seed, script, slice_ms):
    with GAME.start(seed=seed, **QUICK) as world:
        log = timed_actions(world)
        for wait_ms, action in script:
            due = world.now + wait_ms
            while world.now < due:
                world.advance(min(world.now + slice_ms, due))
            world.act(action)
        assert replayed(seed, log, world.now) == (world.components(), world.results)


def pending_timers():
    return [timer for timer in asyncio.get_running_loop()._scheduled if not timer.cancelled()]


async def test_each_waking_system_has_its_own_timer_and_a_pause_has_none(start):
    world = start("missiles", cannon_speed="60s", sight_speed="60s")
    clock = Clock(world)
    clock.resume()
    assert len(pending_timers()) == 1
    clock.act(Nudge("left"))
    clock.act(Nudge("up"))
    assert len(pending_timers()) == 3
    clock.pause()
    assert pending_timers() == []


async def test_a_pause_stops_game_time_and_takes_no_actions(start, monkeypatch):
    world = start("missiles")
    log, clock = timed_actions(world), Clock(world)
    loop, now = asyncio.get_running_loop(), [100.0]
    with monkeypatch.context() as patch:
        patch.setattr(loop, "time", lambda: now[0])
        patch.setattr(time, "time", lambda: now[0])
        clock.resume()
        now[0] += 0.25
        clock.pause()
        clock.act(Fire())
        now[0] += 500
        clock.resume()
        now[0] += 0.1255
        clock.act(Fire())
        clock.close()
    assert log == [(375, Fire())]


async def test_a_long_stall_pauses_and_does_not_fast_forward(start, monkeypatch):
    monkeypatch.setattr(clock_module, "STALL_MS", 50)
    world, stalls = start("missiles", missile_speed=2), []
    clock = Clock(world, on_stall=lambda: stalls.append(world.now))
    clock.resume()
    time.sleep(0.2)
    await until(lambda: stalls)
    assert (stalls, clock.paused, world.over) == ([0], True, False)


async def test_a_clock_that_counts_stops_plays_them_out(start, monkeypatch):
    monkeypatch.setattr(clock_module, "STALL_MS", 50)
    clock = Clock(world := start("missiles", missile_speed=2), counts_stops=True)
    clock.resume()
    time.sleep(0.2)
    await until(lambda: world.over)
    assert world.result.outcome is Outcome.LOST
    clock.close()


async def test_waking_from_sleep_pauses(start, monkeypatch):
    clock, real = Clock(start("missiles")), time.time
    clock.resume()
    monkeypatch.setattr(time, "time", lambda: real() + 3600)
    clock.act(Fire())
    assert clock.paused


async def test_a_question_is_answered_off_the_loop_and_waits_out_a_pause():
    gate, threads = threading.Event(), []

    def think():
        gate.wait()
        threads.append(threading.current_thread())
        return [Fire()]

    class Asker(System):
        def question(self):
            return think

        @on(Fire)
        def answered(self, _):
            self.world.finish(Outcome.WON)

    with World([Asker], Options(), 1) as world:
        clock = Clock(world)
        clock.resume()
        clock.pause()
        gate.set()
        await until(lambda: threads and not threads[0].is_alive())
        await asyncio.sleep(0)
        assert not world.over
        clock.resume()
        await until(lambda: world.over)
        assert len(threads) == 1
