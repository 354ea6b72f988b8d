"""Shares go by player, frames by what a link takes, and a full server says so."""

import asyncio
import gc
import logging
import weakref
from dataclasses import replace

import pytest
from arcade_snake import GAME as SNAKE

from arcade_ecs import Seats
from arcade_ecs.engine import clock
from arcade_ecs.engine.clock import Clock
from arcade_ecs.engine.virtual_time import VirtualTime
from arcade_ecs.screens.menu import history
from arcade_ecs.server import log
from arcade_ecs.server.solvers.pool import SolverPool
from arcade_ecs.server.ssh.flow_control import FlowControl
from arcade_ecs.server.throttle import frames
from arcade_ecs.server.throttle import load as load_module
from arcade_ecs.server.throttle.budget import CpuBudget, SchedulerGroup
from arcade_ecs.server.throttle.frames import FrameQueue
from arcade_ecs.server.throttle.garbage import collect_garbage
from arcade_ecs.server.throttle.load import LoadMeter, Reading
from friends import serving
from support import until

BUSY = "too busy for another action game"
SLOW_MISSILES = "missiles --missile-speed 60s"


@pytest.fixture
async def load():
    yield (load := LoadMeter())
    load.close()


@pytest.fixture
async def queue(load):
    return FrameQueue(load)


@pytest.mark.exhaustive
async def test_all_of_a_players_connections_have_one_budget(door):
    for name, key in (("ann", "own"), ("ann", "own"), ("bob", "own"), ("x", None), ("x", None)):
        await door.join(name, "mines", key=key)
    await until(lambda: len(door.server.online) == 5)
    ann, again, *others = (connection.link.budget for connection in door.ssh.connections)
    assert ann is again
    assert len({ann, *others}) == 4


async def test_eight_large_windows_get_no_more_drawing_time_than_one_small(
    load, queue, monkeypatch
):
    now, spent = [0], {"hog": 0, "bystander": 0}
    monkeypatch.setattr(frames, "perf_counter", lambda: now[0] + 1e9)

    def window(name, budget, cost):
        def draw():
            now[0] += cost
            spent[name] += cost
            if now[0] < 1000:
                queue.add(budget, draw)

        queue.add(budget, draw)

    hog = CpuBudget(load)
    for _ in range(8):
        window("hog", hog, 4)
    window("bystander", CpuBudget(load), 1)
    await until(lambda: now[0] >= 1000)
    assert spent["bystander"] >= 490


@pytest.mark.parametrize(("loop_stood_s", "pauses"), [(0, False), (5, True)])
async def test_a_late_game_pauses_only_if_the_whole_loop_stood_still(
    load, start, monkeypatch, loop_stood_s, pauses
):
    monkeypatch.setattr(clock, "STALL_MS", 1000)
    monkeypatch.setattr(load, "stall_s", lambda: loop_stood_s)
    scheduler = SchedulerGroup(CpuBudget(load), SolverPool(1)).new_scheduler(pytest.fail)
    running = Clock(start("siege"), scheduler=scheduler)
    running.resume()
    running._origin_s -= 5
    running.catch_up()
    assert (running.paused, running.world.now >= 5000) == (pauses, not pauses)
    running.close()


@pytest.mark.parametrize(("worked_s", "stood_still"), [(0, True), (5, False)])
async def test_a_loop_that_was_at_work_did_not_stand_still(
    load, monkeypatch, worked_s, stood_still
):
    later = load._loop.time() + 5
    monkeypatch.setattr(load_module, "thread_time", lambda: load._cpu_at_start_s + worked_s)
    with monkeypatch.context() as patch:
        patch.setattr(load._loop, "time", lambda: later)
        assert (load.stall_s() > 1) == stood_still


async def test_a_rush_of_visits_takes_turns_with_the_frames_of_those_in_play(
    load, queue, monkeypatch
):
    now, budget, order = [0], CpuBudget(load), []
    monkeypatch.setattr(frames, "perf_counter", lambda: now[0])

    def draw():
        now[0] += frames.ARRIVAL_S / 4
        order.append("f")
        if order.count("v") < 10:
            queue.add(budget, draw)

    async def visit():
        await queue.wait_as_newcomer()
        order.append("v")

    queue.add(budget, draw)
    await asyncio.gather(*(visit() for _ in range(10)))
    assert "vvv" not in "".join(order)
    assert order.count("f") >= 30


@pytest.mark.parametrize(
    ("play", "wait_s", "is_full"), [(0.9, 0.002, False), (0.2, 0.05, False), (0.9, 0.015, True)]
)
async def test_a_server_is_full_once_play_makes_frames_wait(
    load, queue, monkeypatch, play, wait_s, is_full
):
    now, budget = [0], CpuBudget(load)
    monkeypatch.setattr(frames, "perf_counter", lambda: now[0])
    monkeypatch.setattr(load_module, "perf_counter", lambda: now[0])
    for _ in range(20):
        load.close()
        load._begin_sample()
        drawn = asyncio.Event()
        queue.add(budget, drawn.set)
        now[0] += wait_s
        await drawn.wait()
        now[0] += load_module.SAMPLE_S - wait_s
        load.note_play(budget, play * load_module.SAMPLE_S)
        load.close()
        load._end_sample()
    assert load.is_full() == is_full


def fill(door, is_full=True):
    load = door.ssh.load
    load.close()
    load.stall_s = lambda: 0
    load.reading = Reading(play=0.95, frame_wait_s=0.05) if is_full else Reading()


