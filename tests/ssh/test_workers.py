"""Solver work runs in processes that can be killed."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from functools import partial
from pathlib import Path

import pytest

from arcade_cards.blackjack.house import Rules
from arcade_cards.blackjack.solver import chart
from arcade_ecs import BadInput
from arcade_ecs.engine.virtual_time import _VirtualScheduler
from arcade_ecs.server.solvers.pool import SolverPool
from arcade_ecs.testing import play
from friends import served_by_the_command
from support import until

ENDLESS = partial(exec, "while True: pass")
linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


@pytest.fixture
def new_pool():
    made = []

    def make(limit_s=1000, workers=1):
        made.append(SolverPool(limit_s, workers))
        return made[-1]

    yield make
    for one in made:
        one.close()
    assert multiprocessing.active_children() == []


def answer(pool, player, work, **more):
    return asyncio.wrap_future(pool.submit(player, work, **more))


async def test_work_runs_in_another_process_at_a_lower_priority(new_pool):
    pool = new_pool()
    assert await answer(pool, "ann", os.getpid) != os.getpid()
    assert await answer(pool, "ann", partial(os.nice, 0)) > os.nice(0)
    assert await answer(pool, "ann", os.getpid, on_thread=True) == os.getpid()


@pytest.mark.exhaustive
@linux
async def test_ctrl_c_and_a_hang_up_are_left_to_the_server(new_pool):
    blocked = partial(signal.pthread_sigmask, signal.SIG_BLOCK, ())
    pool = new_pool(0.1)
    assert await answer(pool, "ann", blocked) == {signal.SIGINT, signal.SIGHUP}
    with pytest.raises(BadInput):  # Another worker takes the place of this one.
        await answer(pool, "ann", ENDLESS)
    assert await answer(pool, "ann", blocked) == {signal.SIGINT, signal.SIGHUP}
    assert blocked() == set()


async def test_work_or_a_value_that_does_not_pickle_is_left_to_a_thread(new_pool):
    pool = new_pool()
    assert await answer(pool, "ann", lambda: os.getpid()) == os.getpid()
    assert not (await answer(pool, "ann", threading.Event)).is_set()


async def test_an_error_in_a_worker_comes_back_with_its_cause(new_pool):
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await answer(new_pool(), "ann", partial(divmod, 1, 0))


async def test_endless_work_is_stopped_and_the_next_job_runs(new_pool):
    pool = new_pool(0.3)
    with pytest.raises(BadInput, match=r"limit of 0\.3 s"):
        await answer(pool, "ann", ENDLESS)
    assert await answer(pool, "ann", partial(sum, range(9))) == 36


@pytest.mark.exhaustive
async def test_endless_work_holds_up_that_player_alone(new_pool):
    pool = new_pool(workers=2)
    pool.submit("ann", ENDLESS)
    later = pool.submit("ann", int)
    assert await answer(pool, "bob", partial(sum, range(9))) == 36
    assert not later.done()


async def test_players_take_turns(new_pool):
    pool, order = new_pool(workers=1), []
    for player in "aaabb":
        pool.submit(player, int).add_done_callback(lambda _, player=player: order.append(player))
    await until(lambda: not pool.job_count)
    assert "".join(order) == "ababa"


@pytest.mark.exhaustive
async def test_the_work_of_a_player_who_has_left_is_stopped(new_pool):
    pool = new_pool()
    worker = await answer(pool, "ann", os.getpid)
    pool.submit("ann", ENDLESS)
    later = pool.submit("ann", int)
    pool.cancel_jobs_of("ann")
    assert await answer(pool, "bob", os.getpid) != worker
    assert worker not in [child.pid for child in multiprocessing.active_children()]
    assert not pool.job_count
    assert not later.done()


@pytest.mark.exhaustive
@linux
async def test_jobs_run_again_after_an_idle_worker_is_killed(new_pool):
    pool = new_pool()
    worker = await answer(pool, "ann", os.getpid)
    os.kill(worker, signal.SIGKILL)
    await until(lambda: not pool._processes.active)
    assert await answer(pool, "ann", os.getpid) != worker


def children(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for path in lists for child in path.read_text().split()]


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


@linux
async def test_workers_hold_nothing_of_the_servers_and_end_when_it_is_killed(tmp_path):
    async with served_by_the_command(tmp_path / "server") as door:
        ann = await door.join("ann", "duel --deck 7", "turn")
        await ann.press("t", "%")
        await door.join("bob", "blackjack --decks 7", "help")  # A new chart keeps one at work.
        assert (workers := children(door.process.pid))
        held = [str(fd.resolve()) for pid in workers for fd in Path(f"/proc/{pid}/fd").iterdir()]
        assert [
            name for name in held if "socket:" in name or str(tmp_path / "server") in name
        ] == []
        door.process.kill()
        await until(lambda: all(map(has_ended, workers)))


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize(
    ("game", "options", "keys", "jobs"),
    [
        (
            "mines",
            {"no_guess": True},
            "t space o t",
            "_tip_for_the_start _search _count _tip _advice_on",
        ),
        (
            "mines",
            {"board": "S....\n..*.*\n.....\n*...."},
            "space f down down down space v",
            "verdict _remark _remark_by_the_odds",
        ),
        ("mines", {"autopilot": True}, "", "_plan"),
        ("duel", {"deck": "7", "vs_computer": True}, "t s t", "tip _decide review"),
        ("duel", {"autopilot": True}, "", "_best_move"),
        ("blackjack", {"coach": True, "shoe": "9,7,8,9"}, "enter t s", "advise grade"),
        ("blackjack", {"autopilot": True, "count": True}, "", "_choose _edges"),
    ],
)
async def test_our_games_solver_work_can_go_to_a_worker(monkeypatch, game, options, keys, jobs):
    names = set()

    def copied(value):
        return pickle.loads(pickle.dumps(value))

    def think(scheduler, job, then):
        names.add(job.func.__name__)
        scheduler.fetch(lambda: copied(copied(job)()), then)

    monkeypatch.setattr(_VirtualScheduler, "think", think)
    async with play(game, seed=1, **options) as pilot:
        for key in keys.split():
            await pilot.wait(3000)
            await pilot.press(key)
        await pilot.wait(9000)
    assert names >= set(jobs.split())


@pytest.mark.exhaustive
async def test_the_chart_shows_though_another_process_works_it_out(door, monkeypatch):
    monkeypatch.setattr(chart, "_known", {})
    ann = await door.join("ann", "blackjack", "help", size=(140, 40))
    await ann.press("c", "edge")
    await until(lambda: not door.ssh.solvers.job_count)
    assert chart._known == {}


def test_a_grade_waits_for_one_column_of_the_chart_alone(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(chart, "_known", {})
    monkeypatch.setattr(chart, "_column", lambda rules, up: worked.append(up))
    worked = []
    chart.column_for.__wrapped__(Rules(), 10)
    assert worked == [10]
