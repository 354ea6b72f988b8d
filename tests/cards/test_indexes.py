"""The index plays: their figures, their cache, the chart's page, and a counter's grades."""

import json
import pickle

import pytest
from click.testing import CliRunner

from arcade_cards.blackjack.commands import indexes as indexes_command
from arcade_cards.blackjack.components import Coach
from arcade_cards.blackjack.events import Deal
from arcade_cards.blackjack.house import Rules
from arcade_cards.blackjack.screen.view import BlackjackView
from arcade_cards.blackjack.solver import indexes
from arcade_cards.blackjack.solver.chart import chart_for
from arcade_cards.blackjack.solver.hi_lo import edge_at
from arcade_cards.blackjack.solver.indexes import by_the_book, indexes_against, indexes_for
from arcade_ecs import Canvas, testing
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.look_and_sound import RICHEST
from cards.blackjack_play import FOUR_LOW_ROUNDS, at_count, play, said, words

# Schlesinger's Illustrious 18, less insurance, and his Fab 4. docs/methods.md names the source.
PUBLISHED = {
    "stand": "16 10 0, 15 10 4, 16 9 5, 13 2 -1, 13 3 -2, 12 2 3, 12 3 2, 12 4 0, 12 5 -2, 12 6 -1",
    "double": "10 10 4, 10 A 4, 11 A 1, 9 2 1, 9 7 3",
    "split": "10 5 5, 10 6 4",
    "surrender": "14 10 3, 15 10 0, 15 9 2, 15 A 2",
}
ALL = ("stand", "hit", "double", "split", "surrender")


@pytest.mark.exhaustive
def test_six_decks_are_within_one_point_of_the_published_indexes():
    found = json.loads(CliRunner().invoke(indexes_command, ["--json"]).stdout)
    ours = {(one["hand"], one["dealer"], one["play"]): one["index"] for one in found["indexes"]}
    assert found["insurance"] == 3
    for name, plays in PUBLISHED.items():
        for hand, dealer, index in map(str.split, plays.split(", ")):
            kind = "pair" if name == "split" else "hard"
            assert abs(ours[f"{kind} {hand}", dealer, name] - int(index)) <= 1, (hand, dealer)
    assert {play for *_, play in ours} == PUBLISHED.keys()


def test_the_command_prints_a_grid_for_each_play():
    printed = words(CliRunner().invoke(indexes_command).stdout)
    assert "Take insurance from a true count of +3." in printed
    assert "stand 2 3 4 5 6 7 8 9 10 A 12 +3 +2 0 -2 -1 . . . . ." in printed


@pytest.mark.exhaustive
def test_an_index_is_computed_for_the_rules_in_force():
    def against_an_ace(**rules):
        found = indexes_against(Rules(**rules), 1).indexes
        return {(*index.row, index.play): index.true for index in found}

    usual = against_an_ace()
    assert against_an_ace(h17=True)["hard", 11, "double"] < usual["hard", 11, "double"]
    assert against_an_ace(decks=1)["insurance", 0, "insure"] < usual["insurance", 0, "insure"]
    european = against_an_ace(hole_card=False, surrender=False)
    assert not {("hard", 10, "double"), ("hard", 15, "surrender")} & european.keys()


def test_the_edge_starts_at_the_charts_and_rises_about_half_a_point_with_each_count():
    edges = indexes_for(Rules()).edges
    assert -100 * edge_at(edges, 0) == pytest.approx(chart_for(Rules()).edge_percent, abs=0.01)
    assert edge_at(edges, 2) - edge_at(edges, 0) == pytest.approx(0.011, abs=0.002)
    assert sorted(edges) == list(edges)


@pytest.mark.parametrize(
    ("hand", "up", "plays", "by_count"),
    [
        ((10, 2), 3, ALL, {1.9: "hit", 2: "stand"}),
        ((10, 5), 10, ALL, {-0.1: "hit", 0: "surrender", 5: "surrender"}),
        ((10, 2, 3), 10, ALL[:2], {3.9: "hit", 4: "stand"}),
        ((5, 5), 10, ALL, {3: "hit", 4: "double"}),
        ((8, 8), 10, ALL, {-5: "split", 1: "split", 2: "surrender"}),
        ((6, 6), 3, ALL, {0: "split", 5: "split", -5: "hit"}),
        ((1, 8), 6, ALL, {0: "stand", 1: "double"}),
        ((1, 3, 5), 6, ALL[:2], {5: "stand"}),
    ],
)
def test_an_index_applies_from_its_count_up_among_the_plays_that_are_open(
    hand, up, plays, by_count
):
    assert {true: by_the_book(Rules(), hand, up, plays, true).play for true in by_count} == by_count


def test_every_index_that_is_listed_decides_between_its_two_plays():
    for index in indexes_for(Rules()).all:
        kind, number = index.row
        hand = {"pairs": (number, number), "soft": (1, number - 11)}.get(kind)
        hand = hand or ((2, number - 2) if number < 12 else (10, number - 10))
        for true, wanted in ((index.true, index.play), (index.true - 0.1, index.below)):
            plays = (index.play, index.below)
            assert by_the_book(Rules(), hand, index.up, plays, true) == (wanted, index)


@pytest.mark.parametrize("damage", [None, b"", b"[[],[]]", b"\xff"])
def test_indexes_are_cached_and_a_damaged_cache_is_worked_out_again(monkeypatch, tmp_path, damage):
    column, worked = indexes_against(Rules(), 6), []
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(indexes, "_column", lambda *_: worked.append(1) or column)
    monkeypatch.setattr(indexes, "_known", {})
    indexes_against(Rules(), 6)
    indexes._known.clear()
    if damage is not None:
        next((tmp_path / "cache").iterdir()).write_bytes(damage)
    assert indexes_against(Rules(), 6) == column
    assert len(worked) == 1 + (damage is not None)


