"""The three drills of counting, the discard tray, and what the scores make of them."""

import re

import pytest

from arcade_cards.blackjack.components import Coach, Countdown, IndexDrill, Quiz, Shoe, Table
from arcade_cards.blackjack.events import ChangeBet, Choose, Deal, Flip, Type
from arcade_cards.blackjack.house import Rules
from arcade_cards.blackjack.results import MOST_BARS, BlackjackStatistics, details_of
from arcade_cards.blackjack.rules.count_drills import LONGEST_MS
from arcade_cards.blackjack.rules.legality import legal_plays
from arcade_cards.blackjack.screen.furniture import draw_discards
from arcade_cards.cards import Card
from arcade_ecs import Canvas, Outcome, Played, testing
from arcade_ecs.screens.menu import score_table
from arcade_ecs.storage.score_pages import kinds_in
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.look_and_sound import RICHEST
from cards.blackjack_play import hands, play, said, words
from support import command

DRILLS = ("deck", "true-count", "indexes")


def answer(world, number):
    for action in (*map(Type, str(number)), Deal()):
        world.act(action)
    return world


def count_down(world, pause_ms=0):
    """Turns every card, and gives the count that a player would have."""
    world.act(Deal())
    deck, seen = world.one(Countdown), []
    while world.one(Quiz).stage == "counting":
        seen += [world.get(card, Card) for card in deck.cards[len(seen) : deck.turned]]
        world.run(pause_ms)
        world.act(Flip())
    assert len({(card.rank, card.suit) for card in seen}) == len(seen)
    return sum((2 <= card.rank <= 6) - (card.rank == 1 or card.rank >= 10) for card in seen)


@pytest.mark.parametrize("size", [(54, 17), (80, 24), (120, 36)])
@pytest.mark.parametrize("drill", DRILLS)
def test_a_drill_first_says_what_hi_lo_is_and_what_to_do(start, drill, size):
    screen = said(start("blackjack", drill=drill), *size)
    assert "It starts at 0 after a shuffle" in screen
    assert "2 3 4 5 6 7 8 9 10 J Q K A add 1 no change subtract 1" in screen
    assert ("divided by the decks left" in screen) == (drill != "deck")
    assert {"deck": "how.", "true-count": "true count.", "indexes": "index."}[drill] in screen
    assert "enter start" in screen


def test_the_warm_up_gives_each_cards_value_and_then_leads_to_a_deck(start):
    world = start("blackjack", drill="deck")
    world.act(Deal())
    assert "This card counts" in said(world)
    assert "The count is now" in said(world)
    world = start("blackjack", drill="deck")
    screen = said(answer(world, count_down(world)))
    assert "Now try a deck against the clock." in screen
    assert "by ones" in screen


@pytest.mark.parametrize(("arrows", "label"), [(1, "by ones, 24.0 s"), (2, "by pairs, 12.0 s")])
def test_a_deck_is_counted_down_against_the_clock_by_ones_and_by_pairs(start, arrows, label):
    world = start("blackjack", drill="deck")
    for _ in range(arrows):
        world.act(ChangeBet(1))
    count = count_down(world, 500)
    world.act(Deal())  # One press too many is no answer.
    world.run(9000)
    assert (answer(world, count).result.outcome, world.result.label) == (Outcome.WON, label)
    assert world.one(Table).bankroll == 100_000


def test_a_wrong_count_is_shown_card_by_card(start):
    world = start("blackjack", drill="deck")
    screen = said(answer(world, count_down(world) + 20))
    assert world.result.outcome is Outcome.LOST
    assert "Each card, and under it the count so far" in screen


def test_a_deck_that_is_left_alone_runs_out_of_time(start):
    world = play(start("blackjack", drill="deck"), ".")
    assert (world.now, world.result.outcome) == (LONGEST_MS, Outcome.LOST)
    assert "Time is up." in said(world)


