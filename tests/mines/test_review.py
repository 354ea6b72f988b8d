from pathlib import Path

import pytest

from arcade_mines.components import Board, Cursor
from arcade_mines.files import parse_position
from arcade_mines.rules.judging import Kind, by_the_odds
from inside import play
from sessions import rows

BOARD = "S....\n..*.*\n.....\n*...."


async def play_badly(pilot):
    """A start, a wrong flag after a long pause, its removal, and a step on a mine."""
    await pilot.press("space", "right", "right", "right", "right")
    await pilot.wait(6000)
    await pilot.press("f", "f", "down", "space")
    assert "GAME OVER" in pilot.text


async def test_a_review_marks_moves_jumps_between_them_and_plays_on():
    async with play("mines", board=BOARD) as pilot:
        await play_badly(pilot)
        await pilot.press("v")
        await pilot.wait(100)
        for words in ("move 4/4", "A needless guess", "1 wrong flag", "1 long pause", "safe"):
            assert words in pilot.text
        await pilot.press("up")
        assert "A wrong flag: this cell has no mine. It took 6.0 s." in pilot.text
        assert pilot.world.one(Cursor) == Cursor(4, 0)
        await pilot.press("up")
        assert "No earlier move is marked" in pilot.text
        await pilot.press("left")
        assert "The first cell" in pilot.text
        await pilot.press("down", "enter", "space")
        assert "unranked" in pilot.text
        assert pilot.world.one(Board).opened == 7


@pytest.mark.parametrize(
    ("text", "cell", "kind"),
    [
        ("5x1x1\nH1HHH", (4, 0), Kind.SAFE),
        ("5x1x1\nH1HHH", (0, 0), Kind.NEEDLESS_GUESS),
        ("4x1x1\n1HHH", (1, 0), Kind.CERTAIN_MINE),
        ("7x1x2\nH1HHHHH", (0, 0), Kind.WORSE_GUESS),
        ("7x1x2\nH1HHHHH", (5, 0), Kind.BEST_GUESS),
    ],
)
def test_a_guess_is_judged_by_what_could_be_known(text, cell, kind):
    assert by_the_odds(parse_position(text), (cell,)).kind is kind


async def test_passing_over_the_given_start_is_no_forced_guess():
    async with play("mines", board="S*.\n...") as pilot:
        await pilot.press("right", "space")
        await pilot.wait(100)
        assert "The board gave a safe cell to start from" in pilot.text
        await pilot.press("v")
        await pilot.wait(100)
        assert "A needless guess: the board gave" in pilot.text


@pytest.mark.exhaustive
async def test_a_released_recording_can_be_reviewed_from_its_replay_at_any_size():
    path = Path(__file__).parents[1] / "recordings" / "mines.rec"
    async with play() as pilot:
        app = pilot.app
        app.show(app.routes.replay(app.arcade.playback(path)))
        await pilot.press("v")
        await pilot.wait(1000)
        assert "move 1/" in pilot.text
        assert "judging" not in pilot.text
        for size in ((1, 1), (24, 12), (24, 14), (200, 56), (80, 24)):
            await pilot.resize(*size)
            await pilot.press("right", "?", "esc")
        assert pilot.idle
        await pilot.press("v")
        assert "PAUSED" in pilot.text


async def test_the_loss_stays_on_record_however_often_it_is_taken_back(tmp_path):

    async with play(
        "mines", folder=tmp_path, first_click="any", width=3, height=1, mines=2
    ) as pilot:
        while not (pilot.world.over and pilot.world.result.outcome == "lost"):
            await pilot.press("r", "space")
        for _ in range(2):
            await pilot.press("u")
            assert not pilot.world.over
            await pilot.press("space")
        found = rows(pilot.app.arcade)
    assert [(row.outcome, row.ranked) for row in found[-3:]] == [
        ("lost", True),
        *[("lost", False)] * 2,
    ]


async def test_the_smallest_window_says_that_it_shows_a_review():
    async with play("mines", board="S*.\n...", size=(24, 12)) as pilot:
        await pilot.press("space", "right", "space", "v")
        await pilot.wait(100)
        assert pilot.text.startswith("Review  ←→ step")


ONE_TWO_ONE = "S....\n.....\n.*.*.\n*...*"


async def step_on_a_certain_mine(pilot):
    await pilot.press("space", "down", "down", "right", "space")
    await pilot.wait(1500)
    assert "GAME OVER" in pilot.text


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("reviews", [False, True])
async def test_a_tip_on_a_past_mistake_comes_in_steps_and_then_gives_way(reviews):
    async with play("mines", board=ONE_TWO_ONE) as pilot:
        await step_on_a_certain_mine(pilot)
        await pilot.press(*"v" * reviews)
        await pilot.wait(100)
        before = pilot.text
        assert "a certain mine" in before
        for words in ("Look at the marked 1, 2 and 1", "1-2-1 pattern", "A mine:", "each end"):
            await pilot.press("t")
            assert words in pilot.text
            assert pilot.text.count("✶") == 0
        await pilot.press("t")
        assert pilot.text == before


async def test_a_tip_in_a_review_is_for_the_move_that_shows():
    async with play("mines", board=BOARD) as pilot:
        await play_badly(pilot)
        await pilot.press("v")
        await pilot.wait(100)
        await pilot.press("t", "home")
        await pilot.wait(10)
        assert "The first cell" in pilot.text
        await pilot.press("t")
        assert "nothing to explain" in pilot.text


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("reviews", [False, True])
async def test_a_mistake_leads_to_the_lesson_for_it_and_esc_comes_back(reviews):
    async with play("mines", board=ONE_TWO_ONE) as pilot:
        await step_on_a_certain_mine(pilot)
        await pilot.press("v" if reviews else "i")
        await pilot.wait(100)
        world = pilot.world
        await pilot.click(*pilot.find("lesson on 1-2-1" if reviews else "e lesson"))
        assert "Lesson 6 of 11: The 1-2-1 pattern" in pilot.text
        assert "esc back" in pilot.text
        await pilot.press("space", "r", "esc")
        assert pilot.world is world
        assert ("lesson on 1-2-1" if reviews else "GAME OVER") in pilot.text
        await pilot.press(*["esc"] * reviews, "esc")
        assert "▸ Minesweeper" in pilot.text


async def test_a_move_with_no_mark_leads_to_its_lesson_at_the_first_press():
    async with play("mines", board=ONE_TWO_ONE) as pilot:
        await pilot.press("space", "down", "down", "right", "right", "space", "left", "space")
        await pilot.wait(1500)
        await pilot.press("v", "left")
        await pilot.wait(100)
        assert "Certainly safe" in pilot.text
        await pilot.press("e")
        assert "Lesson 6 of 11" in pilot.text


async def test_a_real_board_takes_the_place_of_a_lesson_and_of_the_game_that_led_to_it():
    async with play("mines", board=ONE_TWO_ONE) as pilot:
        await step_on_a_certain_mine(pilot)
        await pilot.wait(1500)
        await pilot.press("e", "x")
        assert "Start! Open every cell but the 10 mines." in pilot.text
        await pilot.press("esc")
        assert "Learn Mines" in pilot.text


@pytest.mark.exhaustive
async def test_esc_leads_from_a_review_back_to_the_end_screen():
    async with play("mines", board=BOARD) as pilot:
        await play_badly(pilot)
        world = pilot.world
        await pilot.press("v")
        assert "esc back" in pilot.text
        await pilot.press("esc")
        assert (pilot.world, "GAME OVER" in pilot.text) == (world, True)
