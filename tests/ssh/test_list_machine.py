"""Whatever players and the operator do, in whatever order, each list shows what the model says.

To run it for longer, with other luck and a count of the steps:

    LIST_MACHINE_RUNS=100 LIST_MACHINE_SEED=2 pytest -s -m exhaustive -k list_machine
"""

import asyncio
import os
from collections import Counter
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from functools import partial, wraps
from itertools import count, permutations

import pytest
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import listed_games as served
from arcade_ecs.server.screens import shared_scores
from arcade_ecs.sharing import days
from friends import serving
from list_model import Model, Result

KEYS = ("ann", "bob", "cy")
GAMES = tuple(served.GAMES)
POINTS = st.integers(1, 3)
WAYS = st.sampled_from(["plain", "plain", "helped", "paused"])
ROUNDS = st.lists(st.sampled_from(["3", "1", "t3", "t1"]), max_size=3)
STEPS = set()
"""The name of each kind of step."""


def step(method):
    """Runs a coroutine on the machine's own loop, and counts it."""
    STEPS.add(method.__name__)

    @wraps(method)
    def run(self, **arguments):
        self.counts[method.__name__] += 1
        self.runner.run(method(self, **arguments))

    return run


class Lists(RuleBasedStateMachine):
    """Each list stays open in a reader's window, so it must also follow every change."""

    def __init__(self, new_folder, monkeypatch, counts):
        super().__init__()
        self.folder = new_folder()
        self.counts = counts
        self.model = Model(KEYS)
        self.now = datetime(2027, 3, 30, 12, tzinfo=UTC)
        monkeypatch.setattr(days, "now", lambda: self.now)
        monkeypatch.setattr(shared_scores, "LOOK_AGAIN_S", 0.02)
        self.keys = {}
        self.numbers = count(2)
        self.runner = asyncio.Runner()
        self.server = AsyncExitStack()
        self.runner.run(self.start_server())

    async def start_server(self):
        self.door = await self.server.enter_async_context(serving(self.folder, games=served.GAMES))
        self.door.keys = self.keys
        self.windows = {}

    def teardown(self):
        with self.runner:
            self.runner.run(self.server.aclose())

    @property
    def today(self):
        return self.now.date()

    def free_keys(self):
        return [key for key in KEYS if self.model.player_of(key) not in self.model.banned]

    def pairs_of_keys(self):
        """Of two different players."""
        player_of = self.model.player_of
        return [
            (a, b) for a, b in permutations(self.free_keys(), 2) if player_of(a) != player_of(b)
        ]

    def known_players(self):
        return [player for player in self.model.players if player in self.model.known]

    def linked_players(self):
        return [player for player in self.model.players if self.model.linked[player]]

    # Players

    @initialize(order=st.permutations(KEYS), points=POINTS)
    @step
    async def begin_with_ties(self, order, points):
        for key in order[:2]:
            await served.roll(self.door, key, points, words="daily dice")
            self.model.add(Result("dice", (key,), points, day=self.today))
            self.model.tried.add((key, self.today))
        await served.play_together(self.door, "tug", *order[:2], str(points))
        self.model.add(Result("tug", tuple(order[:2]), points))

    @precondition(free_keys)
    @rule(data=st.data(), points=POINTS, way=WAYS)
    @step
    async def play(self, data, points, way):
        key = data.draw(st.sampled_from(self.free_keys()))
        await served.roll(self.door, key, points, way)
        mark = "" if way == "plain" else way
        self.model.add(Result("dice", (self.model.player_of(key),), points, mark))

    @precondition(free_keys)
    @rule(data=st.data(), points=POINTS, way=WAYS)
    @step
    async def play_daily(self, data, points, way):
        key = data.draw(st.sampled_from(self.free_keys()))
        await served.roll(self.door, key, points, way, "daily dice")
        player = self.model.player_of(key)
        mark = "" if way == "plain" else way
        if (player, self.today) in self.model.seen and way != "helped":
            mark = "unranked"
        if (player, self.today) not in self.model.tried:
            self.model.tried.add((player, self.today))
            self.model.add(Result("dice", (player,), points, mark, self.today))

    @precondition(free_keys)
    @rule(data=st.data(), rounds=ROUNDS, left_open=st.sampled_from([(), (), ("",), ("t",)]))
    @step
    async def play_rounds_and_leave(self, data, rounds, left_open):
        key = data.draw(st.sampled_from(self.free_keys()))
        await served.toss(self.door, key, *rounds, *left_open)
        player = self.model.player_of(key)
        for keys in (*rounds, *left_open):
            self.model.known.add(player)
            has_tip = self.model.open_rounds.pop(player, False) or "t" in keys
            if keys in left_open:
                self.model.open_rounds[player] = has_tip
            else:
                mark = "helped" if has_tip else ""
                self.model.add(Result("coins", (player,), int(keys[-1]) - 2, mark))

    @precondition(pairs_of_keys)
    @rule(
        data=st.data(),
        game=st.sampled_from(["tug", "race"]),
        points=POINTS,
        tips=st.sampled_from([("", ""), ("", ""), ("t", ""), ("", "t")]),
    )
    @step
    async def play_together(self, data, game, points, tips):
        keys = data.draw(st.sampled_from(self.pairs_of_keys()))
        await served.play_together(self.door, game, *keys, f"{tips[0]}{points}", tips[1])
        players = tuple(map(self.model.player_of, keys))
        self.model.known.update(players)
        if game == "tug":
            self.model.add(Result(game, players, points, "".join(tips)))
        else:
            self.model.add(Result(game, players[:1], 1, tips[0]))

    @precondition(free_keys)
    @rule(data=st.data())
    @step
    async def rename(self, data):
        key = data.draw(st.sampled_from(self.free_keys()))
        name = f"player{next(self.numbers)}"
        await served.rename(self.door, key, name)
        self.model.names[self.model.player_of(key)] = name
        self.model.known.add(self.model.player_of(key))

    @precondition(pairs_of_keys)
    @rule(data=st.data())
    @step
    async def link(self, data):
        await self.link_two_keys(data)

    async def link_two_keys(self, data):
        usual_key, other_key = data.draw(st.sampled_from(self.pairs_of_keys()))
        joins = self.model.player_of(usual_key)
        leaves = self.model.player_of(other_key)
        await served.link(self.door, usual_key, other_key, is_asked=leaves in self.model.known)
        self.model.known.add(joins)
        self.model.linked[joins] += [leaves, *self.model.linked[leaves]]
        self.model.pass_on_what_was_seen(leaves, joins, self.today)

    # The operator, and time

    @precondition(lambda self: self.linked_players() or self.pairs_of_keys())
    @rule(data=st.data())
    @step
    async def unlink(self, data):
        if not self.linked_players():
            await self.link_two_keys(data)
        player = data.draw(st.sampled_from(self.linked_players()))
        await served.admin(self.folder, "unlink", self.model.names[player])
        for key in self.model.linked[player]:
            self.model.pass_on_what_was_seen(player, key, self.today)
        self.model.linked[player] = []

    @rule(data=st.data(), game=st.sampled_from(["", *GAMES]))
    @step
    async def strike(self, data, game):
        player = data.draw(st.sampled_from(self.known_players()))
        await served.admin(self.folder, "strike", self.model.names[player], game)
        self.model.strike(player, game)

    @rule(data=st.data())
    @step
    async def ban_or_unban(self, data):
        player = data.draw(st.sampled_from(self.known_players()))
        command = "unban" if player in self.model.banned else "ban"
        await served.admin(self.folder, command, self.model.names[player])
        self.model.banned ^= {player}

    @rule()
    @step
    async def restart(self):
        await self.server.aclose()
        await self.start_server()

    @precondition(lambda self: any(day == self.today for _, day in self.model.tried))
    @rule()
    @step
    async def pass_midnight(self):
        self.now += timedelta(1)

    # What must hold

    @invariant()
    def every_list_shows_what_the_model_says(self):
        self.runner.run(self.check_lists())

    async def check_lists(self):
        lists = {game: getattr(self.model, game)() for game in GAMES}
        leaders = await self.window("leaders", served.top_tens)
        wanted = {game for game, rows in lists.items() if rows}
        await leaders.see(
            lambda: {game for game in GAMES if f" {game}  " in leaders.text} == wanted
        )
        for game, rows in lists.items():
            await self.check(game, partial(served.top_ten, game=game), rows)
        for day in (self.today - timedelta(1), self.today):
            await self.check(day, partial(served.day_list, day=day), self.model.day(day))
            await self.check(day.month, partial(served.month_list, day=day), self.model.month(day))

    async def check(self, subject, open_list, rows):
        """A list with no row cannot be opened, but one that is open may become empty."""
        if rows or subject in self.windows:
            await served.see_rows(self.door, await self.window(subject, open_list), rows)
            self.counts["lists compared"] += 1

    async def window(self, subject, open_page):
        if subject not in self.windows:
            reader = f"reader{len(self.windows) + 2}"
            self.windows[subject] = await open_page(self.door, name=reader)
        return self.windows[subject]


@pytest.fixture
def run_machine(tmp_path_factory, monkeypatch, caplog):
    """Gives the counts. No failure is shrunk, since each try would wait for a screen in vain."""

    def run(luck, runs, steps):
        counts = Counter()
        new_folder = partial(tmp_path_factory.mktemp, "server")
        run_state_machine_as_test(
            seed(luck)(lambda: Lists(new_folder, monkeypatch, counts)),
            settings=settings(
                phases=[Phase.generate], max_examples=runs, stateful_step_count=steps
            ),
        )
        print(dict(counts))
        assert [record.exc_info for record in caplog.records if record.exc_info] == []
        return counts

    return run


def test_the_lists_match_the_model(run_machine):
    assert run_machine(luck=11, runs=2, steps=6)["lists compared"]


@pytest.mark.exhaustive
def test_the_lists_match_the_model_through_every_kind_of_step(run_machine):
    luck = int(os.environ.get("LIST_MACHINE_SEED", "1"))
    runs = int(os.environ.get("LIST_MACHINE_RUNS", "8"))
    assert run_machine(luck, runs, steps=30).keys() >= STEPS
