import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_cards.cards import Card, ranks_of
from arcade_cards.duel import GAME
from arcade_cards.duel.commands import report
from arcade_cards.duel.components import Deck, Table, seats
from arcade_cards.duel.events import AskForTip, Decide, Hit, NextRound, Stand
from arcade_cards.duel.solver import Position, total, values
from arcade_ecs import BadInput, Outcome
from arcade_ecs.authoring.simulation import simulate
from support import picture

KEYS = {"h": Hit(), "s": Stand(), "t": AskForTip(), "n": NextRound()}


@pytest.fixture
def duel(start):
    def duel(deck, keys="", **options):
        return play(start("duel", deck=deck, players="Ann Bob", **options), keys)

    return duel


def play(world, keys):
    for key in keys:
        world.act(KEYS[key])
        world.run()
    return world


def hands(world):
    return [ranks_of(world, seat.cards) for seat in seats(world)]


def test_two_people_take_turns_with_one_key_each(duel):
    world = duel("1,2,3", "h")
    assert "Bob's turn" in picture("duel", world)
    assert hands(play(world, "hh")) == [(1, 3), (2,)]


@given(
    st.integers(0, 99),
    st.lists(st.sampled_from([*KEYS.values(), Decide(True), 100, 400])),
    st.booleans(),
)
def test_there_is_one_of_each_card_through_any_run_of_keys(seed, script, vs_computer):
    with GAME.start(seed=seed, vs_computer=vs_computer) as world:
        for step in script:
            world.run(step) if isinstance(step, int) else world.act(step)
            everywhere = sum(hands(world), ranks_of(world, world.one(Deck).cards))
            assert sorted(everywhere) == [*range(1, 14)] == [c.rank for _, c in world.query(Card)]
            screen = picture("duel", world)
            assert ("WINS" in screen or "DRAW" in screen) == bool(world.result)


def test_going_over_21_loses_at_once_and_is_announced(duel):
    screen = picture("duel", duel("13,1,9", "hhh"))
    assert "BOB WINS" in screen
    assert "Ann is bust: 22 is over 21." in screen


@pytest.mark.parametrize(
    ("deck", "outcome", "words"),
    [("9,8,5,4", "won", "ANN WINS"), ("4,8,5,9", "lost", "BOB WINS"), ("9,8,4,5", "draw", "DRAW")],
)
def test_when_both_have_stood_the_higher_total_wins(duel, deck, outcome, words):
    world = duel(deck, "hhhhs")
    assert world.result is None
    assert play(world, "s").result.outcome == outcome
    assert words in picture("duel", world)


def test_each_run_shuffles_differently_unless_a_seed_is_given(start):
    def order(seed):
        return tuple(start("duel", seed).one(Deck).cards)

    assert len({order(None) for _ in range(5)}) == 5
    assert order(7) == order(7)


def test_hands_start_empty_and_scoring_is_by_face_or_as_in_blackjack(duel):
    assert hands(duel("")) == [(), ()]
    assert [total(cards, "face") for cards in ([1, 13], [12, 11])] == [14, 23]
    assert [total(cards, "blackjack") for cards in ([1, 13], [12, 11], [1, 12, 11])] == [21, 20, 21]
    assert duel("13,2,12", "hhh", scoring="blackjack").result is None


def test_standing_is_final_and_nobody_must_stand_at_21(duel):
    world = duel("5,13,8,1", "hhsh")
    assert (hands(world), world.result) == ([(5,), (13, 8)], None)
    assert play(world, "h").result.outcome is Outcome.WON


def test_the_start_alternates_and_a_running_score_shows(duel):
    world = duel("5", "hssn")
    assert "Ann 1 – 0 Bob" in picture("duel", world)
    assert world.one(Table).turn == 1
    assert play(world, "ssn").one(Table).turn == 0


@pytest.mark.parametrize("action", [Hit(), Stand()])
def test_a_double_tap_never_plays_the_other_persons_turn(duel, action):
    world = duel("")
    world.act(action)
    world.run(200)
    world.act(action)
    world.run()
    assert [move.seat for move in world.one(Table).moves] == [0]


def test_the_computer_plays_its_own_turns_and_takes_no_keys(duel):
    world = duel("10,13,9,7", vs_computer=True)
    world.act(Hit())
    world.run(400)
    world.act(Stand())
    world.run()
    assert hands(play(world, "hs")) == [(10, 9), (13, 7)]
    assert "BOB (BOT) WINS" in picture("duel", world)


def test_the_tip_and_the_costliest_mistake(duel):
    world = duel("13,12", "hht")
    screen = picture("duel", world)
    assert "Tip: hit. You win 37%, draw 12%, lose 51%." in screen
    assert "If you stand: win 21%, draw 0%, lose 79%." in screen
    assert play(world, "ss").result.assisted
    assert "mistake: Bob stood on 12 against 13" in picture("duel", world)
    assert not play(world, "nss").result.assisted


def test_the_longest_hand_and_the_longest_names_fit(start):
    world = start("duel", deck="1,2,3,4,5,6,13", players=["名" * 12, "B" * 24])
    screen = picture("duel", play(world, "hshhhhhh"))
    assert re.search(r"\b1\W+2\W+3\W+4\W+5\W+6\W+13\b", screen)
    assert "B" * 24 + " WINS" in screen


@pytest.mark.parametrize(
    "bad",
    [
        {"deck": "3,3"},
        {"deck": "14"},
        {"players": "Ann"},
        {"players": ["a\x1b[2J", "b"]},
        {"players": "Al AL"},
    ],
)
def test_bad_cards_and_names_are_refused(start, bad):
    with pytest.raises(BadInput):
        start("duel", **bad)


# Two independent exact solvers agree on these.
@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(
    ("mine", "theirs", "stood", "scoring", "hit", "stand"),
    [
        ((), (), False, "face", "-486359/12972960", "-1"),
        ((), (), False, "blackjack", "-50069/1441440", "-1"),
        ((), (13,), False, "face", "243227/997920", "-1"),
        ((13,), (12,), False, "face", "-113/770", "-32/55"),
        ((10,), (11,), False, "face", "-30031/332640", "-1"),
        ((4, 10), (1, 12), False, "face", "-16/63", "-1/3"),
        ((6, 10), (7, 8), False, "face", "-59/504", "0"),
        ((5, 12), (8, 10), False, "face", "-151/504", "-1"),
        ((1, 2, 13), (3, 4, 9), False, "face", "-5/7", "0"),
        ((5, 13), (7, 11), True, "face", "-1/3", "0"),
        ((6, 8), (4, 10), True, "face", "1/9", "0"),
    ],
)
def test_exact_values(mine, theirs, stood, scoring, hit, stand):
    assert values(Position(mine, theirs, stood, scoring)) == (Fraction(hit), Fraction(stand))


@pytest.mark.exhaustive
def test_the_solver_against_itself_agrees_with_the_exact_value():
    figures = report(simulate("duel", {}, 1, 4000), GAME.options())
    gap = figures["value_percent"] - figures["exact_value_percent"]
    assert abs(gap) < 3 * figures["standard_error_percent"] < 5
