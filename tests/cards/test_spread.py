"""A counter's bets, and what `simulate --spread` makes of them."""

import json
from math import exp

import pytest

from arcade_cards.blackjack.commands import report
from arcade_cards.blackjack.components import Ramp, Table
from arcade_cards.blackjack.house import Rules
from arcade_cards.blackjack.options import BlackjackOptions
from arcade_cards.blackjack.results import details_of
from arcade_cards.blackjack.rules.spread import units
from arcade_cards.blackjack.solver.hi_lo import COUNTS, EdgeModel, average_round, edge_at
from arcade_cards.blackjack.solver.indexes import indexes_for
from arcade_ecs import BadInput, Tally
from cards.blackjack_play import at_count, play, said
from support import command

PUSHES = "9,9,8,8," * 4


def bet(world):
    return world.one(Table).bet // 100


@pytest.fixture
def counted(start):
    """A table after one round that leaves the count as it was set."""

    def counted(running, keys="", **options):
        return play(at_count(start("blackjack", shoe=PUSHES, **options), running), keys + ".s")

    return counted


@pytest.mark.parametrize("typed", ["1-12", "12", " 1 to 12 ", "1:12", "1\u201312", "01-12"])
def test_a_spread_is_read_as_people_write_it(typed):
    assert BlackjackOptions(spread=typed).units == (1, 12)


@pytest.mark.parametrize("typed", ["", "12-1", "0-8", "1-101", "1-2-3", "1.5-8", "many"])
def test_a_bad_spread_is_refused(typed):
    with pytest.raises(BadInput, match="not a spread such as 1-12"):
        BlackjackOptions(spread=typed)


@pytest.mark.parametrize(("running", "wanted"), [(-10, 10), (0, 10), (12, 50), (30, 120)])
def test_a_spread_sets_the_bet_by_the_true_count(counted, running, wanted):
    assert bet(counted(running, spread="1-12")) == wanted


def test_the_count_alone_suggests_a_bet_and_leaves_it_to_the_player(counted):
    world = counted(30, count=True)
    assert (bet(world), "Suggested bet 80." in said(world)) == (10, True)


@pytest.mark.exhaustive
def test_the_bet_rises_only_where_the_player_has_the_edge(start):
    world = play(start("blackjack", count=True, payout="6:5", h17=True, decks=8), "")
    world.run()
    raised = [true for true in range(-10, 13) if units(world, true) > 1]
    assert raised[0] >= 4
    assert all(edge_at(world.one(Ramp).edges, true) > 0 for true in raised)


@pytest.mark.parametrize("options", [{"count": True}, {"spread": "1-8"}])
def test_a_bet_that_the_player_picks_at_a_low_count_is_the_unit(counted, options):
    world = counted(0, "25", **options)
    assert "Suggested bet 25." in said(world)
    assert "Suggested bet 200." in said(at_count(world, 30))
    assert "Suggested bet 200." in said(play(world, "150.s"))


def test_a_spread_shows_its_whole_rule_before_the_first_round(start):
    (world := start("blackjack", spread="1-12")).run()
    assert "Bet 10. From a true count of +2 bet 50, +3 bet 80, +4 bet 120." in said(world)


@pytest.mark.parametrize("decks", [1, 6, 8])
def test_the_count_averages_zero_but_for_the_cut_card(decks):
    edges = [true / 1000 + 0.25 for true in COUNTS]
    bet, gain = average_round(EdgeModel(edges, [0] * len(COUNTS)), (2, 2), decks, 20)
    assert (bet, gain) == pytest.approx((2, 0.5), abs=0.001)
    assert gain < 0.5


@pytest.mark.exhaustive
def test_the_published_half_percent_of_the_money_bet_is_earned_at_a_usual_penetration():
    """The source, a test of Wong's indexes at derosacasino.com/2, names no penetration."""
    model = indexes_for(Rules(surrender=False)).model
    bet, gain = average_round(model, (1, 8), 6, 72)
    assert gain / bet == pytest.approx(0.005, abs=0.0005)


