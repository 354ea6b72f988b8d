import re
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_cards.blackjack import GAME
from arcade_cards.blackjack.components import Coach, Hand, Shoe, Stake, Table, dealers_hand
from arcade_cards.blackjack.events import Choose
from arcade_cards.blackjack.rules.legality import legal_plays
from arcade_cards.cards import RANK_NAMES, Card, ranks_of
from arcade_ecs import BadInput
from arcade_ecs.authoring.simulation import simulate
from cards.blackjack_play import KEYS, gain, hands, play
from support import picture


def test_the_shoe_has_one_to_eight_decks_of_52(start):
    assert len(start("blackjack").query(Card)) == 6 * 52
    cards = [(card.rank, card.suit) for _, card in start("blackjack", decks=1).query(Card)]
    assert len(cards) == len(set(cards)) == 52
    for decks in (0, 9):
        with pytest.raises(BadInput):
            start("blackjack", decks=decks)


@given(st.lists(st.sampled_from([1, 1, 1, 2, 3, 5, 9, 10]), min_size=1, max_size=12))
def test_a_total_is_right_with_any_number_of_aces(values):
    hand = Hand()
    for value in values:
        hand.take(0, value)
    sums = {sum(choice) for choice in product(*({1, 11} if v == 1 else {v} for v in values))}
    assert hand.total == max((total for total in sums if total <= 21), default=min(sums))


@pytest.mark.parametrize(
    ("shoe", "keys", "expected"),
    [
        ("K,J,Q,9", "s", 10),
        ("K,J,8,9", "s", -10),
        ("K,6,6,K,Q,K", "h", -10),
        ("K,6,2,K,Q", "s", 10),
    ],
)
def test_over_21_loses_and_the_higher_total_wins(table, shoe, keys, expected):
    assert gain(table(shoe, keys)) == expected


def test_a_double_is_twice_the_bet_and_exactly_one_card(table):
    world = table("5,6,4,10,2,10", "d")
    assert (hands(world), gain(world)) == ([[5, 4, 2]], 20)
    assert "only on your first two cards" in picture("blackjack", table("5,6,4,10,2", "hd"))


@pytest.mark.exhaustive
def test_surrender_is_late_and_on_the_first_two_cards_only(table):
    assert gain(table("10,10,6,9", "u", bet=5)) == -2.5
    assert gain(table("10,10,6,A", "u")) == -10
    assert gain(table("10,A,6,10", "un")) == -10
    assert table("10,10,2,9,4", "hu").result is None
    assert "no surrender" in picture("blackjack", table("10,10,6,9", "u", no_surrender=True))


def test_equal_values_split_to_four_hands_which_may_double_but_not_surrender(table):
    world = table("K,6,10,10,Q,J,10", "xxxx")
    assert len(hands(world)) == 4
    assert "four hands at most" in picture("blackjack", world)
    assert legal_plays(world) == ("stand", "hit", "double")
    assert "equal value" in picture("blackjack", table("9,6,10,10", "x"))


def test_split_aces_get_one_card_each_and_their_21_is_no_blackjack(table):
    world = table("A,9,A,10,K,A", "x")
    assert (hands(world), gain(world)) == ([[1, 10], [1, 1]], 0)


def test_the_order_of_the_deal_and_of_split_hands_and_21_stands_by_itself(table):
    world = table("8,6,8,10,3,10,9,2", "x")
    assert (dealers_hand(world).values, hands(world)) == ([6, 10], [[8, 3], [8]])
    assert hands(play(world, "h")) == [[8, 3, 10], [8, 9]]
    assert world.one(Table).active == 1


def test_a_hand_that_splits_again_is_played_before_those_that_were_waiting(table):
    world = table("K,6,Q,10,J,2,3,4", "xxss")
    assert [ranks_of(world, hand.cards) for _, (hand, _) in world.query(Hand, Stake)] == [
        (13, 2),
        (11, 3),
        (12, 4),
    ]


@pytest.mark.parametrize(
    ("shoe", "keys", "expected"),
    [
        ("9,A,9,K", "y", 0),
        ("9,A,9,K", "n", -10),
        ("10,A,10,8", "ys", 5),
        ("A,A,K,8", "y", 10),
        ("9,K,9,A", "", -10),
    ],
)
def test_insurance_and_the_dealers_check(table, shoe, keys, expected):
    assert gain(table(shoe, keys)) == expected


@pytest.mark.parametrize(("h17", "expected"), [(False, 10), (True, -10)])
def test_the_dealer_stands_on_17_or_hits_a_soft_one(table, h17, expected):
    assert gain(table("10,6,8,A,4", "s", h17=h17)) == expected
    assert gain(table("10,7,8,10,4", "s", h17=h17)) == 10


def test_a_push_returns_the_bet_and_so_do_two_blackjacks(table):
    for world in (table("10,10,9,9", "s"), table("A,K,K,A")):
        assert "Bankroll 1000.00" in picture("blackjack", world)


def test_a_blackjack_on_5_wins_exactly_7_50(table):
    assert "Bankroll 1007.50" in picture("blackjack", table("A,9,K,7", bet=5))