@pytest.mark.parametrize("decks", range(1, 9))
def test_the_true_count_is_right_to_the_whole_number_on_either_side(start, decks):
    world = start("blackjack", drill="true-count", decks=decks)
    for number in range(40):
        world.act(Deal())
        shoe, running = world.one(Shoe), world.one(Quiz).running
        true = running * 52 / (shoe.size - len(shoe.discards))
        assert abs(running) <= min(len(shoe.cards), len(shoe.discards))
        given = int(true // 1) + (0, true % 1 > 0, 2, -1)[number % 4]
        assert (answer(world, given).result.outcome is Outcome.WON) == (number % 4 < 2)


def test_the_true_count_is_asked_from_the_tray_alone_and_then_worked_out(start):
    world = play(start("blackjack", drill="true-count"), ".")
    running, left = world.one(Quiz).running, len(world.one(Shoe).cards) // 52
    assert "leaves" not in said(world)
    assert f"+{running} divided by {left} is +{running // left}." in said(answer(world, 0))


@pytest.mark.parametrize(("decks", "height"), [(6, 6), (6, 16), (8, 6), (2, 9), (8, 3), (1, 6)])
def test_the_stack_in_the_tray_stands_level_with_the_mark_for_its_decks(decks, height):
    marks = 0
    for played in range(decks):
        draw_discards(Canvas.over(frame := Frame(12, height, RICHEST)), 52 * played, decks)
        lines = frame.text().split("\n")
        for y in (y for y, line in enumerate(lines) if f"_{played}" in line):
            marks += 1
            assert ["█" in line for line in lines] == [n > y for n in range(height)]
    assert marks >= min(decks, 3)


def test_with_the_count_hidden_the_table_shows_the_tray_and_no_number_of_cards(table):
    world = table("10,9,10,9", count=True)
    assert "308 of 312" in said(world)
    screen = said(play(world, "k"))
    assert ("312" in screen, "308" in screen, "decks played" in screen) == (False, False, True)


def test_the_drill_of_the_indexes_asks_on_both_sides_of_each_and_names_it(start):
    world, sides, cases = start("blackjack", drill="indexes"), set(), set()
    for number in range(60):
        posed = play(world, ".").one(IndexDrill).posed
        above, index, below = posed.index
        assert set(legal_plays(world)) == {above, below}
        assert posed.kind != "hard" or sum(hands(world)[0]) == posed.number
        right, wrong = (above, below) if posed.true >= index else (below, above)
        world.act(Choose(right if number % 5 else wrong))
        world.run()
        assert (world.result.outcome is Outcome.WON) == bool(number % 5)
        sides.add(posed.true >= index)
        cases.add((posed.kind, posed.number, posed.up))
        if number < 5:
            assert f" up, {below} below that." in said(world)
    assert (len(sides), ("insurance", 0, 1) in cases, len(cases) > 8) == (2, True, True)
    assert (world.one(Coach).mistakes, world.one(Table).bankroll) == ({}, 100_000)


def test_the_drill_of_the_indexes_deals_once_the_solver_has_answered(start):
    world = start("blackjack", drill="indexes")
    world.act(Deal())
    assert world.one(Table).phase == "betting"
    world.run()
    assert "The true count is" in said(world)


@pytest.mark.parametrize(("case", "instead"), [("soft 18 4", "stand"), ("soft 17 4", "hit")])
def test_a_drill_says_what_to_do_where_a_double_is_not_allowed(start, case, instead):
    world = start("blackjack", drill="mistakes", mistakes=f"{case}=9")
    world.run()
    assert f"If you cannot double, {instead}." in said(play(world, "u"))


@pytest.mark.parametrize("drill", DRILLS)
def test_the_bot_passes_every_drill(start, drill):
    world = start("blackjack", drill=drill, autopilot=True)
    world.run(results=8)
    assert {result.outcome for result in world.results} == {Outcome.WON}


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "mode", [{"spread": "1-12", "coach": True}, {"spread": "2-8", "ask_count": 2}]
)
async def test_random_play_finds_no_fault_with_a_spread(mode):
    await testing.check("blackjack", options=mode, steps=80)


def summed(*rounds):
    statistics = BlackjackStatistics({})
    for details in rounds:
        outcome = Outcome.WON if details.get("won", True) else Outcome.LOST
        statistics.add(
            Played(outcome, 0, details.get("ranked", True), "2020-03-01T12:00:00Z", details)
        )
    return statistics


def test_the_scores_show_the_bankroll_over_time_in_a_line_that_stays_short():
    rounds = [{"staked": 10, "gain": 1, "bankroll": 1001 + n} for n in range(999)]
    heading, (line, *figures) = summed(*rounds, {"staked": 0, "bankroll": 5}).tables()[0]
    assert heading == ("bankroll over 999 rounds", "last", "first", "lowest", "highest")
    assert figures == ["1999.00", "1000.00", "1000.00", "1999.00"]
    assert (line[0], line[-1], sorted(line) == list(line)) == ("▁", "█", True)
    assert MOST_BARS / 2 < len(line) <= MOST_BARS + 1