@pytest.mark.exhaustive
def test_with_the_count_the_play_that_the_indexes_give_is_right(table):
    world = table(FOUR_LOW_ROUNDS + "10,A,10,9", "s.s.s.s.y", coach=True, count=True)
    lesson = "Right. Take insurance. The index says insure from a true count of +3. Yours was"
    assert f"{lesson} +3.4." in said(world)
    assert "decline" not in said(world)


def test_with_the_count_the_best_play_for_the_exact_cards_is_right_too(table):
    world = table(FOUR_LOW_ROUNDS + "10,A,10,9", "s.s.s.s.n", coach=True, count=True)
    lesson = "Right, for these exact cards. Decline insurance."
    assert f"{lesson} Usually you would insure from a true count of +3." in said(world)


@pytest.mark.parametrize("size", [(54, 17), (80, 24), (120, 36)])
def test_a_tip_that_differs_from_the_index_says_that_both_are_right(table, size):
    screen = said(table(FOUR_LOW_ROUNDS + "10,A,10,9", "s.s.s.s.t", count=True), *size)
    assert "Tip: decline." in screen
    assert "By the count, insure: both are right." in screen
    assert "By the count" not in said(table("10,A,10,9", "t", count=True), *size)


@pytest.mark.parametrize("size", [(54, 17), (80, 24)])
def test_an_offer_of_insurance_says_what_it_is(table, size):
    assert "a side bet that the dealer has blackjack" in said(table("10,A,10,9"), *size)


@pytest.mark.parametrize(
    ("shoe", "key", "lesson"),
    [
        ("9,A,9,9", "n", "Take insurance. Declining cost"),
        ("10,3,2,9", "h", "Hard 12 against 3: stand. Hitting cost"),
    ],
)
def test_the_charts_play_against_an_index_is_a_mistake(start, shoe, key, lesson):
    world = play(at_count(start("blackjack", coach=True, count=True, shoe=shoe), 30), "." + key)
    assert f"A mistake. {lesson}" in said(world)
    assert "from a true count of +" in said(world)
    assert not world.one(Coach).mistakes


def test_a_table_without_the_count_is_graded_by_the_chart_and_the_exact_cards(start):
    world = play(at_count(start("blackjack", coach=True, shoe="9,A,9,9"), 30), ".n")
    assert "Right. Insurance: the chart says decline" in said(world)


def test_the_coach_does_not_give_away_a_hidden_count(start):
    world = play(at_count(start("blackjack", coach=True, ask_count=9, shoe="9,A,9,9"), 30), ".y")
    assert "The index says insure from a true count of +3." in said(world)


@pytest.mark.exhaustive
def test_the_coach_finds_no_mistake_in_a_counting_bots_plays_or_bets(start):
    world = start("blackjack", autopilot=True, coach=True, spread="1-12", ask_count=5, seed=4)
    at_count(world, 20).run(results=30)
    assert world.one(Coach).correct == world.one(Coach).graded > 25


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("size", [(54, 17), (80, 24), (120, 36), (200, 56)])
async def test_with_the_count_the_chart_shows_every_index(size):
    async with testing.play("blackjack", count=True, shoe="10,3,2,9", size=size) as pilot:
        await pilot.press("enter")
        await pilot.wait(2000)
        await pilot.press("c")
        assert "Hard 12 against 3: hit. The index" in words(pilot.text)
        pages = ""
        while (
            "Basic strategy" in pilot.text or "The index" in pilot.text or "Indexes" in pilot.text
        ):
            pages += words(pilot.text)
            await pilot.press("c")
        for row in ("Insure from +3.", "12 +3 +2 0 -2 -1", "T,T +6 +4 +4", "A,9 +6 +5", "8,8 +2"):
            assert row in pages


async def test_the_chart_tells_the_two_kinds_of_double_apart():
    async with testing.play("blackjack", shoe="A,4,7,9", size=(120, 24)) as pilot:
        await pilot.press("enter")
        await pilot.wait(2000)
        await pilot.press("c")
        for text in ("A,6 H D D D D H", "A,7 S Ds Ds Ds Ds S", "Ds double, else stand"):
            assert text in words(pilot.text)
        assert "Soft 18 against 4: double, else stand." in pilot.text


@pytest.mark.parametrize("options", [{"coach": True}, {"drill": "soft"}, {"count": True}])
def test_the_screen_says_that_the_solver_is_still_working(start, monkeypatch, options):
    monkeypatch.setattr("arcade_cards.blackjack.solver.chart._known", {})
    jobs, seen = [], set()
    view = BlackjackView(start("blackjack", **options), lambda *job: jobs.append(job))
    while True:
        view.draw(Canvas.over(frame := Frame(80, 22, RICHEST)))
        assert ("Working out the" in frame.text()) == bool(jobs)
        if not jobs:
            break
        seen.add(frame.text())
        job, then = jobs.pop()
        then(pickle.loads(pickle.dumps(job))())
    assert len(seen) >= 1 + 9 * ("count" in options)


@pytest.mark.parametrize("options", [{"drill": "indexes"}, {"spread": "1-8", "coach": True}])
def test_questions_and_answers_pickle_for_a_servers_workers(start, options):
    world, asked = start("blackjack", autopilot=True, **options), 0
    world.act(Deal())
    while world.result_count < 3:
        if question := world.question():
            asked += 1
            for action in pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(question))())):
                world.act(action)
        else:
            world.advance(world.now + 50)
    assert asked >= 5
