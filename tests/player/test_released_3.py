"""A player's folder of version 3 opens whole, and its codes and days give the same games."""

import json
import re
from datetime import date

import msgspec
import pytest

from arcade_ecs import load_game
from arcade_ecs.testing import play
from released_3 import (
    EXPECTED,
    RELEASED,
    assert_results_are_kept,
    copy_of,
    fingerprint,
    go_back_to_the_last_day,
    has_row,
    with_keys_of,
)
from support import command, sampled

PLAYER = EXPECTED["player"]
GAMES = json.loads((RELEASED / "games.json").read_text("utf-8"))
FINGERPRINT_AT_MS = 20_000


@pytest.fixture
def folder(home, monkeypatch, calendar):
    """The commands find the copy too."""
    go_back_to_the_last_day(monkeypatch, calendar)
    return copy_of("player", home / "data/arcade-ecs")


async def choose(pilot, text):
    await pilot.click(*pilot.find(text))


async def begin_when_ready(pilot):
    if "Ready" in pilot.text:
        await pilot.press("enter")


async def open_daily(pilot, game, days_back=0):
    await choose(pilot, "Daily")
    await pilot.press(*["left"] * days_back)
    await choose(pilot, load_game(game).title)
    await begin_when_ready(pilot)


def assert_is_the_game(world, known):
    options = msgspec.to_builtins(world.options.values())
    assert world.seed == known["seed"]
    assert with_keys_of(known["options"], json.loads(json.dumps(options))) == known["options"]
    world.run(FINGERPRINT_AT_MS - world.now)
    assert fingerprint(known["game"], world) == known["facts"]


def test_every_result_and_standing_keeps_every_field(folder):
    done = command("scores", "--json")
    assert_results_are_kept(done.stdout, PLAYER)
    wanted = PLAYER["scores"]["standings"]
    found = json.loads(done.stdout)["standings"]
    assert [with_keys_of(*pair) for pair in zip(wanted, found, strict=True)] == wanted
    assert done.stderr == ""


def test_the_results_come_back_from_the_recordings_alone(folder):
    for name in ("scores.db", "scores.backup"):
        (folder / name).unlink()
    found = json.loads(command("scores", "--json").stdout)["results"]
    wanted = PLAYER["scores"]["results"]
    assert {(row["recording"], row["round"], row["outcome"], row["code"]) for row in found} == {
        (row["recording"], row["round"], row["outcome"], row["code"]) for row in wanted
    }


@pytest.mark.parametrize("name", sampled(PLAYER["recordings"], 7, str))
def test_every_recording_verifies(folder, name):
    done = command("replay", folder / "recordings" / name, "--verify")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("day", sampled(PLAYER["daily"], 4, str))
def test_each_days_tries_keep_their_codes(folder, day):
    found = json.loads(command("daily", "--json", "--date", day).stdout)["games"]
    for game, known in PLAYER["daily"][day]["games"].items():
        assert found[game]["played"] == known["played"]
        assert (found[game]["share"] or "").split()[-1:] == (known["share"] or "").split()[-1:]


async def test_the_daily_page_has_the_streak_and_todays_tries(folder):
    async with play(folder=folder) as pilot:
        await choose(pilot, "Daily")
        assert "Streak 4 days" in pilot.text
        assert has_row(pilot.text, "Missile Defence", "0 points")
        assert has_row(pilot.text, "Siege", "lost")
        assert has_row(pilot.text, "Minesweeper", "unfinished")


@pytest.mark.parametrize(("game", "days_back"), [("mines", 0), ("siege", 2)])
async def test_an_unfinished_daily_try_goes_on_where_it_was_left(folder, game, days_back):
    (known,) = (
        known
        for name, known in PLAYER["recordings"].items()
        if known["daily"] and known["unfinished"] and name.endswith(f"{game}.rec")
    )
    async with play(folder=folder) as pilot:
        await open_daily(pilot, game, days_back)
        assert (pilot.world.seed, fingerprint(game, pilot.world)) == (known["seed"], known["facts"])
        assert "unranked" not in pilot.text


async def test_a_daily_game_that_was_given_up_has_no_second_try(folder):
    async with play(folder=folder) as pilot:
        await open_daily(pilot, "siege")
        assert re.search("unranked|practice", pilot.text)


async def test_the_bankroll_and_the_open_hand_are_waiting(folder):
    async with play("blackjack", folder=folder) as pilot:
        assert "Bankroll 975.00" in pilot.text
        assert has_row(pilot.text, "5♥", "8♦")


async def test_the_minesweeper_course_goes_on_at_its_third_lesson(folder):
    async with play("mines-learn", folder=folder) as pilot:
        assert "Lesson 3 of 11" in pilot.text
        assert has_row(pilot.text, "✓  What a number means")
        assert has_row(pilot.text, "✓  Safe cells")
        assert "Right in a row 1/3" in pilot.text


def test_the_drills_keep_their_records_mistakes_and_medals(folder):
    text = command("scores", "blackjack").stdout
    for drill, right in (("hard", "1/3"), ("true-count", "3/4"), ("indexes", "2/3")):
        assert has_row(text, drill, right)
    assert has_row(text, "deck", "24.0 s by ones")
    assert has_row(text, "hard 16 against 9", "surrender")
    assert has_row(text, "★", "Quick count")


async def test_the_saved_defaults_and_the_rebound_keys_hold(folder):
    async with play("missiles", folder=folder) as pilot:
        assert pilot.world.options.difficulty == "hard"
        assert "g fire" in pilot.text
        await pilot.press("tab")
        assert "PAUSED" in pilot.text
    async with play("mines", folder=folder) as pilot:
        assert "x flag" in pilot.text
    written = (RELEASED / "player/config.toml").read_bytes()
    assert (folder / "config.toml").read_bytes() == written


def test_the_saved_look_and_sound_hold(folder):
    done = command("config", env={"XDG_CONFIG_HOME": str(folder.parent)})
    assert 'theme = "colour-blind"' in done.stdout
    assert 'sound = "bell"' in done.stdout


@pytest.mark.parametrize("known", sampled(GAMES["challenges"], 4, lambda known: known["code"]))
async def test_a_released_code_gives_the_same_game(calendar, known):
    async with play() as pilot:
        await choose(pilot, "Challenge")
        await pilot.press(*known["code"], "enter")
        await begin_when_ready(pilot)
        assert_is_the_game(pilot.world, known)


@pytest.mark.parametrize("known", sampled(GAMES["daily"], 7, "{0[game]} {0[day]}".format))
async def test_a_day_gives_the_same_daily_game(calendar, known):
    calendar.today = date.fromisoformat(known["day"])
    async with play() as pilot:
        await open_daily(pilot, known["game"])
        assert_is_the_game(pilot.world, known)
