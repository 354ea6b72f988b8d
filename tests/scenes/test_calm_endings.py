"""An end screen is short, and its details are one key away."""

import re

import pytest

from arcade_ecs import Game, Outcome, System, View
from arcade_ecs.testing import play
from arcade_mines.components import Board, Mine, indexes_with
from arcade_mines.events import Open, Point

MOST_WORDS = 34
LOST_AT_ONCE = {"board": "*..\n...\n..*"}
CODE = r"code \w{4}-\w{4}"


def words(pilot):
    """Figures and tiles are no words, but keys and the labels of the table are."""
    return [word for word in pilot.text.split() if re.search("[A-Za-z]", word)]


def keys(pilot):
    (line,) = (line for line in pilot.text.splitlines() if "esc menu" in line)
    return [hint.split()[0] for hint in line.strip().split("  ")]


async def run_out(pilot):
    while not pilot.world.over:
        pilot.world.run(results=1, time_ms=600_000)
        await pilot.press("1")


async def open_cells(pilot, *, mined):
    await pilot.press("space")
    await pilot.wait(3000)
    board = pilot.world.one(Board)
    mines = indexes_with(pilot.world, Mine)
    for index in range(len(board.cells)):
        if (index in mines) == mined and not pilot.world.over:
            pilot.world.act(Point(*board.point(index)))
            pilot.world.act(Open())


async def lose_board(pilot):
    await open_cells(pilot, mined=True)


async def clear_board(pilot):
    await open_cells(pilot, mined=False)


async def hit_until_bust(pilot):
    while not pilot.world.over:
        await pilot.press("h", "enter")
        await pilot.wait(1000)


ENDINGS = [
    ("missiles", {}, run_out, "GAME OVER", "accuracy"),
    ("siege", {}, run_out, "GAME OVER", "destroyed with"),
    ("mines", {"level": "beginner", "seed": 5}, lose_board, "GAME OVER", "3BV"),
    ("mines", {"level": "beginner"}, clear_board, "YOU WIN", "3BV"),
    ("duel", {"first_to": 1}, hit_until_bust, "WINS THE MATCH", "istake"),
]


@pytest.mark.parametrize(("name", "options", "finish", "verdict", "statistic"), ENDINGS)
async def test_an_end_screen_has_about_30_words_and_four_keys_until_more_is_asked_for(
    name, options, finish, verdict, statistic
):
    async with play(name, **options) as pilot:
        await finish(pilot)
        await pilot.wait(2000)
        brief = words(pilot)
        assert verdict in pilot.text
        assert len(brief) <= MOST_WORDS, brief
        assert len(keys(pilot)) == 4
        assert statistic not in pilot.text
        assert not re.search(CODE, pilot.text)
        await pilot.press("i")
        assert statistic in pilot.text
        assert all(hint in pilot.text for hint in ("w watch", "c copy", "i less"))
        await pilot.press("i")
        assert words(pilot) == brief


@pytest.mark.parametrize("finish", [lose_board, clear_board])
async def test_enter_opens_no_new_board_until_a_moment_after_the_end(finish):
    async with play("mines", level="beginner", seed=5) as pilot:
        await finish(pilot)
        world = pilot.world
        await pilot.press("enter")
        assert pilot.world is world
        await pilot.wait(1100)
        await pilot.press("enter")
        assert (pilot.world is world, pilot.world.over) == (False, False)


class EndAtOnce(System):
    def start(self):
        self.wake()

    def period(self):
        return 100

    def process(self):
        self.world.finish(Outcome.LOST, 0, "0 points")


class Blank(View):
    def draw(self, canvas):
        pass


BARE = {"title": "Bare", "summary": "Ends.", "systems": [EndAtOnce], "view": Blank}


async def test_a_game_that_declares_nothing_has_a_short_end_screen():
    async with play(Game(**BARE)) as pilot:
        await pilot.wait(2000)
        assert "GAME OVER" in pilot.text
        assert keys(pilot) == ["r", "w", "i", "esc"]
        assert len(words(pilot)) < 20


async def test_no_points_are_no_second_best_and_nothing_to_beat():
    async with play(Game(**BARE)) as pilot:
        await pilot.wait(2000)
        await pilot.press("r")
        await pilot.wait(2000)
        await pilot.press("i")
        assert "i less" in pilot.text
        assert not re.search("best|beat|first", pilot.text)


@pytest.mark.exhaustive
async def test_the_details_stay_open_from_game_to_game_and_from_run_to_run(tmp_path):
    async with play("mines", folder=tmp_path, **LOST_AT_ONCE) as pilot:
        await pilot.press("up", "left", "space", "i", "r", "up", "left", "space")
        assert "3BV" in pilot.text
    async with play("missiles", folder=tmp_path) as pilot:
        await run_out(pilot)
        await pilot.wait(2000)
        assert "accuracy" in pilot.text
        await pilot.press("i")
    async with play("mines", folder=tmp_path, **LOST_AT_ONCE) as pilot:
        await pilot.press("up", "left", "space")
        await pilot.wait(2000)
        assert "3BV" not in pilot.text


@pytest.mark.parametrize("control", ["flag", "review"])
async def test_the_key_for_the_details_gives_way_to_a_players_own(tmp_path, control):
    (tmp_path / "config.toml").write_text(f'[mines.keys]\n{control} = "i"\n')
    async with play("mines", folder=tmp_path, **LOST_AT_ONCE) as pilot:
        await pilot.press("up", "left", "space")
        assert "n details" in pilot.text
        await pilot.press("n")
        assert "3BV" in pilot.text


async def test_the_smallest_window_says_why_and_keeps_the_statistics_one_key_away():
    async with play("mines", size=(24, 12), level="pocket", seed=5) as pilot:
        await lose_board(pilot)
        await pilot.wait(2000)
        assert "3BV" not in pilot.text
        assert "i details" in pilot.text
        await pilot.press("i")
        assert "3BV" in pilot.text


async def test_a_lost_board_offers_its_tip_and_then_its_lesson():
    async with play("mines", level="beginner", seed=5) as pilot:
        await lose_board(pilot)
        await pilot.wait(2000)
        assert keys(pilot) == ["r", "t", "i", "esc"]
        await pilot.press("t")
        assert "e lesson" in pilot.text


@pytest.mark.parametrize(
    ("name", "options"),
    [("blackjack", {"drill": "soft"}), ("mines-learn", {"seed": 1}), ("blackjack-learn", {})],
)
async def test_a_lesson_says_nothing_of_ranking_even_in_its_help(name, options):
    async with play(name, **options) as pilot:
        await pilot.wait(500)
        assert "ranked" not in pilot.text
        await pilot.press("?")
        assert "ranked" not in pilot.text
