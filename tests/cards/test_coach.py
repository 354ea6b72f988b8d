from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_cards.blackjack.commands import Query
from arcade_cards.blackjack.house import Rules
from arcade_cards.blackjack.solver.chart import chart_for
from arcade_cards.blackjack.solver.coach import Spot, advise
from arcade_cards.blackjack.solver.gains import Gains, counts_of
from arcade_cards.cards import best_total

REFERENCE = Path(__file__).with_name("blackjack_values.txt").read_text().splitlines()[2:]


@pytest.mark.sampled(every=6)
@pytest.mark.parametrize("row", REFERENCE)
def test_values_match_an_independent_analyser(row):
    decks, hand, up, *expected = row.split()
    gains = advise(Query(decks=decks, hand=hand, dealer=up).spot()).gains
    for play, value in zip(("stand", "hit", "double", "split"), expected, strict=True):
        if value == "-":
            assert play not in gains
        else:
            tolerance = 1e-8 if play != "split" else 0.005
            assert gains[play] == pytest.approx(float(value), abs=tolerance)


def total(cards):
    return best_total(sum(cards), 1 in cards)


def naive_gains(hand, up, shoe, h17):
    """Deals the hole card first, as a table does, and averages over what the player cannot see."""

    def without(cards, card):
        return cards[: cards.index(card)] + cards[cards.index(card) + 1 :]

    def holes(unseen):
        return [card for card in unseen if total((up, card)) != 21]

    @cache
    def showdown(mine, dealer, rest):
        theirs = total(dealer)
        if theirs < 17 or (h17 and theirs == 17 and sum(dealer) == 7):
            return sum(
                showdown(mine, tuple(sorted((*dealer, c))), without(rest, c)) for c in rest
            ) / len(rest)
        return 1 if theirs > 21 or mine > theirs else -(mine < theirs)

    @cache
    def stand(cards, unseen):
        if total(cards) > 21:
            return -1
        ends = [showdown(total(cards), (up, hole), without(unseen, hole)) for hole in holes(unseen)]
        return sum(ends) / len(ends)

    def draw(then, cards, unseen):
        draws = [card for hole in holes(unseen) for card in without(unseen, hole)]
        return sum(then(tuple(sorted((*cards, c))), without(unseen, c)) for c in draws) / len(draws)

    @cache
    def best(cards, unseen):
        stood = stand(cards, unseen)
        return stood if total(cards) >= 21 else max(stood, draw(best, cards, unseen))

    return {
        "stand": stand(hand, shoe),
        "hit": draw(best, hand, shoe),
        "double": 2 * draw(stand, hand, shoe),
    }


cards = st.integers(1, 10)


@given(st.tuples(cards, cards), cards, st.lists(cards, max_size=5), st.booleans())
def test_values_hold_for_any_shoe_and_for_h17(hand, up, extra, h17):
    if total(hand) < 21:
        shoe = tuple(sorted([1, 6, 7, 8, 9, 10, 10, 10, *extra]))
        unseen = counts_of(list(shoe))
        advice = advise(
            Spot(hand, up, unseen, unseen, Rules(h17=h17), 1, ("stand", "hit", "double"))
        )
        assert advice.estimated == ("split",)
        assert advice.gains == pytest.approx(naive_gains(hand, up, shoe, h17), abs=1e-10)


def test_a_shoe_that_may_run_dry_gives_labelled_estimates():
    spot = Spot((10, 2), 5, counts_of([2, 3]), counts_of([10] * 20), Rules(), 1, ("stand", "hit"))
    assert advise(spot).estimated == ("stand", "hit")


def test_insurance_pays_only_when_over_a_third_of_the_unseen_cards_are_tens():
    def best(tens):
        unseen = counts_of([10] * tens + [5] * 20)
        return advise(Spot((9, 9), 1, unseen, unseen, Rules(), 1, ("decline", "insure"))).best

    assert (best(9), best(11)) == ("decline", "insure")


# Only from an ace to a 6 can the dealer reach a soft 17.
@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("up", "h17"),
    [(up, h17) for h17 in (False, True) for up in range(6 if h17 else 10, 0, -1)],
)
def test_the_chart_gives_away_next_to_nothing_against_the_coach(up, h17):
    # Only 3,4 stands for the hard totals below 8, which all hit and are slow to work out.
    for hand in combinations_with_replacement(range(1, 11), 2):
        if hand not in ((2, 3), (2, 4), (2, 5), (1, 10)):
            spot = Query(hand=hand, dealer=up, h17=h17).spot()
            gains = advise(spot).gains
            chart = next(p for p in chart_for(spot.rules).plays(hand, up) if p in spot.plays)
            assert gains[chart] > max(gains.values()) - 0.005, (hand, chart, gains)


@pytest.mark.exhaustive
@pytest.mark.parametrize("up", [1, 2])
@pytest.mark.parametrize("size", [52, 100, 400])
def test_the_short_cut_for_very_long_hands_changes_no_gain(up, size):
    shoe = counts_of(Random(size).sample([min(rank, 10) for rank in range(1, 14)] * 32, size))
    spot = Spot((1, 1), up, shoe, shoe, Rules(h17=True), 1, ("hit",))
    exact = Gains(shoe, up, spot.rules).of(spot.hand, spot.plays)
    assert advise(spot).gains == pytest.approx(exact, abs=1e-8)


def test_a_split_is_split_again_only_where_that_pays():
    gains = advise(Query(hand="10,10", dealer="9").spot()).gains
    assert gains["split"] == pytest.approx(0.225, abs=0.005)