@pytest.mark.exhaustive
async def test_a_full_server_refuses_new_action_games_alone(door):
    ann = await door.join("ann", SLOW_MISSILES, "help")
    first = door.server.online[0].session
    fill(door)
    for game in ("siege", "missiles"):
        assert BUSY in await door.refusal("bob", game)
    for game in ("mines", "blackjack", "duel"):
        await door.join("bob", game, "help")
    await ann.press("r", "new game?")
    await ann.press("y", lambda: door.server.online[0].session not in (first, None))


@pytest.mark.exhaustive
async def test_a_full_server_keeps_a_saved_action_game_and_its_replay_for_later(door):
    ann = await door.join("ann", SLOW_MISSILES, "help")
    world, header = door.server.online[0].session.world, door.server.online[0].session.header
    await ann.press(" ", lambda: world.now > 600)
    await ann.quit()
    fill(door)
    assert BUSY in await door.refusal("ann", "resume")
    ann = await door.join("ann", see="Friends")
    app = door.ssh.presences[door.server.online[0]]._app
    history.watch(app, lambda: app.arcade.library.path_for(header))
    await ann.see(BUSY)
    fill(door, False)
    await door.join("ann", "resume", "PAUSED")


async def test_the_menu_of_a_full_server_says_so_and_plays_no_preview(door):
    await door.join("ann", SLOW_MISSILES, "help")
    fill(door)
    bob = await door.join("bob", see="Friends", size=(120, 36))
    preview = door.ssh.presences[door.server.online[1]]._app.scene._preview
    await until(lambda: preview.playing and preview.resting)
    await bob.press("\r", BUSY)
    await bob.choose("Friends", "Watch")
    assert BUSY not in bob.text
    await bob.choose("Watch ", BUSY)
    assert door.server.online[0].audience == []


@pytest.mark.exhaustive
async def test_a_full_server_opens_no_action_room_but_lets_a_player_back_to_theirs(tmp_path):
    games = {"snake": replace(SNAKE, seats=Seats(2, lambda names: {}, lambda *_: True))}
    async with serving(tmp_path, games=games) as door:
        ann = await door.join("ann", "snake --room a --snake-speed 60s", "Waiting")
        bob = await door.join("bob", "snake --room a", "You play as bob")
        fill(door)
        for word in "ab":
            assert BUSY in await door.refusal("eve", f"snake --room {word}")
        assert [room.plan.word for room in door.server.rooms.all] == ["a"]
        await door.join("eve", "duel --room c", "Waiting")
        bob.drop()
        await ann.see("bob has left")
        await door.join("bob", "resume", "You play as bob")


async def test_the_log_says_when_the_server_is_full(tmp_path, caplog, monkeypatch):
    caplog.set_level(logging.INFO, "arcade_ecs")
    monkeypatch.setattr(log, "LOAD_S", 0.05)
    async with serving(tmp_path) as door:
        await door.join("ann", "mines", "help")
        fill(door)
        await until(lambda: "wait 50 ms, 0 solver jobs. Action games are refused" in caplog.text)


@pytest.mark.exhaustive
async def test_a_stuck_link_is_sent_few_frames_and_then_the_latest(door):
    ann = await door.join("ann", "siege --wave 18 --autopilot", "help", size=(120, 36))
    link, world = door.ssh.connections[0].link, door.server.online[0].session.world
    await until(lambda: link.flow.bytes_read)
    ann.connection._transport.pause_reading()
    await until(lambda: link.flow.is_behind)
    sent, then = link.flow.bytes_sent, world.now
    await ann.press("m", lambda: world.now > then + 300)
    assert link.flow.bytes_sent - sent < 10  # A bell may ring.
    assert not link.is_blocked
    ann.connection._transport.resume_reading()
    await ann.see("Sound off")


def over_a_link(bytes_a_second, delay_s, frame_bytes, answers=True):
    """Of 300 frames in ten seconds, how long each that is sent takes to arrive."""
    time, free_at, waits = VirtualTime(), 0, []

    def ask():
        if answers:
            time.add(max(free_at, time.now) + delay_s, flow.probe_answered)

    def write(data):
        nonlocal free_at
        free_at = max(free_at, time.now) + len(data) / bytes_a_second
        waits.append(free_at - time.now)

    flow = FlowControl(ask, lambda: time.now)
    for _ in range(300):
        if not flow.is_behind:
            flow.send(write, bytes(frame_bytes))
        time.advance(1 / 30)
    return waits


@pytest.mark.parametrize("delay_s", [0, 0.1])
@pytest.mark.parametrize("frame_bytes", [700, 1500, 3000])
def test_a_slow_link_is_kept_busy_with_a_short_queue(delay_s, frame_bytes):
    waits = over_a_link(16_000, delay_s, frame_bytes)
    assert max(waits[len(waits) // 2 :]) < 0.35
    assert len(waits) * frame_bytes > 0.6 * 160_000


@pytest.mark.parametrize("delay_s", [0, 0.1, 0.3])
@pytest.mark.parametrize("frame_bytes", [100, 3000, 20_000])
def test_a_fast_link_gets_its_frames_however_far_it_goes(delay_s, frame_bytes):
    assert len(over_a_link(1e7, delay_s, frame_bytes)) >= 270


def test_a_client_that_never_answers_gets_every_frame():
    assert len(over_a_link(1e7, 0, 3000, answers=False)) == 300


@pytest.mark.exhaustive
async def test_young_garbage_goes_while_pythons_own_collector_is_off():
    class Ring:
        pass

    collecting = asyncio.create_task(collect_garbage(lambda: 0))
    await until(lambda: not gc.isenabled())
    ring = Ring()
    ring.next, alive = ring, weakref.ref(ring)
    del ring
    await until(lambda: alive() is None)
    collecting.cancel()
    await until(gc.isenabled)
