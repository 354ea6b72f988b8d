"""The computed chart: its figures, its cache, its bot and its look."""

import json
import shlex
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from arcade_cards.blackjack.commands import Query
from arcade_cards.blackjack.commands import chart as chart_command
from arcade_cards.blackjack.components import Coach
from arcade_cards.blackjack.events import Choose
from arcade_cards.blackjack.house import Rules
from arcade_cards.blackjack.screen.view import BlackjackView
from arcade_cards.blackjack.solver import chart
from arcade_cards.blackjack.solver.chart import UPS, chart_for, known_chart
from arcade_cards.blackjack.solver.coach import advise
from arcade_ecs import Canvas
from arcade_ecs.testing import play
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.look_and_sound import RICHEST
from support import command, refusal, sampled

TABLES = tomllib.loads(Path(__file__).with_name("blackjack_charts.toml").read_text())


def options_of(flags):
    given = (flag.split() for flag in flags.split("--")[1:])
    return {name.replace("-", "_"): value[0] if value else True for name, *value in given}


@pytest.mark.parametrize("flags", sampled(TABLES, every=9))
def test_every_cell_and_the_edge_match_an_independent_analyser(flags):
    wanted = TABLES[flags]
    found = json.loads(CliRunner().invoke(chart_command, [*shlex.split(flags), "--json"]).stdout)
    assert found["house_edge_percent"] == pytest.approx(wanted["house_edge_percent"], abs=0.002)
    assert found["chart"].keys() == wanted["chart"].keys()
    for kind, rows in wanted["chart"].items():
        assert found["chart"][kind].keys() == rows.keys()
        for name, row in rows.items():
            for ours, theirs in zip(found["chart"][kind][name].split(), row.split(), strict=True):
                assert ours in theirs.split("/"), (kind, name)


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("flags", TABLES)
def test_splits_match_an_independent_analyser(flags):
    for card, gains in TABLES[flags]["split"].items():
        for up, gain in gains.items():
            spot = Query(hand=f"{card},{card}", dealer=up, **options_of(flags)).spot()
            found = advise(spot._replace(plays=("split",))).gains["split"]
            assert found == pytest.approx(gain, abs=0.005), (card, up)


@pytest.mark.exhaustive
def test_no_hole_card_adds_about_0_11_points_and_makes_the_chart_careful():
    usual, european = (chart_for(Rules(surrender=False, hole_card=has)) for has in (True, False))
    assert european.edge_percent - usual.edge_percent == pytest.approx(0.11, abs=0.01)
    for hand, up in (((5, 6), 10), ((8, 8), 10), ((8, 8), 1), ((1, 1), 1)):
        assert european.plays(hand, up)[0] == "hit" != usual.plays(hand, up)[0]


@pytest.fixture
def cache(monkeypatch, tmp_path):
    """An empty one. Gives its folder, and the columns that were worked out since."""
    columns, worked = dict(zip(UPS, chart_for(Rules()).columns, strict=True)), []
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(chart, "_known", {})
    monkeypatch.setattr(chart, "_column", lambda _, up: worked.append(up) or columns[up])
    return tmp_path / "cache", worked


def test_a_chart_is_worked_out_once_for_each_set_of_rules(cache):
    first = chart_for(Rules())
    chart._known.clear()
    assert (chart_for(Rules()), len(cache[1])) == (first, 10)
    chart_for(Rules(resplit_aces=True))
    assert len(cache[1]) == 20


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:100],
        lambda _: b"[[]]",
        lambda _: b"\xff\0",
        lambda text: text.replace(b'"16"', b'"61"'),
        lambda text: text.replace(b'"hit"', b'"hat"'),
    ],
)
def test_a_damaged_cache_is_worked_out_again(cache, damage):
    first = chart_for(Rules())
    (path,) = cache[0].iterdir()
    path.write_bytes(damage(whole := path.read_bytes()))
    chart._known.clear()
    assert (chart_for(Rules()), path.read_bytes()) == (first, whole)


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache[0].write_text("in the way")
    assert chart_for(Rules()).complete


def test_a_first_chart_is_worked_out_off_the_loop_and_shows_its_progress(cache, start):
    jobs, bars = [], []
    view = BlackjackView(start("blackjack"), lambda job, then: jobs.append(lambda: then(job())))
    view.command("chart")
    while not known_chart(Rules()).complete:
        view.draw(Canvas.over(frame := Frame(80, 22, RICHEST)))
        assert "Working out the chart" in frame.text()
        assert len(cache[1]) == len(bars)
        bars.append(frame.text().count("━━"))
        jobs.pop()()
    assert bars == list(range(10))


