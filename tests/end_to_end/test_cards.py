import json

import pytest

from support import DOWN, ENTER, Terminal, click, command, refusal


@pytest.mark.exhaustive
def test_two_people_play_a_round_and_the_other_starts_the_next():
    with Terminal("duel", "--players", "Ann", "Zoë", "--deck=13,12,9", "--deal-speed=500") as game:
        game.wait("Ann's turn")
        game.send("hh", then="Zoë's turn")
        game.send("r", then="Finish this round first")
        game.send("T", then="Tip: hit")
        game.send("h", then="Ann's turn")
        game.send("h", then="ZOË WINS")
        game.wait("No mistakes")
        game.send(ENTER, then="Zoë's turn")
        game.send("s", then="Ann's turn")
        game.send("s", then="DRAW")
        game.send("r", then="Start a new game?")


@pytest.mark.exhaustive
def test_a_hand_of_blackjack_offers_only_legal_plays():
    with Terminal("blackjack", "--shoe=8,6,8,10,3,10,10,K", "--deal-speed=5", "--coach") as game:
        game.wait("Bankroll 1000.00")
        game.send(DOWN + ENTER, then="x split")
        game.send("x", then="▸ 11 ◂")
        assert "x split" not in game.text
        assert "u surrender" not in game.text
        game.send("d", then="▸ 18 ◂")
        game.send("s", then="Bankroll 1015.00")
        game.wait("Accuracy 3/3")


def test_analyze_prints_json():
    duel = json.loads(command("duel", "analyze", "--mine=4,10", "--theirs=1,12", "--json").stdout)
    assert (duel["hit"], duel["stand"], duel["best"]) == (-16 / 63, -1 / 3, "hit")
    hand = json.loads(command("blackjack", "analyze", "--hand=k,6", "--dealer=10", "--json").stdout)
    assert (hand["split"], hand["surrender"], hand["best"]) == (None, -0.5, "surrender")
    assert hand["stand"] == pytest.approx(-0.540954439)


@pytest.mark.sampled(every=6)
@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("duel analyze --mine 4 --theirs 4", "named twice"),
        ("duel analyze --mine 13,12", "totals 25"),
        ("blackjack analyze --decks 1 --hand A,A --dealer A --seen A,A", "5 times"),
        ("blackjack analyze --hand 10,Z --dealer 5", "'Z' is not a card"),
        ("blackjack analyze --hand 10,6", "--dealer"),
        ("blackjack --bet 0", "--bet"),
        ("blackjack --bet 50 --bankroll 20", "more than the bankroll"),
    ],
)
def test_impossible_cards_and_bad_bets_are_named(args, cause):
    assert cause in refusal(*args.split())


@pytest.mark.exhaustive
def test_simulate_prints_the_promised_fields():
    duel = json.loads(command("duel", "simulate", "--games=50", "--json").stdout)
    assert duel["wins"] + duel["losses"] + duel["draws"] == duel["games"] == 50
    table = json.loads(
        command("blackjack", "simulate", "--rounds=10000", "--seed=1", "--json").stdout
    )
    assert table["rounds"] == 10_000
    assert table["standard_error_percent"] == pytest.approx(1.14, abs=0.05)
    assert abs(table["house_edge_percent"] - 0.35) < 3 * table["standard_error_percent"]


def test_the_mouse_sets_the_bet():
    with Terminal("blackjack") as game:
        game.wait("Your bet is 10")
        game.send(click(*game.find("▴")[0]), then="Your bet is 15")
        game.send(click(*game.find("▾")[0]), then="Your bet is 10")
