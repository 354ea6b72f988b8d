import json
import re
from fractions import Fraction

import pytest

from arcade_cards.duel.solver import Position, chances, values
from arcade_ecs.testing import play
from support import command


async def press(pilot, keys):
    for key in keys.split():
        await pilot.press(key)
        await pilot.wait(1000)


async def first_named_wins(pilot):
    """With one card against none, whoever starts."""
    await press(
        pilot, "h s s" if f"{pilot.world.options.players[0]}'s turn" in pilot.text else "s h s"
    )


async def test_a_match_ends_when_one_player_has_won_that_many_rounds():
    async with play("duel", players="Ann Bob", first_to=2) as pilot:
        await first_named_wins(pilot)
        assert "ANN WINS" in pilot.text
        assert "MATCH" not in pilot.text
        await press(pilot, "enter s s")
        assert "DRAW" in pilot.text
        await press(pilot, "enter")
        await first_named_wins(pilot)
        assert "ANN WINS THE MATCH" in pilot.text
        assert pilot.world.over
        assert " r new game" in pilot.text
        await press(pilot, "r")
        assert "Ann 0 – 0 Bob   first to 2" in pilot.text


async def test_enter_starts_the_next_match_and_a_winner_gets_confetti():
    async with play("duel", players="Ann Bob", first_to=1) as pilot:
        await first_named_wins(pilot)
        await pilot.wait(500)
        assert "▪" in pilot.text
        await press(pilot, "enter")
        assert "Ann 0 – 0 Bob   first to 1" in pilot.text


async def test_a_match_and_its_rounds_are_told_apart(tmp_path):
    async with play("duel", folder=tmp_path, players="Ann Bob", first_to=1) as pilot:
        await first_named_wins(pilot)
        assert re.search(r"WINS THE MATCH +Last round: \d+ beats 0", pilot.text)
    async with play(folder=tmp_path) as pilot:
        await pilot.click(*pilot.find("Scores"))
        assert "won 1 round" in pilot.text


async def test_no_confetti_falls_for_the_computer():
    async with play("duel", vs_computer=True, first_to=1) as pilot:
        while not pilot.world.over:
            await press(pilot, "s enter")
        await pilot.wait(500)
        assert "COMPUTER WINS THE MATCH" in pilot.text
        assert "▪" not in pilot.text


async def test_the_menu_asks_for_two_names_offers_five_and_remembers_them(tmp_path):
    async with play(folder=tmp_path) as pilot:
        await pilot.click(*pilot.find("Twenty-One Duel"))
        await pilot.click(*pilot.find("More…"))
        await pilot.press(*"Ana Maria", "enter", *"Bob", "enter", "enter")
        assert pilot.world.options.players == ("Ana Maria", "Bob")
        assert pilot.world.options.first_to == 5
    async with play(folder=tmp_path) as pilot:
        await pilot.click(*pilot.find("Twenty-One Duel"))
        await pilot.press("enter")
        assert pilot.world.options.players == ("Ana Maria", "Bob")


@pytest.mark.exhaustive
async def test_the_record_between_two_names_holds_whoever_sat_first(home):
    folder = home / "data" / "arcade-ecs"
    async with play("duel", players="Ann Bob", first_to=3, folder=folder) as pilot:
        for _ in range(3):
            await first_named_wins(pilot)
            await press(pilot, "enter")
    async with play("duel", players="Bob Ann", folder=folder) as pilot:
        await press(pilot, "s h s")
    assert "Ann 4, Bob 0" in command("scores").stdout
    assert "1–0" in command("scores", "duel").stdout
    async with play(folder=folder) as pilot:
        await pilot.click(*pilot.find("Scores"))
        await pilot.press("enter")
        assert "Ann 4, Bob 0" in pilot.text


@pytest.mark.parametrize("hit", [True, False])
@pytest.mark.parametrize(
    ("mine", "theirs", "stood"),
    [((), (), False), ((13,), (12,), False), ((6, 8), (4, 10), True), ((6, 10), (7, 8), False)],
)
def test_the_three_chances_make_one_and_give_the_value(mine, theirs, stood, hit):
    position = Position(mine, theirs, stood, "face")
    win, draw, loss = chances(position, hit=hit)
    assert win + draw + loss == 1
    assert win - loss == values(position)[not hit]


@pytest.mark.exhaustive
def test_analyze_gives_the_chances_beside_the_values():
    """Of the nine cards left, 1, 2, 3, 5 and 7 win, and the rest bust."""
    words = ["--mine", "6,8", "--theirs", "4,10", "--theirs-stood", "--json"]
    found = json.loads(command("duel", "analyze", *words).stdout)
    assert (found["hit"], found["stand"], found["best"]) == (float(Fraction(1, 9)), 0, "hit")
    assert found["chances"] == {
        "hit": {"win": 5 / 9, "draw": 0, "loss": 4 / 9},
        "stand": {"win": 0, "draw": 1, "loss": 0},
    }


async def test_pips_count_the_rounds_won_and_those_still_to_win():
    async with play("duel", players="Ann Bob", first_to=3) as pilot:
        await first_named_wins(pilot)
        assert re.search("Ann +● · · .*Bob +· · · ", pilot.text)


async def test_a_review_gives_each_move_a_line():
    async with play("duel", players="Ann Bob", deck="13,12", size=(80, 24)) as pilot:
        await press(pilot, "h h s s")
        lines = [pilot.find(words)[1] for words in ("Costliest", "Standing: win", "Hitting: win")]
        assert lines == [lines[0], lines[0] + 1, lines[0] + 2]


@pytest.mark.parametrize("key", ["tab", "down"])
async def test_tab_and_down_lead_through_the_names_and_a_click_on_play_takes_them(key):
    async with play() as pilot:
        await pilot.click(*pilot.find("Twenty-One Duel"))
        await pilot.click(*pilot.find("More…"))
        await pilot.press(*"Ann", key, *"Bob")
        await pilot.click(*pilot.find("Play  "))
        assert pilot.world.options.players == ("Ann", "Bob")


async def test_a_click_on_play_starts_nothing_while_a_name_is_refused():
    async with play() as pilot:
        await pilot.click(*pilot.find("Twenty-One Duel"))
        await pilot.click(*pilot.find("More…"))
        await pilot.press(*"A" * 25)
        await pilot.click(*pilot.find("Play  "))
        assert "a name takes 1 to 24 columns" in pilot.text
        assert "Name 1" in pilot.text


@pytest.mark.exhaustive
async def test_the_computers_rounds_are_not_put_down_to_the_person_whose_name_it_has(home):
    async with play(folder=home / "data" / "arcade-ecs") as pilot:
        await pilot.click(*pilot.find("Twenty-One Duel"))
        await pilot.click(*pilot.find("More…"))
        await pilot.press(*"Ann", "enter", *"Bob")
        await pilot.click(*pilot.find("Play against"))
        await pilot.click(*pilot.find("Play  "))
        await pilot.press("s")
        await pilot.wait(10_000)
        assert "BOB (BOT) WINS" in pilot.text
    assert "Bob (bot) 1, Ann 0" in command("scores").stdout


async def test_a_new_game_asks_first_once_a_match_has_a_score():
    async with play("duel", players="Ann Bob", first_to=5) as pilot:
        await first_named_wins(pilot)
        await press(pilot, "r")
        assert "Start a new game?" in pilot.text
        await press(pilot, "n")
        assert "Ann 1 – 0 Bob" in pilot.text