@pytest.mark.exhaustive
async def test_the_scores_lead_with_the_bankroll_which_no_practice_table_changes(arcade):
    async def lose_or_win(*keys, **options):
        async with testing.play("blackjack", folder=arcade.folders.data, **options) as pilot:
            while pilot.world.one(Table).bankroll == start_cents(pilot) or not pilot.world.result:
                for key in ("enter", *keys, "n", "s"):
                    await pilot.press(key)
                    await pilot.wait(3000)
            return pilot.world.one(Table).bankroll / 100

    def start_cents(pilot):
        return round(100 * pilot.world.options.bankroll)

    await lose_or_win(seed=1, coach=True)
    assert "practice bankroll over" in (printed := command("scores", "blackjack").stdout)
    assert "\n  bankroll" not in printed
    own = await lose_or_win()
    assert f"all levels\n  bankroll {own:.2f}" in command("scores", "blackjack").stdout
    helped = await lose_or_win("t")
    await lose_or_win(seed=2, coach=True, bet=500)
    assert f"all levels\n  bankroll {helped:.2f}" in command("scores", "blackjack").stdout


def test_a_round_deserves_its_bet_times_the_edge_less_the_cost_of_its_mistakes(table):
    coached = details_of(table("10,10,6,9", "s", coach=True, bet=100))
    counted = {"bet": 100, "gain": 150, "edge": 0.02}
    flat = {"bet": 1000, "gain": 0, "rules": [*Rules()]}
    assert summed(coached, counted, flat).tables()[1][1:] == [
        ("with the coach", "-100.00", "-4.43", "-95.57", "1"),
        ("no coach, if played right", "+150.00", "-1.31", "+151.31", "2"),
    ]


def test_the_next_drill_is_the_weakest_or_else_the_first_not_yet_passed():
    def hand(kind, right, times=20):
        return [{"decisions": [[kind, 9, 2, "hit", right, 0]]}] * times

    chart = hand("hard", True) + hand("soft", True) + hand("pairs", True)
    deck = [{"drill": "deck", "pace": "by ones", "took_ms": 31_250}] * 5
    assert summed().next_drill() == "hard"
    assert summed(*hand("hard", True)).next_drill() == "soft"
    assert summed(*hand("pairs", False, 1)).next_drill() == "pairs"
    assert summed(*hand("pairs", False), *chart).next_drill() == "deck"
    assert summed(*chart, *deck).next_drill() == "true-count"
    assert summed(*chart, {**hand("hard", False)[0], "by_index": [True]}).next_drill() == "indexes"
    assert summed(*deck).tables()[0][1] == ("deck", "5/5", "best 31.2 s by ones")


@pytest.mark.exhaustive
async def test_the_scores_and_the_menu_show_the_bankroll_luck_and_the_next_drill(arcade):
    async with testing.play("blackjack", folder=arcade.folders.data, shoe="A,9,K,7") as pilot:
        await pilot.press("enter")
        await pilot.wait(3000)
        await pilot.press("esc")
        await pilot.click(*pilot.find("Scores"))
        await pilot.press("enter")
        for text in (words(pilot.text), words(command("scores", "blackjack").stdout)):
            assert re.search("ll levels:? next drill hard", text)
            assert "1015.00 1000.00 1000.00 1015.00" in text
            assert "if played right +15.00 -0.03 +15.03 1" in text


@pytest.mark.exhaustive
async def test_the_top_ten_has_only_rounds_that_won_and_is_not_printed(arcade):
    async with testing.play("blackjack", folder=arcade.folders.data) as pilot:
        while not {"won", "lost"} <= {result.outcome for result in pilot.world.results}:
            for key in ("enter", "n", "d"):
                await pilot.press(key)
                await pilot.wait(3000)
    printed = command("scores", "blackjack").stdout
    assert not re.search(r"^ +[0-9]+\. ", printed, re.MULTILINE)
    (page,) = arcade.scores.pages(kinds_in(arcade.catalogue, "blackjack"), "blackjack")
    listed = score_table.top_table(page)[1:]
    assert listed
    assert all("+" in line and "won" in line for line in listed)
