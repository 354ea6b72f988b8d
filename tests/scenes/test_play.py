"""The real application on virtual time."""

import asyncio
import re
from dataclasses import replace
from pathlib import Path

import pytest

from arcade_ecs import BadInput, load_game
from arcade_ecs.engine.events import Forfeit
from arcade_ecs.testing import play
from arcade_mines.components import Board
from arcade_missiles.components import Cannon
from arcade_missiles.rules.attack import MoveMissiles
from arcade_missiles.screen.view import MissileView
from support import help_text


async def test_a_bust_loses():
    async with play("duel", size=(80, 24), seed=1, deck="13,2,12") as pilot:
        for _ in range(3):
            await pilot.press("h")
            await pilot.wait(1000)
        assert "PLAYER 2 WINS" in pilot.text
        assert pilot.world.result.outcome == "lost"


async def test_time_is_exact_and_no_file_of_the_users_is_touched(home):
    async with play("missiles") as pilot:
        for _ in range(100):
            await pilot.wait(70)
        await pilot.press("Left")
        assert (pilot.world.now, pilot.world.one(Cannon).cell) == (7000, 39)
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(("game", "options"), [("tetris", {}), ("mines", {"levle": "expert"})])
async def test_a_mistaken_name_is_refused(game, options):
    with pytest.raises(BadInput, match="unknown"):
        async with play(game, **options):
            pass


class BrokenRule(MoveMissiles):
    def process(self):
        raise ZeroDivisionError


class BrokenView(MissileView):
    def draw(self, canvas):
        canvas.put(0, 0, "x", "no-such-colour" if self.world.now else "")


@pytest.mark.parametrize("bug", ["rule", "view"])
async def test_a_bug_ends_only_its_own_application(bug):
    game = load_game("missiles")
    systems = [BrokenRule if system is MoveMissiles else system for system in game.systems]
    broken = replace(game, systems=systems) if bug == "rule" else replace(game, view=BrokenView)

    async def run(game):
        async with play(game) as pilot:
            for _ in range(4):
                await pilot.wait(500)
            return pilot.world.now

    failure, now_ms = await asyncio.gather(run(broken), run(game), return_exceptions=True)
    assert (type(failure), now_ms) == (ZeroDivisionError if bug == "rule" else BadInput, 2000)


async def test_pause_help_and_new_game_work_in_either_case():
    async with play("missiles") as pilot:
        await pilot.press("P", "left", "?")
        assert "Destroy 50 missiles" in pilot.text
        await pilot.press("esc")
        assert "PAUSED" in pilot.text
        await pilot.press("P", "right", "R")
        assert "Start a new game?" in pilot.text
        await pilot.press("N")
        assert pilot.world.one(Cannon).cell == 41
        await pilot.press("R", "Y")
        assert pilot.world.one(Cannon).cell == 40


async def test_a_click_on_a_hint_is_its_key():
    async with play("missiles", size=(100, 36)) as pilot:
        await pilot.click(*pilot.find("pause"))
        assert "PAUSED" in pilot.text
        await pilot.click(*pilot.find("go on"))
        assert "PAUSED" not in pilot.text


@pytest.mark.exhaustive
async def test_looking_between_two_ticks_of_the_clock_counts():
    async with play("mines", level="expert") as pilot:
        await pilot.press("space")
        for _ in range(10):
            await pilot.wait(800)
            await pilot.press("esc", "home", "enter", "p")
        assert pilot.world.now == 8000


@pytest.mark.exhaustive
async def test_an_unranked_game_says_why():
    async with play("duel", deck="3") as pilot:
        assert "unranked" in pilot.text
        assert "unranked: the deck option" in await help_text(pilot)
    async with play("duel", deal_speed=100) as pilot:
        assert "unranked" not in pilot.text
        await pilot.press("t")
        assert "unranked" in pilot.text
        assert "unranked: took help" in await help_text(pilot)


