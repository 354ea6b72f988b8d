"""Scores in the menu and on the command line."""

import json
import re
import shutil
from pathlib import Path

import pytest

from arcade_ecs.engine.events import Outcome
from arcade_ecs.screens.menu import score_table
from arcade_ecs.storage import results
from arcade_ecs.storage.score_pages import Page
from arcade_ecs.testing import play
from sessions import store_rows, win_mines
from support import command, refusal

RELEASED = Path(__file__).parents[1] / "released/version-2/player"
LONG_LEVEL = "8 decks, dealer hits soft 17, no surrender, pays 6:5, no hole card"


def row(number, game, level, outcome, score=None):
    label, when = "" if score is None else f"{score} points", "2020-03-15T12:00:00Z"
    return results.Row(f"{game}{number}", 0, game, level, outcome, score, label, True, when, {})


@pytest.fixture
def folder(arcade):
    rows = [row(n, "missiles", "easy", Outcome.LOST, 100 * n) for n in range(1, 13)]
    rows += [row(n, "duel", "face", Outcome(o)) for n, o in enumerate(["won", "won", "lost"])]
    rows += [row(0, "zoo", LONG_LEVEL, Outcome.WON, 1)]
    store_rows(arcade.folders.database, rows)
    return arcade.folders.data


async def open_level(pilot, level):
    await pilot.click(*pilot.find("Scores"))
    await pilot.click(*pilot.find(level))


async def test_a_level_has_a_top_ten_with_dates_and_a_trend(folder):
    async with play(folder=folder) as pilot:
        await open_level(pilot, "easy")
        places = re.findall(r"(\d+)\. +([\d,]+) points +2020-03-1[456]", pilot.text)
        assert places == [(str(n), f"{1300 - 100 * n:,}") for n in range(1, 11)]
        assert "played 12" in pilot.text
        assert "Trend of the last 12: taller is better" in pilot.text
        await pilot.press("enter")
        assert "The recording of that game is gone" in pilot.text


async def test_a_level_without_scores_has_a_trend(folder):
    async with play(folder=folder) as pilot:
        await open_level(pilot, "face")
        assert "Trend of the last 3: 2 won, 1 lost" in pilot.text
        assert re.search("W +W +L", pilot.text)


async def test_enter_watches_a_result_and_esc_comes_back(arcade):
    for time_ms in (1000, 2000):
        win_mines(arcade, time_ms, level="expert")
    async with play(folder=arcade.folders.data) as pilot:
        await open_level(pilot, "expert")
        await pilot.press("down", "enter", "end")
        assert pilot.world.result.label == "2.00 s"
        await pilot.press("esc")
        assert re.search(r"▸ +2\. +2\.00 s", pilot.text)


async def test_no_column_or_level_is_clipped_where_there_is_room(folder):
    async with play(folder=folder, size=(140, 40)) as pilot:
        await pilot.click(*pilot.find("Scores"))
        assert LONG_LEVEL in pilot.text
        assert "played" in pilot.text
        await pilot.resize(82, 24)
        await pilot.press("end")
        assert LONG_LEVEL in pilot.text
        assert "1,200 points" in pilot.text


async def test_the_menus_best_results_keep_their_levels_beside_a_long_one(folder):
    async with play(folder=folder) as pilot:
        await pilot.press("end", "up", "up")
        assert re.search(r"Missile Defence +easy +1,200 points", pilot.text)


def page(level, **more):
    best = row(0, "dice", level, Outcome.WON, 6)
    return Page(results.Standing("dice", level, 2, 1, 1, 1, 0, best), [], [], title="dice", **more)


def test_the_menu_leads_with_the_games_own_figure_and_names_one_for_all_levels_once():
    pages = [page(level, lead="coins 9", by_level=False) for level in ("low", "high")]
    assert ["".join(line).split() for line in score_table.poster(pages, 50, 8)] == [
        ["dice", "coins", "9"]
    ]
    assert score_table.record(pages[0]) == ["coins 9", "won 1 of 2"]
    assert score_table.record(page("low", is_about_winning=False)) == ["best 6 points"]


def test_a_caption_that_ends_in_a_number_does_not_run_into_its_value():
    figures = score_table.figures(page("low", figures={"wins in last 5": "3", "sixes": "2"}))
    assert figures[-2:] == [("wins in last 5:", "3"), ("sixes", "2")]


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("lines", range(22, 27))
async def test_no_table_under_the_scores_shows_its_headings_alone(tmp_path, lines):
    shutil.copytree(RELEASED, folder := tmp_path / "released")
    async with play(folder=folder, size=(80, lines)) as pilot:
        await pilot.click(*pilot.find("Scores"))
        await pilot.press("end", "up")  # Blackjack, above the row of other levels.
        assert "All levels: " in pilot.text
        assert ("lowest  highest" in pilot.text) == ("468.00" in pilot.text)


def test_a_result_with_no_score_has_no_bar():
    rows = [row(0, "g", "l", Outcome.WON, -9), row(1, "g", "l", Outcome.LOST)]
    trend = score_table.trend([*rows, row(2, "g", "l", Outcome.WON, -3)])
    assert (trend.heights, trend.letters) == ([0, None, 1], "WLW")


@pytest.mark.exhaustive
def test_the_command_prints_one_game_in_depth(folder):
    text = command("scores", "missiles").stdout
    assert re.search(r"10\. +300 points +2020-03", text)
    assert "best 1,200 points" in text
    assert "(shortest 100 points, tallest 1,200 points)" in text
    assert "WWL" in command("scores", "duel").stdout
    assert "duel" not in text
    found = json.loads(command("scores", "duel", "--json").stdout)
    assert [one["game"] for one in found["results"] + found["standings"]] == ["duel"] * 4
    assert LONG_LEVEL in command("scores", "zoo").stdout
    assert command("scores", "mines").stdout == "No finished game of mines yet.\n"
    assert "mines" in refusal("scores", "minse")


@pytest.mark.exhaustive
async def test_a_level_with_only_unranked_results_shows_the_games_own_figures(tmp_path):
    async with play("blackjack", folder=tmp_path, coach=True, seed=2) as pilot:
        for key in ("enter", "h", "h"):
            await pilot.press(key)
            await pilot.wait(3000)
    async with play(folder=tmp_path) as pilot:
        await pilot.click(*pilot.find("Scores"))
        for _ in range(2):
            assert "All levels: accuracy 0/2" in pilot.text
            assert "with the coach  -10.00" in pilot.text
            await pilot.press("enter")
        assert "hard 18 against 5" in pilot.text
        assert "watch" not in pilot.text
