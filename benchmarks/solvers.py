"""Minesweeper's generator and odds, and blackjack's table, coach and chart."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations_with_replacement, product
from statistics import median
from tempfile import TemporaryDirectory

import gymnasium
import ms_toollib

import arcade_ecs.gym  # noqa: F401 (it registers the environments)
from arcade_cards.blackjack.commands import Query
from arcade_cards.blackjack.events import Choose, DecisionOwed
from arcade_cards.blackjack.rules.coaching import spot_at
from arcade_cards.blackjack.seen import Bet
from arcade_cards.blackjack.solver.coach import Spot, advise
from arcade_cards.blackjack.solver.dealer_odds import VALUES
from arcade_ecs import load_game
from arcade_ecs.authoring.simulation import simulate
from arcade_mines.components import faces
from arcade_mines.events import CellsOpened
from arcade_mines.solver.odds import solve
from arcade_mines.solver.position import Position
from screens import ARCADE
from table import ROUNDS, Row, medians

BOARDS, ROUNDS_OF_CARDS = 100, 20_000
SLOWEST_TABLE = {"decks": 8, "h17": True, "resplit_aces": True}


def took_ms(work: Callable[..., object], *args: object, **kwargs: object) -> float:
    began = time.perf_counter()
    work(*args, **kwargs)
    return (time.perf_counter() - began) * 1000


def board_rows() -> Iterator[Row]:
    """Whole commands, so ours pays for starting Python."""
    tatham = shutil.which("sgt-mines", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    for mines, target in ((99, "<= 2"), (170, "<= 1")):
        flags = f"--no-guess --level=expert --mines={mines} --count={BOARDS} --seed=1"
        commands = {"ours": [ARCADE, "mines", "generate", *flags.split()]}
        if tatham:
            commands["theirs"] = [tatham, "--generate", str(BOARDS), f"30x16n{mines}#1"]
        run = partial(took_ms, subprocess.run, check=True, capture_output=True)
        ours, *theirs = medians({name: partial(run, words) for name, words in commands.items()})
        row = Row(
            f"no-guess 30×16 with {mines}", "ms a board", ours / BOARDS, "sgt-mines is absent"
        )
        yield (
            row._replace(peer="sgt-mines", theirs=theirs[0] / BOARDS, target=target)
            if theirs
            else row
        )


def expert_positions() -> list[str]:
    """Every tenth position of the bot's games."""
    found = []
    for seed in range(30):
        with load_game("mines").start(seed=seed, autopilot=True, level="expert") as world:
            world.listen(CellsOpened, lambda _: found.append(faces(world)))
            world.run()
    return found[::10]


def odds_rows() -> Iterator[Row]:
    ours, theirs = [], []
    for seen in expert_positions():
        numbers = ["012345678-H".index(face) for face in seen]  # ms_toollib's hidden cell is 10.
        rows = [numbers[start : start + 30] for start in range(0, 480, 30)]
        ours.append(took_ms(lambda seen=seen: solve(Position.from_faces(30, 16, 99, seen))))
        theirs.append(took_ms(ms_toollib.cal_probability_onboard, rows, 99.0))
    work = "exact odds on expert"
    yield Row(work, "median ms", median(ours), "ms_toollib", median(theirs), "<= 2")
    yield Row(work, "worst ms", max(ours), "ms_toollib", max(theirs))


def their_steps(table: gymnasium.Env) -> int:
    """With the cheapest policy: hit below 17."""
    table.reset(seed=1)
    steps = 0
    for _ in range(ROUNDS_OF_CARDS):
        (total, _, _), _ = table.reset()
        over = False
        while not over:
            (total, _, _), _, over, _, _ = table.step(int(total < 17))
            steps += 1
    return steps


def our_steps(table: gymnasium.Env) -> int:
    """The same policy. The bet is a step too, and so is declining insurance."""
    bet, decline = map(table.unwrapped.moves.index, (Bet(1), Choose("decline")))
    table.reset(seed=1)
    steps = 0
    for _ in range(ROUNDS_OF_CARDS):
        seen, _, over, _, _ = table.step(bet)
        steps += 1
        while not over:
            action = decline if seen["phase"] == 1 else int(seen["total"] < 17)
            seen, _, over, _, _ = table.step(action)
            steps += 1
        table.reset()
    return steps


def blackjack_rows() -> Iterator[Row]:
    options = load_game("blackjack").simulation.options
    work = {
        "simulate": partial(simulate, "blackjack", options, 1, ROUNDS_OF_CARDS),
        "bare": partial(their_steps, gymnasium.make("Blackjack-v1").unwrapped),
        "ours": partial(our_steps, gymnasium.make("arcade_ecs/Blackjack-v0")),
        "theirs": partial(their_steps, gymnasium.make("Blackjack-v1")),
    }
    times = medians({name: partial(took_ms, job) for name, job in work.items()})
    simulated, bare, ours, theirs = (ROUNDS_OF_CARDS * 1000 / ms for ms in times)
    steps, peers = (work[name]() / ROUNDS_OF_CARDS for name in ("ours", "theirs"))
    yield Row("`blackjack simulate`", "rounds a second", simulated, "Blackjack-v1", bare, ">= 1")
    name = "`Blackjack-v0`"
    yield Row(name, "steps a second", ours * steps, "Blackjack-v1", theirs * peers, ">= 1")
    yield Row(name, "rounds a second", ours, "Blackjack-v1", theirs)
    yield from coach_rows()
    yield from chart_rows()


def thought_ms(spot: Spot) -> float:
    advise.cache_clear()
    began = time.process_time()
    advise(spot)
    return (time.process_time() - began) * 1000


def coach_rows() -> Iterator[Row]:
    """The median is of the bot's decisions, and the worst of every first hand at a slow table."""
    with load_game("blackjack").start(seed=1, autopilot=True) as world:
        waits = []
        world.listen(DecisionOwed, lambda _: waits.append(thought_ms(spot_at(world))))
        world.run(results=300)
    yield Row("the coach's thought", "median CPU ms", median(waits))
    hands = product(combinations_with_replacement(VALUES, 2), VALUES)
    spots = [Query(hand=hand, dealer=up, **SLOWEST_TABLE).spot() for hand, up in hands]
    yield Row("the coach's thought", "worst CPU ms", max(map(thought_ms, spots)), target="< 200")


def chart_cpu_s(cache: str, name: str = "chart") -> float:
    """Of the whole command, so it pays for starting Python."""
    words = [ARCADE, "blackjack", name, "--decks=8", "--h17", "--resplit-aces", "--json"]
    before, env = os.times(), os.environ | {"XDG_CACHE_HOME": cache}
    subprocess.run(words, check=True, capture_output=True, env=env)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def chart_rows() -> Iterator[Row]:
    first, again, indexes = [], [], []
    for _ in range(ROUNDS):
        with TemporaryDirectory() as cache:
            first.append(chart_cpu_s(cache))
            again.append(chart_cpu_s(cache))
            indexes.append(chart_cpu_s(cache, "indexes"))
    yield Row("a first chart", "CPU s", median(first), target="<= 5")
    yield Row("a chart from the cache", "CPU s", median(again))
    yield Row("the first indexes", "CPU s", median(indexes), target="<= 10")