def test_the_least_of_a_spread_is_the_first_bet(start):
    assert bet(start("blackjack", spread="2-10", bet=5)) == 10


def test_a_spread_stays_within_the_bankroll_and_falls_before_a_shuffle(counted):
    assert bet(counted(30, spread="1-12", bankroll=45)) == 45
    assert bet(counted(30, spread="1-12", penetration=10)) == 10


@pytest.mark.parametrize(
    ("running", "typed", "remark"),
    [
        (30, "110", "Right. Your bet of 110 suited a true count of +5.6."),
        (30, "20", "A mistake. You bet 20, and a true count of +5.6 called for 120."),
        (0, "20", "A mistake. You bet 20, and a true count of +0.0 called for 10."),
    ],
)
def test_the_coach_grades_a_bet_that_the_player_has_sized(counted, running, typed, remark):
    world = play(counted(running, spread="1-12", coach=True), typed + ".")
    assert remark in said(world)
    assert ("A mistake" in said(play(world, "s"))) == ("mistake" in remark)
    assert details_of(world)["bet_right"] == ("Right" in remark)


def test_a_bet_that_the_table_has_set_earns_no_grade(counted):
    assert "bet_right" not in details_of(play(counted(30, spread="1-12", coach=True), ".s"))


def test_with_the_count_hidden_the_player_sizes_the_bets_from_the_whole_rule(counted):
    world = play(counted(0, spread="1-12", coach=True, ask_count=9), "")
    play(at_count(world, 30), ".s")
    assert bet(world) == 10
    assert "Bet 10. From a true count of +2 bet 50, +3 bet 80, +4 bet 120." in said(world)
    assert "A mistake. You bet 10, and the count called for 120." in said(world)


def test_the_scores_of_a_spread_add_up_to_the_money_won(start):
    world = start("blackjack", autopilot=True, spread="1-12", credit=10**6, bet=7)
    before, bets = world.one(Table).bankroll, set()
    for rounds in range(1, 400):
        world.run(results=rounds)
        bets.add(bet(world))
    assert 7 * sum(result.score for result in world.results) == world.one(Table).bankroll - before
    assert len(bets) >= 3


@pytest.mark.exhaustive
def test_the_risk_of_ruin_follows_from_the_gain_and_its_swing():
    def figures(mean):
        tally = Tally(score_sum=mean * 10**6, score_squares=(300**2 + mean**2) * 10**6)
        tally.outcomes["won"] = 10**6
        return report(tally, BlackjackOptions(spread="1-12", bankroll=5000))

    found = figures(2)
    assert (found["gain_per_100_rounds"], found["standard_error"]) == pytest.approx((20, 3), 1e-5)
    assert found["risk_of_ruin_percent"] == pytest.approx(100 * exp(-2 * 0.2 * 5000 / 30**2), 1e-4)
    assert found["risk_at_least_percent"] < 10.8 < found["risk_at_most_percent"]
    assert found["bankroll_for_5_percent_risk"] == pytest.approx(6741, abs=1)
    assert figures(-1)["risk_of_ruin_percent"] == 100
    assert "bankroll_for_5_percent_risk" not in figures(-1)


@pytest.mark.exhaustive
def test_simulate_takes_a_spread_and_a_bankroll_that_never_limits_the_bets():
    flags = ("blackjack", "simulate", "--spread", "1-12", "--rounds", 600, "--seed", 1, "--json")
    poor, rich = (json.loads(command(*flags, "--bankroll", n).stdout) for n in (20, 50_000))
    assert (poor["bankroll"], rich["bankroll"], poor["rounds"]) == (20, 50_000, 600)
    assert poor["gain_per_100_rounds"] == rich["gain_per_100_rounds"]
    assert poor["deviation_per_round"] > 15
