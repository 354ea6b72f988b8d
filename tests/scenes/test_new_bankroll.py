"""The bankroll is replaced only by an act that says so, and every window shows the stored one."""

import re
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from arcade_ecs import testing
from arcade_ecs.engine import streams
from support import go_to

play = partial(testing.play, no_scenery=True)


@pytest.fixture
def bad_luck(same_luck, monkeypatch):
    """Every table has one shoe, in which the first hand is lost by hitting."""
    monkeypatch.setattr(streams.os, "urandom", lambda size: b"\1" * size)


def stored(folder):
    with closing(sqlite3.connect(folder / "scores.db")) as database:
        (cents,) = database.execute("SELECT value FROM kept WHERE name = 'bankroll'").fetchone()
    return int(cents) / 100


def shown(pilot):
    return float(re.search(r"Bankroll +([0-9.]+)", pilot.text)[1])


async def open_form(pilot, row="Bankroll"):
    await go_to(pilot, "Blackjack")
    await pilot.press("o")
    await go_to(pilot, row)


async def press_until(pilot, key, text):
    for _ in range(12):
        if text in pilot.text:
            return
        await pilot.press("n" if "n no" in pilot.text else key)
        await pilot.wait(4000)
    raise AssertionError(f"no {text}:\n{pilot.text}")


async def deal(pilot):
    await press_until(pilot, "enter", "s stand")


async def finish(pilot, key="s"):
    await press_until(pilot, key, "enter")
    await pilot.wait(4000)


async def play_a_hand(pilot):
    before = shown(pilot)
    await deal(pilot)
    await finish(pilot, "u")
    assert shown(pilot) != before


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "keys", [["enter", "enter"], ["right"], ["enter", "5", "enter", "n"], ["enter", "5", "esc"]]
)
async def test_a_look_at_the_bankroll_changes_neither_it_nor_an_open_hand(tmp_path, keys):
    async with play("blackjack", folder=tmp_path, bankroll=700) as pilot:
        await deal(pilot)
        await pilot.press("esc")
        await open_form(pilot)
        await pilot.press(*keys, "esc", "c")
        await finish(pilot)
        await play_a_hand(pilot)
        left = shown(pilot)
        await pilot.press("esc")
        await go_to(pilot, "Blackjack")
        await pilot.press("enter")
        assert shown(pilot) == left == stored(tmp_path)


@pytest.mark.exhaustive
async def test_a_new_bankroll_asks_with_both_amounts_and_is_given_once(tmp_path):
    async with play(folder=tmp_path) as pilot:
        await open_form(pilot)
        async with play("blackjack", folder=tmp_path, bankroll=700):
            pass
        await pilot.press("enter", *"500", "enter")
        assert "Replace your bankroll of 700.00 with 500.00?" in pilot.text
        assert stored(tmp_path) == 700
        await pilot.press("y")
        assert shown(pilot) == 500 == stored(tmp_path)
        await play_a_hand(pilot)
        left = shown(pilot)
        await pilot.press("r", "esc")
        await go_to(pilot, "Blackjack")
        await pilot.press("enter")
        assert shown(pilot) == left == stored(tmp_path)


async def test_a_new_bankroll_waits_for_an_open_hand_and_is_given_once(tmp_path):
    async with play("blackjack", folder=tmp_path) as pilot:
        await deal(pilot)
        before = shown(pilot)
    async with play("blackjack", folder=tmp_path, bankroll=500) as pilot:
        assert "Finish this round first" in pilot.text
        assert shown(pilot) == before
        await finish(pilot)
        assert shown(pilot) == 500 == stored(tmp_path)
        await play_a_hand(pilot)
        left = shown(pilot)
        await pilot.press("r")
        assert shown(pilot) == left == stored(tmp_path)


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("amount", [500, 1000])
async def test_the_question_names_an_open_round_and_the_new_table_shows_before_a_bet(
    tmp_path, bad_luck, amount
):
    async with play("blackjack", folder=tmp_path) as pilot:
        await deal(pilot)
        await pilot.press("esc")
        await open_form(pilot)
        await pilot.press("enter", *f"{amount}.0", "enter")
        assert f"open round, and then replace your bankroll with {amount}.00?" in pilot.text
        await pilot.press("y")
        assert "Finish this round first. Then comes the game that you asked for" in pilot.text
        await pilot.press("u")
        await pilot.wait(1500)
        assert shown(pilot) == 995
        await pilot.press("enter")
        assert shown(pilot) == amount == stored(tmp_path)
        await pilot.press("enter")
        assert shown(pilot) == amount - 10


async def test_the_bankroll_of_a_continued_practice_table_does_not_become_the_real_one(tmp_path):
    async with play("blackjack", folder=tmp_path, seed=1, bankroll=9999) as pilot:
        await play_a_hand(pilot)
        await pilot.press("esc", "enter", "r")
        assert shown(pilot) == 1000


async def test_the_form_opens_with_a_bet_in_the_settings_that_the_bankroll_has_to_limit(tmp_path):
    async with play("blackjack", folder=tmp_path, bankroll=3000) as pilot:
        (tmp_path / "config.toml").write_text("[blackjack]\nbet = 5000\n")
        await pilot.press("esc")
        await open_form(pilot, "First bet")
        assert re.search("First bet +◂ 3000", pilot.text)


async def test_a_lesson_that_is_picked_and_not_played_is_forgotten():
    async with play() as pilot:
        await go_to(pilot, "Learn Mines")
        await pilot.press("o", "down", "right", "esc", "enter")
        assert pilot.world.options.lesson == "numbers"


async def test_a_small_window_shows_both_amounts_of_the_question():
    async with play(size=(24, 12)) as pilot:
        await open_form(pilot)
        await pilot.press("enter", *"500", "enter")
        assert "1000.00" in pilot.text
        assert "500.00?" in pilot.text


async def test_a_window_bets_no_money_that_another_has_taken_away(tmp_path):
    async with play("blackjack", folder=tmp_path, bet=1000) as idle:
        async with play("blackjack", folder=tmp_path, bankroll=40):
            pass
        await idle.press("enter")
        assert "Another window has changed your bankroll" in idle.text
        assert shown(idle) == 40 == stored(tmp_path)


async def test_the_offer_to_a_broke_player_does_not_replace_a_newer_bankroll(tmp_path, bad_luck):
    async with play("blackjack", folder=tmp_path, bet=1000) as broke:
        await deal(broke)
        await finish(broke, "h")
        assert "out of money" in broke.text
        async with play("blackjack", folder=tmp_path, bankroll=3000):
            pass
        await broke.press("enter")
        assert shown(broke) == 3000 == stored(tmp_path)


async def test_two_all_in_losses_in_two_windows_leave_nothing_and_no_debt(tmp_path, bad_luck):
    table = {"folder": tmp_path, "bet": 1000}
    async with play("blackjack", **table) as first, play("blackjack", **table) as second:
        for pilot in (first, second):
            await deal(pilot)
        for pilot in (first, second):
            await finish(pilot, "h")
        assert shown(first) == shown(second) == stored(tmp_path) == 0