@pytest.mark.sampled(every=8)
@pytest.mark.parametrize(
    ("shoe", "options", "first"),
    [
        ("10,10,6,9", {}, "surrender"),
        ("10,10,6,9", {"no_surrender": True}, "hit"),
        ("10,4,2,9", {}, "stand"),
        ("A,6,7,9", {}, "double"),
        ("A,6,7,9", {"double": "9-11", "decks": 4, "resplit_aces": True}, "stand"),
        ("5,6,3,9", {"decks": 1, "no_surrender": True}, "double"),
        ("8,10,8,9", {}, "split"),
        ("8,10,8,9", {"no_hole_card": True}, "hit"),
        ("10,A,10,9", {}, "decline"),
    ],
)
def test_the_bot_plays_the_chart_for_its_table(start, shoe, options, first):
    world, plays = start("blackjack", autopilot=True, shoe=shoe, **options), []
    world.listen(Choose, lambda action: plays.append(action.play))
    world.run(results=1)
    assert plays[0] == first


@pytest.mark.exhaustive
def test_the_coach_finds_no_mistake_in_the_bots_play(start):
    world = start("blackjack", autopilot=True, coach=True, decks=1, no_surrender=True)
    world.run(results=80)
    assert world.one(Coach).correct == world.one(Coach).graded > 80


@pytest.mark.exhaustive
def test_the_chart_prints_in_colour_on_a_terminal_only(monkeypatch):
    assert "\x1b[32m  D" in CliRunner().invoke(chart_command, color=True).stdout
    piped = command("blackjack", "chart")
    assert ("\x1b" in piped.stdout, piped.stderr) == (False, "")
    assert "house edge 0.33%" in piped.stdout
    assert "   16  S  S  S  S  S  H  H  R  R  R" in piped.stdout
    assert "3:2" in refusal("blackjack", "chart", "--payout", "2:1")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in CliRunner().invoke(chart_command, color=True).stdout


async def deal_and_open_chart(pilot):
    await pilot.press("enter")
    await pilot.wait(2000)
    await pilot.press("c")


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("size", "beside"),
    [
        ((80, 24), False),
        ((100, 31), False),
        ((120, 36), True),
        ((160, 24), True),
        ((200, 56), True),
    ],
)
async def test_the_whole_chart_marks_the_hand_and_stands_beside_the_table_if_it_can(size, beside):
    async with play("blackjack", size=size, shoe="10,10,6,9") as pilot:
        await deal_and_open_chart(pilot)
        for text in ("A,2", "A,9", "2,2", "A,A", "R surrender", "Hard 16 against 10: surrender."):
            assert text in pilot.text
        assert " 16 " in pilot.text.split("\n")[pilot.find("▸R")[1]]
        assert ("h hit" in pilot.text) == beside
        await pilot.press("u")
        await pilot.wait(2000)
        assert "You lose 5.00" in pilot.text
        assert ("Basic strategy" in pilot.text) == beside


async def test_the_chart_names_its_second_choice_where_the_first_is_not_allowed():
    async with play("blackjack", shoe="10,10,2,9,4") as pilot:
        await pilot.press("enter")
        await pilot.wait(2000)
        await pilot.press("h")
        await pilot.wait(1000)
        await pilot.press("c")
        assert "Hard 16 against 10: hit, as you cannot surrender." in pilot.text
        await pilot.press("c")
        assert "h hit" in pilot.text


async def test_the_smallest_window_turns_the_chart_page_by_page_or_to_the_hand():
    async with play("blackjack", size=(54, 17), shoe="2,10,3,9") as pilot:
        for text in (" 19 ", "A,9", "T,T", "enter deal"):
            await pilot.press("c")
            assert text in pilot.text
        await deal_and_open_chart(pilot)
        assert "  5 " in pilot.text.split("\n")[pilot.find("▸H")[1]]


@pytest.mark.parametrize(("size", "covers"), [((80, 24), True), ((160, 24), False)])
async def test_esc_closes_a_chart_that_hides_the_table_before_it_leaves_the_game(size, covers):
    async with play("blackjack", size=size, shoe="10,10,6,9") as pilot:
        await deal_and_open_chart(pilot)
        await pilot.press("esc")
        assert ("h hit" in pilot.text) == covers
        assert "Basic strategy" not in pilot.text


async def test_a_tip_closes_a_chart_that_would_hide_it():
    async with play("blackjack", shoe="10,10,6,9") as pilot:
        await deal_and_open_chart(pilot)
        await pilot.press("t")
        await pilot.wait(100)
        assert ("Basic strategy" in pilot.text, "Tip" in pilot.text) == (False, True)


@pytest.mark.parametrize("drill", ["soft", "deck"])
async def test_a_drill_shows_no_money(drill):
    async with play("blackjack", drill=drill) as pilot:
        assert pilot.text.splitlines()[0].strip() == f"Drill {drill}"
