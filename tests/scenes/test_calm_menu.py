"""The menu's pages show a newcomer what is usual, and keep the rest one step away."""

import json
import re

import pytest

from arcade_ecs import Game, Options, Switch, View
from arcade_ecs.engine.events import Outcome
from arcade_ecs.storage import results
from arcade_ecs.testing import play
from friends import serving
from sessions import store_rows
from support import command

ALL_SPEEDS = "normal, cannon 100ms, sight 100ms, bullet 100ms, missile 500ms"


class BlankView(View):
    def draw(self, canvas):
        pass


def line_of(pilot, words):
    return next(number for number, line in enumerate(pilot.text.split("\n")) if words in line[:30])


async def choose(pilot, row, key="enter"):
    for _ in range(40):
        if f"▸ {row}" in pilot.text:
            await pilot.press(key)
            return
        await pilot.press("down")
    raise AssertionError(f"no {row}:\n{pilot.text}")


async def leave_a_board(folder, **options):
    async with play("mines", folder=folder, level="expert", **options) as pilot:
        await pilot.press("space")


async def leave_a_drill(folder):
    async with play("blackjack", folder=folder, drill="hard") as pilot:
        await pilot.wait(2000)
        await pilot.press("s")
        await pilot.wait(2000)


def result(number, game, level, score, *, outcome=Outcome.LOST, ranked=True):
    label = f"{score} points"
    when = "2020-03-15T12:00:00Z"
    return results.Row(f"{game}{number}", 0, game, level, outcome, score, label, ranked, when, {})


async def test_a_blank_line_parts_the_games_the_courses_and_the_rest():
    async with play() as pilot:
        assert line_of(pilot, "Siege") == line_of(pilot, "Missile Defence") + 1
        assert line_of(pilot, "Learn ") == line_of(pilot, "  Blackjack") + 2
        assert not pilot.text.split("\n")[line_of(pilot, "Daily") - 1][:24].strip()
        await pilot.click(*pilot.find("Settings"))
        assert "Theme" in pilot.text


async def test_a_servers_whole_menu_fits_80_by_24(tmp_path):
    async with serving(tmp_path) as door:
        ann = await door.join("ann", "mines --level expert", see="expert")
        await ann.press(" \x1b", "Continue")
        await ann.see("Quit")
        assert line_of(ann, "Missile Defence") == line_of(ann, "Continue") + 2


async def test_a_form_shows_the_usual_choices_and_more_has_the_rest():
    async with play() as pilot:
        await choose(pilot, "Blackjack", "o")
        assert "Coach" in pilot.text
        assert "Penetration" not in pilot.text
        await choose(pilot, "More")
        assert "Penetration" in pilot.text
        assert re.search("Double after split +◂ on", pilot.text)


async def test_more_never_hides_an_option_that_is_set(tmp_path):
    (tmp_path / "config.toml").write_text("[blackjack]\npenetration = 50\n")
    async with play(folder=tmp_path) as pilot:
        await choose(pilot, "Blackjack", "o")
        assert re.search("Penetration +◂ 50", pilot.text)


@pytest.mark.parametrize(("row", "rival"), [("A friend", "none"), ("The fair computer", "fair")])
async def test_the_duel_asks_only_against_whom_and_offers_that_answer_again(tmp_path, row, rival):
    async with play(folder=tmp_path) as pilot:
        await choose(pilot, "Twenty-One Duel")
        assert "Player 1" not in pilot.text
        await choose(pilot, row)
        assert pilot.world.options.rival == rival
    async with play(folder=tmp_path) as pilot:
        await choose(pilot, "Twenty-One Duel")
        assert f"▸ {row}" in pilot.text


@pytest.mark.parametrize(("row", "is_practice"), [("Coach", True), ("Drill", False)])
async def test_a_form_calls_the_coach_practice_and_says_nothing_of_a_drill(row, is_practice):
    async with play() as pilot:
        await choose(pilot, "Blackjack", "o")
        await choose(pilot, row, "right")
        await pilot.press("home")
        assert ("sets no record" in pilot.text) == is_practice
        assert "ranked" not in pilot.text
        await pilot.press("esc")
        assert "ranked" not in pilot.text


async def test_a_drill_is_not_under_continue_and_its_replay_is_under_lessons(tmp_path):
    await leave_a_drill(tmp_path)
    async with play(folder=tmp_path) as pilot:
        assert "Continue" not in pilot.text
        await choose(pilot, "Replays")
        assert "drill hard" not in pilot.text
        await pilot.press("right")
        assert re.search("Blackjack +drill hard", pilot.text)
        await pilot.press("d", "y")
        assert not list(tmp_path.glob("recordings/*.rec"))


async def test_unfinished_games_are_a_short_list_of_titles_and_d_deletes_one(tmp_path):
    for seed in (1, 2, 3):
        await leave_a_board(tmp_path, seed=seed)
    await leave_a_drill(tmp_path)
    async with play(folder=tmp_path) as pilot:
        await choose(pilot, "Continue", "o")
        assert pilot.text.count("Minesweeper") == 1
        assert "Blackjack" not in pilot.text
        assert ".rec" not in pilot.text
        await pilot.press("right")
        assert pilot.text.count("Minesweeper") == 3
        await pilot.press("d", "y")
        assert pilot.text.count("Minesweeper") == 2
        await pilot.press("?")
        assert "-mines.rec" in pilot.text


async def test_scores_fold_other_levels_and_a_long_level_keeps_its_figures(arcade):
    rows = [result(1, "missiles", ALL_SPEEDS, 700), result(2, "missiles", "normal", 300)]
    store_rows(arcade.folders.database, rows)
    async with play(folder=arcade.folders.data) as pilot:
        await choose(pilot, "Scores")
        assert re.search("Missile Defence +normal +300 points", pilot.text)
        assert "cannon" not in pilot.text
        await choose(pilot, "Other levels (1)")
        assert re.search("normal, cannon.*… +700 points +1", pilot.text)
        assert ALL_SPEEDS in pilot.text


async def test_a_game_that_names_no_main_options_shows_its_first_four():
    switches = {f"rule_{letter}": Switch("A rule.") for letter in "abcde"}
    options = type("ManyOptions", (Options,), switches)
    game = Game(title="Plain", summary="", systems=(), view=BlankView, options=options)
    async with play(game) as pilot:
        await pilot.press("esc")
        await choose(pilot, "Plain", "o")
        assert "Rule d" in pilot.text
        assert "Rule e" not in pilot.text
        await choose(pilot, "More")
        assert "▸ Rule e" in pilot.text


async def test_a_drill_has_no_bankroll_for_its_best(tmp_path):
    await leave_a_drill(tmp_path)
    async with play(folder=tmp_path) as pilot:
        await choose(pilot, "Scores")
        assert re.search("drill hard +practice", pilot.text)
        assert "ranked" not in pilot.text


def test_single_rounds_and_scoreless_losses_are_in_no_top_ten_but_stay_in_the_json(arcade):
    won_round = result(1, "blackjack", "6 decks", 100, outcome=Outcome.WON)
    store_rows(arcade.folders.database, [won_round, result(2, "missiles", "easy", 0)])
    assert "100 points" not in command("scores", "blackjack").stdout
    assert "0 points" not in command("scores").stdout
    standings = json.loads(command("scores", "--json").stdout)["standings"]
    assert [standing["best"]["score"] for standing in standings] == [100, 0]
