"""The computer's three rivals, and what the screen and the scores say of a duel."""

import json
import re
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_cards.duel import GAME
from arcade_cards.duel.rivals import RIVALS
from arcade_cards.duel.screen.wording import percentages
from arcade_cards.duel.solver import Position
from arcade_ecs import BadInput, Outcome
from arcade_ecs.testing import play
from support import command
from virtual_server import VirtualServer


@pytest.fixture
def folder(home):
    return home / "data" / "arcade-ecs"


async def press(pilot, keys):
    for key in keys.split():
        await pilot.press(key)
        await pilot.wait(5000)


@pytest.mark.parametrize(
    ("mine", "theirs", "stood", "who_hits"),
    [
        ((11,), (3,), False, "easy fair perfect"),
        ((13,), (9, 10), True, "fair perfect"),
        ((9,), (5,), True, "easy"),
        ((13,), (12,), False, "perfect"),
        ((13, 7), (9, 10), False, ""),
    ],
)
def test_each_rival_errs_in_its_own_way(mine, theirs, stood, who_hits):
    seen = Position(mine, theirs, stood, "face")
    assert [name for name, hits in RIVALS.items() if hits(seen)] == who_hits.split()


@pytest.mark.exhaustive
def test_perfect_play_beats_the_easy_rival_by_most_and_the_fair_one_too():
    def lead(rival):
        with GAME.start(seed=1, autopilot=True, rival=rival) as world:
            world.run(results=1500)
            counts = Counter(result.outcome for result in world.results)
        return (counts[Outcome.WON] - counts[Outcome.LOST]) / 1500

    assert lead("easy") > 0.2 > lead("fair") > 0.02


@pytest.mark.parametrize(
    ("given", "level"),
    [
        ({}, "two players"),
        ({"vs_computer": True}, "vs computer"),
        ({"rival": "perfect"}, "vs computer"),
        ({"rival": "Easy"}, "vs easy computer"),
        ({"rival": "fair", "vs_computer": True}, "vs fair computer"),
        ({"rival": "fair", "scoring": "blackjack"}, "vs fair computer, blackjack"),
    ],
)
def test_a_rival_implies_the_computer_and_has_a_level_of_its_own(given, level):
    options = GAME.options(**given)
    assert (options.category(), options.vs_computer) == (level, bool(given))
    assert GAME.options(**options.unusual()).values() == options.values()


def test_the_computer_has_its_own_name_unless_it_is_given_one():
    assert GAME.options(rival="easy", players="Ann, Player 2").names == ("Ann", "Computer")


def test_a_rival_with_the_computer_off_is_refused():
    with pytest.raises(BadInput, match="rival is easy"):
        GAME.options(rival="easy", vs_computer=False)


@pytest.mark.parametrize(
    ("setting", "flags", "rival"),
    [
        ("vs-computer = false", {"rival": "easy"}, "easy"),
        ("vs-computer = true", {"rival": "none"}, "none"),
        ('rival = "easy"', {"vs_computer": False}, "none"),
    ],
)
async def test_a_flag_beats_the_other_setting(tmp_path, setting, flags, rival):
    (tmp_path / "config.toml").write_text(f"[duel]\n{setting}")
    async with play("duel", folder=tmp_path, **flags) as pilot:
        assert pilot.world.options.rival == rival


def test_a_room_has_no_rival(tmp_path):
    with VirtualServer(tmp_path) as host:
        room, _ = host.meet("duel", ["ann", "bob"], rival="easy")
        assert room.session.world.options.category() == "two players"


@pytest.mark.exhaustive
async def test_a_match_saved_before_there_were_rivals_goes_on(folder):
    async with play("duel", vs_computer=True, folder=folder) as pilot:
        await press(pilot, "s enter")
    [path] = folder.glob("recordings/*.rec")
    first, rest = path.read_text().split("\n", 1)
    del (header := json.loads(first))["options"]["rival"]
    path.write_text(f"{json.dumps(header)}\n{rest}")
    async with play("duel", vs_computer=True, folder=folder) as pilot:
        assert "Round 2" in pilot.text


@pytest.mark.exhaustive
async def test_each_record_stands_under_its_own_level_and_default_names_read_well(folder):
    async with play("duel", folder=folder) as pilot:
        await press(pilot, "h s s")
        assert "Player 1 (1 – 0) Player 2" in pilot.text
    async with play("duel", rival="easy", folder=folder) as pilot:
        await press(pilot, "s")
    text = command("scores", "duel").stdout
    for level, record in [
        ("two players", "Player 1: 1, Player 2: 0"),
        ("vs easy computer", "Computer 1, Player 0"),
    ]:
        assert re.findall("two players|vs easy computer", text[: text.index(record)])[-1] == level
    assert "verified" in command("replay", "--verify").stdout


@given(st.lists(st.integers(0, 500), min_size=3, max_size=3).filter(any))
def test_percentages_add_up_to_100_and_never_round_to_certainty(counts):
    shares = [Fraction(count, sum(counts)) for count in counts]
    whole = percentages(shares)
    assert sum(whole) == 100
    assert [n > 0 for n in whole] == [count > 0 for count in counts]
    assert all(abs(n - 100 * share) < 2 for n, share in zip(whole, shares, strict=True))


async def test_nothing_on_the_table_gives_a_card_away_before_it_has_turned():
    async with play("duel", deck="13,1,9") as pilot:
        await press(pilot, "h h")
        await pilot.press("h")
        await pilot.wait(400)
        assert pilot.world.result
        assert ("Total 13" in pilot.text, "22" in pilot.text) == (True, False)
        assert re.search(r"8 +9 +10", pilot.text)
        await pilot.wait(200)
        assert "Total 22" in pilot.text
        assert "PLAYER 2 WINS" in pilot.text


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_winner_of_a_match_is_announced_once(size):
    async with play("duel", players="Ann Bob", first_to=1, size=size) as pilot:
        await press(pilot, "h s s")
        assert re.findall(r"(?i)ann (?:wins|takes)", pilot.text) == ["ANN WINS"]