async def test_the_level_played_last_is_offered_again_until_the_settings_change(tmp_path: Path):
    async with play("mines", folder=tmp_path) as pilot:
        await pilot.press("4")
    for settings, mines in (("", 99), ('[mines]\nlevel = "intermediate"', 40)):
        (tmp_path / "config.toml").write_text(settings)
        async with play(folder=tmp_path) as pilot:
            await pilot.click(*pilot.find("Minesweeper"))
            assert pilot.world.one(Board).mines == mines


async def test_every_unfinished_game_can_be_reached(tmp_path):
    for level in ("expert", "intermediate"):
        async with play("mines", folder=tmp_path, level=level) as pilot:
            await pilot.press("space")
    async with play(folder=tmp_path) as pilot:
        await pilot.press("o", "right")
        await pilot.click(*pilot.find("expert"))
        assert (pilot.world.one(Board).mines, "PAUSED" in pilot.text) == (99, True)


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("game", ["missiles", "siege", "mines", "duel", "blackjack"])
async def test_being_unranked_shows_with_its_reason_and_costs_no_key_its_hint(game):
    async with play(game, size=(80, 24)) as pilot:
        hints = re.findall(r"\S+ (?:fire|aim|open|flag|tip|bet|help|quit)\b", pilot.text)
    async with play(game, size=(80, 24), seed=1) as pilot:
        assert [hint for hint in hints if hint not in pilot.text] == []
        assert "unranked" in pilot.text
        await pilot.press("?")
        assert "(unranked: given seed)" in pilot.text


@pytest.mark.parametrize("game", ["missiles", "mines"])
async def test_the_help_gives_the_whole_reason_in_a_tiny_window(game):
    async with play(game, size=(24, 12), seed=1) as pilot:
        await pilot.press("?")
        assert "(unranked: given seed)" in " ".join(pilot.text.replace("│", " ").split())


async def test_the_menu_opens_on_the_game_that_was_named_on_the_command_line():
    async with play("mines") as pilot:
        await pilot.press("esc")
        assert "▸ Minesweeper" in pilot.text


async def test_after_esc_enter_goes_back_into_the_game_that_was_left(tmp_path):
    async with play("mines", folder=tmp_path, level="expert") as pilot:
        await pilot.press("space")
    async with play("duel", folder=tmp_path, deal_speed=1) as pilot:
        for key in "ss":
            await pilot.press(key)
            await pilot.wait(10)
        await pilot.press("esc", "enter")
        assert pilot.world.result_count == 1


async def test_a_replay_gives_no_advice_on_the_games_keys(tmp_path):
    async with play("siege", folder=tmp_path) as pilot:
        await pilot.press("space")
        await pilot.wait(3000)
        assert "pick a warhead" in pilot.text
        await pilot.press("esc", "home")
        await pilot.wait(1000)
        assert "pick a warhead" not in pilot.text
        await pilot.click(*pilot.find("Replays"))
        await pilot.press("enter")
        assert "play on" in pilot.text
        assert "pick a warhead" not in pilot.text


@pytest.mark.parametrize(("game", "key"), [("blackjack", "enter"), ("duel", "h")])
async def test_a_forfeited_game_shows_a_loss_and_leads_to_a_new_one(game, key):
    async with play(game) as pilot:
        await pilot.press(key)
        pilot.world.act(Forfeit())
        await pilot.wait(100)
        assert ("GAME OVER" in pilot.text, "WINS" in pilot.text) == (True, False)
        await pilot.press("r")
        assert not pilot.world.over


async def test_a_new_match_says_that_another_is_saved(tmp_path):
    async with play("duel", folder=tmp_path, deal_speed=1) as pilot:
        for key in "ss":
            await pilot.press(key)
            await pilot.wait(10)
    async with play("duel", folder=tmp_path, players="Di Cy") as pilot:
        assert "under Continue" in pilot.text


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(
    ("keys", "size", "warns"), [("", (80, 24), True), ("t", (80, 24), False), ("", (24, 12), True)]
)
async def test_the_question_says_if_a_new_game_would_count_as_a_loss(keys, size, warns):
    async with play("mines", size=size) as pilot:
        await pilot.press("space", *keys, "r")
        assert "Start a new game?" in pilot.text
        assert ("counts as a loss" in pilot.text) == warns
