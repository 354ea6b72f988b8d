"""The ways in which a blackjack table may differ, and the bet."""

import pytest

from arcade_cards.blackjack.components import Shoe, Table, dealers_hand
from arcade_cards.blackjack.rules.coaching import spot_at
from arcade_cards.blackjack.rules.legality import legal_plays
from arcade_ecs import BadInput, testing
from cards.blackjack_play import gain, hands, play
from support import picture, sampled


@pytest.mark.parametrize(("payout", "won"), [("3:2", 10.5), ("6:5", 8.4), ("1:1", 7)])
def test_a_blackjack_pays_what_the_table_says_to_the_cent(table, payout, won):
    assert gain(table("A,9,K,7", bet=7, payout=payout)) == won


@pytest.mark.exhaustive
def test_a_table_may_allow_no_double_after_a_split(table):
    assert "double" in legal_plays(table("8,6,8,10,3", no_das=True))
    world = table("8,6,8,10,3", "xd", no_das=True)
    assert legal_plays(world) == spot_at(world).plays == ("stand", "hit")
    assert "allows no double after a split" in picture("blackjack", world)


@pytest.mark.parametrize(
    ("rule", "doubled"),
    [("any", "5,3 5,4 6,4 6,5 7,5 A,8 A,9"), ("9-11", "5,4 6,4 6,5"), ("10-11", "6,4 6,5")],
)
def test_a_table_may_double_only_on_some_hard_totals(table, rule, doubled):
    for hand in ("5,3", "5,4", "6,4", "6,5", "7,5", "A,8", "A,9"):
        world = table(hand.replace(",", ",6,"), double=rule)
        assert ("double" in legal_plays(world)) == (hand in doubled)


@pytest.mark.exhaustive
def test_aces_may_split_again_and_still_get_one_card_each(table):
    world = table("A,9,A,10,A,2,3,4", "xh", resplit_aces=True)
    assert legal_plays(world) == ("stand", "split")
    assert "one card only" in picture("blackjack", world)
    assert hands(play(world, "x")) == [[1, 2], [1, 3], [1, 4]]
    assert gain(world) == -30
    assert len(hands(table("A,9,A,10,A,A,A,A,A,A", "xxxx", resplit_aces=True))) == 4


def test_with_no_hole_card_the_dealer_draws_the_second_card_last(table):
    world = table("10,9,2,5,K", no_hole_card=True)
    assert dealers_hand(world).values == [9]
    assert "surrender" not in legal_plays(world)
    assert (hands(play(world, "hs")), dealers_hand(world).values) == ([[10, 2, 5]], [9, 10])


@pytest.mark.parametrize(
    ("shoe", "keys", "expected"),
    [
        ("6,K,5,10,A", "d", -20),
        ("8,K,8,10,10,A", "xss", -20),
        ("A,K,K,A", "", 0),
        ("A,K,K,5", "", 15),
        ("10,A,9,K", "ys", 0),
        ("10,A,6,10,K", "yh", 0),
    ],
)
def test_with_no_hole_card_a_dealers_blackjack_takes_every_bet(table, shoe, keys, expected):
    world = table(shoe, keys, no_hole_card=True)
    assert world.result
    assert gain(world) == expected


def test_the_penetration_places_the_cut_card(start):
    world = start("blackjack", autopilot=True, penetration="25%")
    shoe = world.one(Shoe)
    for rounds in range(1, 60):
        before = len(shoe.cards)
        world.run(results=rounds)
        assert shoe.shuffled == (before <= 234)
    for percent in (0, 101, "half"):
        with pytest.raises(BadInput):
            start("blackjack", penetration=percent)


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 56)])
@pytest.mark.parametrize(
    ("options", "phrases"),
    sampled(
        [
            ({}, "3:2|edge 0.33%|stands on 17|6 decks|double after split|late surrender|75% dealt"),
            (
                {"decks": 2, "h17": True, "double": "10-11", "no_das": True, "no_surrender": True},
                "edge 0.74%|hits soft 17|2 decks|double 10-11 only|no double after split"
                "|no surrender",
            ),
            (
                {"payout": "6:5", "double": "10-11"}
                | dict.fromkeys(("h17", "no_das", "resplit_aces", "no_hole_card"), True),
                "6:5|house edge|soft 17|6 decks|10-11|no double after|aces resplit|no hole card",
            ),
        ],
        every=3,
    ),
)
def test_the_felt_states_the_rules_and_the_house_edge(start, size, options, phrases):
    screen = picture("blackjack", start("blackjack", **options), *size)
    assert [phrase for phrase in phrases.split("|") if phrase not in screen] == []


@pytest.mark.parametrize(
    ("keys", "bet"),
    [("35", 35), ("357<", 35), ("<", 1), ("007", 7), ("0", 1), ("99999", 1000), ("~5", 5)],
)
def test_a_bet_can_be_typed_and_stays_between_1_and_the_bankroll(start, keys, bet):
    assert play(start("blackjack"), keys).one(Table).bet == 100 * bet


async def test_a_typed_bet_is_dealt_and_the_next_one_begins_afresh():
    async with testing.play("blackjack", shoe="10,9,10,9") as pilot:
        await pilot.press("1", "2", "9", "backspace", "5", "enter")
        await pilot.wait(2000)
        await pilot.press("7")
        assert "Bankroll 875.00   Bet 125" in pilot.text
        assert "Finish this round first" in pilot.text
        await pilot.press("s")
        await pilot.wait(2000)
        await pilot.press("4")
        assert "Your bet is 4 " in pilot.text
