"""The coach's lessons, the drills, the count, and what the scores keep of them."""

from collections import Counter

import pytest

from arcade_cards.blackjack.components import Coach, Count, Shoe, Table, dealers_hand
from arcade_cards.blackjack.events import Choose, Deal
from arcade_cards.blackjack.mistakes import name_of
from arcade_cards.blackjack.results import BlackjackStatistics
from arcade_cards.blackjack.rules.counting import reading
from arcade_cards.blackjack.rules.drill import NEXT_HAND_MS, pool
from arcade_cards.blackjack.solver.chart import chart_for, row_of
from arcade_cards.cards import ranks_of
from arcade_ecs import Outcome, Played, testing
from cards.blackjack_play import hands, play, said, words
from sessions import begin, next_bankroll
from sessions import play as play_session
from support import command, sampled


@pytest.mark.parametrize("size", [(54, 17), (80, 24), (120, 36), (200, 56)])
def test_the_coach_names_the_hand_the_better_play_and_the_cost_in_money(table, size):
    screen = said(table("10,10,6,9", "s", coach=True, bet=100), *size)
    assert "A mistake. Hard 16 against 10: surrender. Standing cost 4.10 on average." in screen


@pytest.mark.parametrize("key", "sh")
def test_where_the_chart_and_the_exact_cards_differ_neither_is_a_mistake(table, key):
    screen = said(table("10,4,2,7,K", key, coach=True))
    assert "Accuracy 1/1 100%" in screen
    assert "the chart says stand, the exact cards hit. The chart goes by totals alone." in screen


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("shoe", "keys", "lesson"),
    [
        (
            "4,9,5,6,2,2,3,10,3,2,10",
            "hhs.s",
            "says hit, the exact cards stand. The shoe is now rich",
        ),
        ("K,Q,J,10,K,Q,J,10,9,4,4,9", "s.s.s", "stand, the exact cards hit. The shoe is now short"),
        (
            "4,9,5,6,2,2,3,7,A,5,9",
            "hhs.y",
            "decline, the exact cards insure. The shoe is now rich",
        ),
    ],
)
def test_the_coach_says_how_the_shoe_has_changed_the_best_play(table, shoe, keys, lesson):
    assert lesson in said(table(shoe, keys, coach=True, decks=1, no_surrender=True))


def test_a_round_ends_on_its_costliest_mistake(table):
    world = table("6,6,5,10,2,7,10", "hh", coach=True)
    assert "Hard 13 against 6: stand. Hitting cost" in said(world)
    assert "Hard 11 against 6: double. Hitting cost" in said(play(world, "s"))


def drilled(world):
    """Waits for the next hand, and gives its case and the chart's play."""
    if world.one(Table).phase == "betting":
        world.act(Deal())
    world.run(1000)
    (hand,), up = hands(world), dealers_hand(world).values[0]
    return (row_of(hand), up), chart_for(world.options.rules).plays(hand, up)[0]


def answer(world, play):
    world.act(Choose(play))
    world.run(1)


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("kind", ["hard", "soft", "pairs"])
def test_a_drill_deals_its_kind_of_hand_for_no_money(start, kind):
    world, cases = start("blackjack", drill=kind, bankroll=1), set()
    for number in range(1, 21):
        case, best = drilled(world)
        answer(world, best)
        cases.add(case)
        assert (world.result_count, world.result.outcome) == (number, Outcome.WON)
        assert world.one(Table).bankroll == 100
    assert {row.kind for row, _ in cases} == {kind}
    assert len(cases) > 12


def test_a_right_answer_brings_the_next_hand_and_a_wrong_one_waits(start):
    world = start("blackjack", drill="mistakes", mistakes="hard 11 6=9")
    answer(world, drilled(world)[1])
    world.run(NEXT_HAND_MS + 300)
    assert world.one(Table).phase == "playing"
    answer(world, "stand")
    play(world, "5+h")
    assert world.one(Table).phase == "betting"
    assert "Hard 11 against 6: double. Standing costs 8." in said(world)
    assert "Deal first" not in said(world)
    assert world.one(Table).bet == 1000


def test_a_drill_brings_back_most_often_what_goes_wrong(start):
    world = start("blackjack", drill="soft")
    case, _ = drilled(world)
    answer(world, "surrender")
    often = Counter(pool("soft", world.one(Coach).mistakes))
    assert often.pop(name_of(case)) >= 30 * max(often.values())


def test_a_mistake_is_drilled_until_it_is_answered_right_twice(start):
    world = start("blackjack", drill="mistakes", mistakes="soft 18 9=2")
    for _ in range(2):
        assert drilled(world) == ((("soft", 18), 9), "hit")
        answer(world, "hit")
    assert "Drill all hands" in said(world)


def test_mistakes_last_from_run_to_run_and_a_drill_leaves_the_bankroll_alone(arcade):
    begin(arcade, "blackjack", bankroll=77).close()
    session = begin(arcade, "blackjack", drill="soft")
    case, _ = drilled(session.world)
    play_session(session, Choose("surrender"), 100).close()
    session = begin(arcade, "blackjack", drill="mistakes")
    assert drilled(session.world)[0] == case
    session.close()
    assert next_bankroll(arcade) == 77
    assert "accuracy 0/1 0%" in command("scores", "blackjack").stdout


