"""The medals of blackjack and the duel, from games that are really played and stored."""

import pytest

from arcade_cards.blackjack.components import Countdown, IndexDrill, Quiz, Table
from arcade_cards.blackjack.events import ChangeBet, Choose, Deal, Flip, HideCount, Type
from arcade_cards.blackjack.rules.coaching import spot_at
from arcade_cards.blackjack.rules.counting import reading
from arcade_cards.blackjack.rules.legality import legal_plays
from arcade_cards.blackjack.solver.indexes import by_the_book
from arcade_cards.duel import GAME as DUEL
from arcade_cards.duel.components import position
from arcade_cards.duel.events import Hit, NextRound, Stand
from arcade_cards.duel.rivals import RIVALS
from arcade_ecs import Outcome, Played, load_game
from inside import play


def earned(pilot, name):
    awards = pilot.app.arcade.scores.medals({name: load_game(name)})[name]
    return [award.medal.name for award in awards if award.earned_at]


async def act(pilot, *actions, ms=1):
    for action in actions:
        pilot.app.scene.session.act(action)
        await pilot.wait(ms)


async def answer(pilot, number):
    await act(pilot, *map(Type, str(number)), Deal())


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize(
    ("paces", "ms", "error", "medals"),
    [
        (0, 100, 0, []),
        (1, 1300, 0, []),
        (1, 1000, 0, ["Counter"]),
        (2, 1000, 0, ["Counter", "Quick count"]),
        (2, 100, 1, []),
    ],
)
async def test_a_deck_earns_by_its_time_if_the_count_is_right(paces, ms, error, medals):
    async with play("blackjack", drill="deck") as pilot:
        await act(pilot, *[ChangeBet(1)] * paces, Deal())
        while pilot.world.one(Quiz).stage == "counting":
            await act(pilot, Flip(), ms=ms)
        await answer(pilot, pilot.world.one(Quiz).running + error)
        assert pilot.world.one(Countdown).pace == paces
        assert earned(pilot, "blackjack") == medals


@pytest.mark.exhaustive
async def test_a_wrong_true_count_ends_the_run():
    async with play("blackjack", drill="true-count") as pilot:
        for error in [0] * 9 + [3] + [0] * 10:
            assert earned(pilot, "blackjack") == []
            await act(pilot, Deal())
            await answer(pilot, round(pilot.world.one(Quiz).truth) + error)
        assert earned(pilot, "blackjack") == ["Tray reader"]


@pytest.mark.exhaustive
async def test_the_index_drill_earns_its_own_medal_and_not_the_charts():
    async with play("blackjack", drill="indexes") as pilot:
        for _ in range(20):
            await act(pilot, Deal(), ms=1000)
            posed = pilot.world.one(IndexDrill).posed
            above, index, below = posed.index
            await act(pilot, Choose(above if posed.true >= index else below))
        assert earned(pilot, "blackjack") == ["Illustrious"]


@pytest.mark.exhaustive
async def test_a_drill_of_the_chart_earns_after_twenty_right_answers():
    async with play("blackjack", drill="pairs") as pilot:
        for _ in range(20):
            assert earned(pilot, "blackjack") == []
            await act(pilot, Deal(), ms=2000)
            spot = spot_at(pilot.world)
            book = by_the_book(spot.rules, spot.hand, spot.up, spot.plays, None)
            await act(pilot, Choose(book.play))
        assert earned(pilot, "blackjack") == ["By the book"]


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("shoe", "medals"),
    [({}, ["Cool head"]), ({"shoe": "9,9"}, []), ({"seed": 1}, [])],
)
async def test_a_hidden_count_earns_unless_the_cards_could_be_known(shoe, medals):
    async with play("blackjack", ask_count=1, **shoe) as pilot:
        for _ in range(10):
            await act(pilot, Deal(), ms=5000)
            while pilot.world.one(Table).phase != "betting":
                choice = "stand" if "stand" in legal_plays(pilot.world) else "decline"
                await act(pilot, Choose(choice), ms=5000)
            await answer(pilot, reading(pilot.world).running)
        assert earned(pilot, "blackjack") == medals


@pytest.mark.exhaustive
async def test_a_count_that_was_looked_at_in_the_round_proves_nothing():
    async with play("blackjack", ask_count=1) as pilot:
        for _ in range(10):
            await act(pilot, Deal(), HideCount(), HideCount(), ms=50)
            while pilot.world.one(Table).phase != "betting":
                await act(pilot, Choose("decline"), Choose("stand"), ms=5000)
            await answer(pilot, reading(pilot.world).running)
        assert (pilot.world.result_count, earned(pilot, "blackjack")) == (10, [])


@pytest.mark.exhaustive
@pytest.mark.parametrize(("size", "helped"), [((80, 24), [1, 0, 0]), ((160, 40), [1, 1, 0])])
async def test_a_drills_hand_that_was_played_with_the_chart_in_view_was_helped(size, helped):
    async with play("blackjack", drill="hard", size=size) as pilot:
        for presses_chart in (True, False, False):
            while not legal_plays(pilot.world):
                await pilot.press("enter")
                await pilot.wait(1000)
            await pilot.press(*"c" * presses_chart, "s")
            await pilot.wait(1000)
            if pilot.world.result_count == 2 and "Basic strategy" in pilot.text:
                await pilot.press("c")
        assert [result.assisted for result in pilot.world.results] == helped


async def duel(pilot, style, rounds):
    await pilot.wait(3000)
    while pilot.world.result_count < rounds:
        hits = not pilot.world.result and RIVALS[style](position(pilot.world))
        await act(pilot, NextRound() if pilot.world.result else Hit() if hits else Stand(), ms=9000)


@pytest.mark.exhaustive
@pytest.mark.parametrize(("rival", "earns"), [("easy", True), ("none", False)])
async def test_rounds_with_no_mistake_earn_only_against_the_computer(rival, earns):
    async with play("duel", rival=rival) as pilot:
        await duel(pilot, "perfect", 9)
        assert "Steady" not in earned(pilot, "duel")
        await duel(pilot, "perfect", 10)
        assert ("Steady" in earned(pilot, "duel")) == earns


def verdicts(outcome=Outcome.WON, **details):
    usual = {"ends_match": True, "first_to": 5, "vs_computer": True, "rival": "fair", "moves": []}
    played = Played(outcome, None, True, "", usual | details)
    return {medal.name: medal.earned(played) for medal in DUEL.medals}


@pytest.mark.parametrize(
    ("changes", "medals"),
    [
        ({}, ["Challenger"]),
        ({"rival": "easy"}, ["Contender"]),
        ({"rival": "perfect", "first_to": 9}, ["Giant killer"]),
        ({"first_to": 4}, []),
        ({"ends_match": False}, []),
        ({"outcome": Outcome.LOST}, []),
    ],
)
def test_a_match_earns_if_it_is_won_and_long_enough(changes, medals):
    assert [name for name, passes in verdicts(**changes).items() if passes] == medals


@pytest.mark.parametrize(
    ("mine", "hit", "steady", "sharp"),
    [(13, True, True, True), (13, False, False, False), (3, True, True, None)],
)
def test_a_hard_choice_is_one_that_the_fair_computer_gets_wrong(mine, hit, steady, sharp):
    found = verdicts(moves=[[[mine], [12], False, "face", hit]])
    assert (found["Steady"], found["Sharp eye"]) == (steady, sharp)
