"""Minesweeper's generator and odds, and blackjack's table, coach and chart."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations_with_replacement, product
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import gymnasium
import ms_toollib

import arcade_ecs.gym  # noqa: F401 (it registers the environments)
from arcade_cards.blackjack.commands import Query
from arcade_cards.blackjack.events import DecisionOwed
from arcade_cards.blackjack.rules.coaching import spot_at
from arcade_cards.blackjack.solver.coach import Spot, advise
from arcade_cards.blackjack.solver.dealer_odds import VALUES
from arcade_ecs import load_game
from arcade_ecs.authoring.simulation import simulate
from arcade_mines.components import faces
from arcade_mines.events import CellsOpened
from arcade_mines.solver.odds import solve
from arcade_mines.solver.position import Position
from screens import ARCADE
from table import ROUNDS, Row, in_turns, medians

BOARDS, ROUNDS_OF_CARDS = 100, 10_000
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


def by_sample(table: gymnasium.Env) -> Callable[[dict], int]:
    """Gymnasium's own draw, as the manual shows it."""
    table.action_space.seed(1)
    return lambda info: table.action_space.sample(info.get("action_mask"))


def by_choice(table: gymnasium.Env) -> Callable[[dict], int]:
    """A cheaper draw, which leaves more of the time to the environment."""
    choice = Random(1).choice

    def draw(info: dict) -> int:
        if "action_mask" in info:
            return choice(info["action_mask"].nonzero()[0])
        return choice((0, 1))

    return draw


def random_play(name: str, policy: Callable) -> tuple[float, float]:
    """Steps and rounds in a second of CPU time, with random legal actions and the resets."""
    with gymnasium.make(name) as table:
        draw = policy(table)
        _, info = table.reset(seed=1)
        steps = 0
        began = time.process_time()
        for _ in range(ROUNDS_OF_CARDS):
            over = False
            while not over:
                _, _, over, _, info = table.step(draw(info))
                steps += 1
            _, info = table.reset()
        took = time.process_time() - began
    return steps / took, ROUNDS_OF_CARDS / took


def simulated_rounds_a_second() -> float:
    options = load_game("blackjack").simulation.options
    began = time.process_time()
    simulate("blackjack", options, 1, ROUNDS_OF_CARDS)
    return ROUNDS_OF_CARDS / (time.process_time() - began)


def table_rows() -> Iterator[Row]:
    peer = "Blackjack-v1"
    ours = "arcade_ecs/Blackjack-v0"
    simulated_rounds_a_second()  # The first run works out the chart.
    runs = in_turns(
        {
            "simulate": simulated_rounds_a_second,
            "theirs": partial(random_play, peer, by_choice),
            "ours": partial(random_play, ours, by_choice),
            "theirs sampled": partial(random_play, peer, by_sample),
            "ours sampled": partial(random_play, ours, by_sample),
        },
        rounds=9,
    )
    simulated = median(runs.pop("simulate"))
    steps = {name: median(rate for rate, _ in rates) for name, rates in runs.items()}
    rounds = {name: median(rate for _, rate in rates) for name, rates in runs.items()}
    yield Row(
        "`blackjack simulate`", "rounds a second", simulated, peer, rounds["theirs"], ">= 1.1"
    )
    work = "`Blackjack-v0`"
    yield Row(work, "steps a second", steps["ours"], peer, steps["theirs"], ">= 1.1")
    yield Row(work, "rounds a second", rounds["ours"], peer, rounds["theirs"])
    work = "`Blackjack-v0` with `action_space.sample`"
    yield Row(work, "steps a second", steps["ours sampled"], peer, steps["theirs sampled"])


def blackjack_rows() -> Iterator[Row]:
    yield from table_rows()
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