@pytest.mark.exhaustive  # It waits for the indexes of one deck.
def test_the_count_is_hi_lo_over_the_cards_seen_and_the_true_count_is_per_deck_unseen(table):
    world = table("2,6,3,K,7,A", count=True, decks=1)
    assert "Count +3 True +3.2" in said(world)
    assert "Count +3 " in said(play(world, "h"))
    assert "Count +1 True +1.1" in said(play(world, "s"))


@pytest.mark.parametrize("options", sampled([{}, {"no_hole_card": True}], every=2))
def test_the_count_starts_again_with_each_shuffle(start, options):
    world = start("blackjack", autopilot=True, count=True, penetration=10, **options)
    for rounds in range(1, 40):
        world.run(results=rounds)
        left = Counter(ranks_of(world, world.one(Shoe).cards))
        seen = {rank: 24 - left[rank] for rank in range(1, 14)}
        low, high = (sum(map(seen.get, r)) for r in ((2, 3, 4, 5, 6), (1, 10, 11, 12, 13)))
        assert reading(world).running == low - high


@pytest.mark.exhaustive
def test_the_suggested_bet_follows_the_true_count_as_far_as_the_bankroll_and_the_cut_card(table):
    def suggestion(**options):
        return said(table("2,6,3,5,6", "s", count=True, **options))

    assert "Suggested bet 10." in suggestion()
    assert "Suggested bet 80." in suggestion(decks=1)
    assert "Suggested bet 25." in suggestion(decks=1, bankroll=35)
    assert "A shuffle comes next. Suggested bet 10." in suggestion(decks=1, penetration=5)


def test_a_hidden_count_is_asked_for_and_the_answers_are_marked(table):
    world = table("K,Q,J,9,2,6,3,5,6", "ks", count=True)
    assert "Count hidden" in said(world)
    assert "Suggested" not in said(world)
    assert "What is the running count?" in said(play(world, ".h"))
    assert "Yes, -3." in said(play(world, "~34<."))
    assert "It is +2, not +1." in said(play(world, ".s+."))
    assert "Count hidden, 1 of 2 right" in said(world)
    assert world.one(Table).bet == 1000
    assert "Count +2" in said(play(world, "k"))


def test_the_count_can_be_asked_for_every_few_rounds(table):
    world, asked = table("K,Q,J,9," * 3 + "K,Q,J,9", ask_count=2), []
    for _ in range(4):
        asked.append(play(world, "s").one(Count).typed is not None)
        play(world, "0.." if asked[-1] else ".")
    assert asked == [False, True, False, True]


def test_a_player_who_is_broke_is_asked_for_the_count_before_a_new_bankroll(table):
    world = table("10,10,6,9", "s", ask_count=1, bankroll=10)
    assert "What is the running count?" in said(world)
    assert "out of money" in said(play(world, "0."))


def test_statistics_keep_accuracy_by_day_and_the_costliest_hands():
    statistics = BlackjackStatistics({})
    for day in range(1, 10):
        decisions = [["hard", 16, 10, "hit", False, 10], ["soft", 18, 9, "hit", day > 1, 0]]
        decisions += [["pairs", 1, 1, "split", False, 500]] * (day == 9)
        details = {"decisions": decisions, "count_right": day % 3 == 0}
        statistics.add(Played(Outcome.LOST, 0, False, f"2020-03-0{day}T12:00:00Z", details))
    statistics.add(Played(Outcome.WON, 0, True, "2020-03-10T12:00:00Z", {}))
    assert statistics.figures() == {
        "accuracy": "8/19 42%",
        "mistakes cost": "5.90",
        "count accuracy": "3/9 33%",
        "next drill": "hard",
    }
    costliest, _drills, days = statistics.tables()
    assert costliest[1:] == [
        ("a pair of aces against an ace", "5.00", "1", "split"),
        ("hard 16 against 10", "0.90", "9", "hit"),
        ("soft 18 against 9", "-", "1", "hit"),
    ]
    assert (len(days), days[1][:3], days[-1][1]) == (8, ("2020-03-03", "50%", "2"), "33%")


@pytest.mark.exhaustive
async def test_the_menu_and_the_scores_command_show_the_coachs_record(arcade):
    options = {"coach": True, "ask_count": 1, "shoe": "10,10,6,9,A,9,K,7"}
    async with testing.play("blackjack", folder=arcade.folders.data, **options) as pilot:
        for keys in ("enter", "s", "- 1 enter enter"):
            await pilot.press(*keys.split())
            await pilot.wait(3000)
        await pilot.press("esc")
        await pilot.click(*pilot.find("Scores"))
        await pilot.press("enter")
        for text in (pilot.text, command("scores", "blackjack").stdout):
            assert "accuracy 0/1 0%" in text
            assert "count accuracy 1/1 100%" in text
            assert "hard 16 against 10 0.41 1 surrender" in words(text)


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("way_back", ["Continue", "Blackjack"])
async def test_esc_between_rounds_keeps_the_shoe_the_count_and_the_coachs_record(way_back):
    def state(world):
        coach = world.one(Coach)
        return world.one(Shoe), world.one(Count), coach.graded, coach.correct, coach.lost_cents

    async with testing.play("blackjack", coach=True, ask_count=50) as pilot:
        while not pilot.world.one(Coach).mistakes:
            for key in ("enter", "n", "s"):
                await pilot.press(key)
                await pilot.wait(4000)
        before = state(pilot.world)
        await pilot.press("esc", *["down"] * 5 * (way_back == "Blackjack"), "enter")
        assert state(pilot.world) == before
        assert f"/{before[2]} " in pilot.text
