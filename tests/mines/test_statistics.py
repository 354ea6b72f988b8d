import sqlite3
from contextlib import closing

import pytest

from arcade_ecs import Outcome, Played, Statistics
from arcade_ecs.storage import results
from arcade_ecs.storage.score_pages import UNSETTLED
from arcade_mines.components import Board, Mine, faces, indexes_with
from arcade_mines.events import Flag, Open, Point
from arcade_mines.results import MineStatistics
from arcade_mines.rules.figures import three_bv
from inside import play
from sessions import store_rows


async def win(pilot, time_ms, flag=False):
    await pilot.press("r", "space")
    await pilot.wait(time_ms)
    world, session = pilot.world, pilot.app.scene.session
    board, mines = world.one(Board), indexes_with(world, Mine)
    moves = [(mines[0], Flag())] if flag else []
    for index, action in [*moves, *((i, Open()) for i in range(256) if i not in mines)]:
        if faces(world)[index] == "H":
            session.act(Point(*board.point(index)))
            session.act(action)
    await pilot.wait(100)


@pytest.mark.exhaustive
async def test_the_end_screen_and_the_scores_say_where_a_game_stands():
    async with play("mines", level="intermediate") as pilot:
        await win(pilot, 4000)
        await pilot.press("i")
        assert "Your first win here" in pilot.text
        await win(pilot, 2000, flag=True)
        assert "Your best, 2.00 s under your recent mean" in pilot.text
        await win(pilot, 3600)
        assert "Your 2nd best, a no-flag record, 0.60 s over your recent mean" in pilot.text
        await pilot.press("esc")
        await pilot.click(*pilot.find("Scores"))
        await pilot.press("enter")
        for words in ("mean of last 3 wins 3.20 s", "no-flag record 3.60 s", "left/right/chord"):
            assert words in pilot.text
        assert pilot.text.count("3BV/s") == 3


def rows(numbers, details):
    fixed = ("mines", "expert", Outcome.WON)
    return [results.Row("r", n, *fixed, -1000 * n - 1000, "", True, "", details) for n in numbers]


@pytest.mark.parametrize("details", [{}, {"efficiency": "much"}, {"efficiency": []}])
def test_results_with_no_details_or_odd_ones_do_no_harm(arcade, details):
    store_rows(arcade.folders.database, rows([0], {}) + rows([1], details))
    (page,) = arcade.scores.pages({"mines": MineStatistics})
    assert page.figures
    assert len(page.top) == 2


def test_each_result_is_added_once_until_the_sum_is_damaged_or_its_code_changes(arcade):
    added = []

    class Counting(Statistics):
        def add(self, played):
            added.append(played)
            self.summary["count"] = self.summary.get("count", 0) + 1

        def figures(self):
            return dict(self.summary)

    def read():
        added.clear()
        (page,) = arcade.scores.pages({"mines": Counting})
        return page.figures["count"], len(added)

    store_rows(arcade.folders.database, rows(range(300), {}))
    assert (read(), read()) == ((300, 300), (300, UNSETTLED))
    store_rows(arcade.folders.database, rows([300], {}))
    assert read() == (301, UNSETTLED + 1)
    with closing(sqlite3.connect(arcade.folders.database)) as other, other:
        other.execute("UPDATE summaries SET summary = '{'")
    assert read() == (301, 301)
    Counting.revision = 2
    assert read() == (301, 301)


def test_an_opening_is_solved_though_a_wrong_flag_covers_its_edge(start):
    world = start("mines", board="S..*.\n...**\n...**")
    for action in (Point(2, 0), Flag(), Point(0, 0), Open()):
        world.act(action)
    assert three_bv(world) == (1, 2)


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("keys", [("r", "y"), ("3", "y"), ("b", "y")])
async def test_a_board_that_is_opened_and_given_up_breaks_the_streak_and_the_rate(keys):
    async with play("mines", level="intermediate") as pilot:
        await win(pilot, 1000)
        await pilot.press("r", "f", "r", "space", *keys)
        arcade = pilot.app.arcade
        (page,) = arcade.scores.pages({"mines": MineStatistics})
        assert (page.standing.played, page.standing.won, page.standing.streak) == (2, 1, 0)
        assert page.figures["wins in last 2"] == "1"
        with closing(arcade.playback(next(arcade.library.entries()).path)) as playback:
            assert playback.finish().result.label == "given up"


def test_the_rate_covers_the_last_hundred_ranked_boards():
    statistics = MineStatistics({})
    for outcome, ranked, times in [("won", 1, 80), ("lost", 1, 70), ("lost", 0, 9), ("won", 1, 7)]:
        for _ in range(times):
            statistics.add(Played(Outcome(outcome), -1000, ranked, "", {}))
    assert statistics.figures()["wins in last 100"] == "30"


async def test_a_loss_gives_the_time_that_the_game_was_heading_for():
    async with play("mines", board="S*.*.*.\n") as pilot:
        await pilot.press("space")
        await pilot.wait(3000)
        await pilot.press("right", "right", "space", "right", "space")
        await pilot.press("i")
        assert all(words in pilot.text for words in ("3BV 2/4", "heading for 6.0 s"))