def test_nothing_can_exceed_the_bankroll(start, table):
    world = table("8,A,8,7", "y", bankroll=14)
    assert legal_plays(world) == ("stand", "hit", "surrender")
    assert "too little" in picture("blackjack", play(world, "d"))
    assert play(start("blackjack", bankroll=33.5), "+" * 9).one(Table).bet == 3300
    assert play(start("blackjack"), "-" * 9).one(Table).bet == 100
    for bet in (0, -5, "2.5", 1001):
        with pytest.raises(BadInput):
            start("blackjack", bet=bet)


def test_a_player_with_less_than_1_is_offered_a_new_bankroll(table):
    world = table("10,10,6,9", "u", bankroll=1)
    assert "new bankroll of 1000" in picture("blackjack", world)
    assert "Bankroll 1000.00" in picture("blackjack", play(world, "."))


def test_the_shoe_is_shuffled_between_rounds_once_the_cut_card_is_out(start):
    world = start("blackjack", autopilot=True)
    shoe, left = world.one(Shoe), []
    for rounds in range(1, 200):
        world.run(results=rounds)
        left.append(len(shoe.cards))
    for before, after in zip(left, left[1:], strict=False):  # noqa: RUF007
        assert (after > before) == (before <= 78)


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(5))
def test_one_deck_dealt_to_the_end_never_hangs(start, seed):
    world = start("blackjack", seed, autopilot=True, decks=1, cut_percent=100, coach=seed == 0)
    world.run(results=30 if seed == 0 else 500)
    assert len(world.results) >= 30


@given(
    st.integers(0, 999),
    st.lists(st.sampled_from([*"..hsdxxuyn+-", 1, 5, 5, 5, 5]), min_size=30, max_size=150),
    st.sampled_from([7, 25.5, 1000]),
    st.sampled_from(["", "8,A,8,5,8,8", "A,6,A"]),
)
def test_cards_and_money_are_conserved_through_any_run_of_keys(seed, script, bankroll, stacked):
    with GAME.start(seed=seed, decks=1, bankroll=bankroll, deal_speed=1, shoe=stacked) as world:
        table, shoe, brought = world.one(Table), world.one(Shoe), bankroll * 100
        for step in script:
            if step == "." and table.phase == "betting" and table.bankroll < 100:
                brought += 100_000 - table.bankroll
            world.run(step) if isinstance(step, int) else world.act(KEYS[step])
            held = [card for _, hand in world.query(Hand) for card in hand.cards]
            assert sorted(shoe.cards + shoe.discards + held) == [e for e, _ in world.query(Card)]
            staked = table.insurance + sum(stake.bet for _, stake in world.query(Stake))
            won = sum(r.score * int(r.label.split()[-1]) for r in world.results)
            assert 0 <= table.bankroll == brought + won - staked * (table.phase != "betting")


def test_keys_pressed_during_a_deal_are_dropped(table):
    world = table("2,9,3,9,4,5")
    world.act(Choose("hit"))
    world.act(Choose("hit"))
    world.run()
    assert hands(world) == [[2, 3, 4]]


def test_the_hole_card_stays_hidden_until_the_dealer_plays(table):
    world = table("9,7,9,Q")
    assert "Q" not in picture("blackjack", world)
    assert "Q" in picture("blackjack", play(world, "s"))


def test_four_split_hands_and_a_very_long_one_show_every_card(table):
    world = table("2,5,2,K,2,2,8,2," + "A," * 8 + "3,3,3,3,3,3,3", "xxx" + "h" * 9)
    assert len(hands(world)[0]) == 11
    screen = picture("blackjack", play(world, "shhhsss"))
    cards = [world.get(card, Card) for _, hand in world.query(Hand) for card in hand.cards]
    dealt = Counter(RANK_NAMES[card.rank] + card.suit for card in cards)
    shown = Counter(re.findall(r"\w+[♠♥♦♣]", screen))
    assert dealt <= shown <= dealt + dealt  # A large card is named in two corners.


def test_the_tip_does_not_peek_at_the_hole_card(table):
    first, second = (picture("blackjack", table(f"10,10,6,{hole}", "t")) for hole in "59")
    for line in ("Tip: surrender.", "surrender -5.00  hit -5.35  stand -5.41  double -10.69"):
        assert line in first
        assert line in second


def test_the_coach_grades_each_decision_and_prices_a_mistake(table):
    world = table("6,6,5,10,10,10,5,6,6,10,10", "d.s", coach=True, bet=100)
    assert (world.one(Coach).graded, world.one(Coach).correct) == (2, 1)
    screen = picture("blackjack", world)
    assert "Accuracy 1/2 50%" in screen
    assert "Hard 11 against 6: double. Standing cost 8" in screen


def test_a_stacked_shoe_keeps_every_card_and_refuses_a_fifth_ace(start):
    world = start("blackjack", decks=1, shoe="a, t,K")
    assert ranks_of(world, world.one(Shoe).cards)[:-4:-1] == (1, 10, 13)
    with pytest.raises(BadInput, match="A is named 5 times, and 1 deck has 4"):
        start("blackjack", decks=1, shoe="A,A,A,A,A")


@pytest.mark.exhaustive
@pytest.mark.parametrize("rounds", [12_345])
def test_a_seed_gives_the_same_simulation_whatever_the_number_of_jobs(rounds):
    tallies = [simulate("blackjack", {"bankroll": 10**9}, 3, rounds, jobs) for jobs in (1, 3)]
    assert tallies[0] == tallies[1]
    assert tallies[0].count == rounds
