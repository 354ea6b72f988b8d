"""The two promises, against a data folder and two plug-ins from the first release."""

import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from arcade_cards.cards import ranks_of
from arcade_cards.duel.components import seats
from arcade_ecs.games import catalogue
from arcade_ecs.testing import play
from arcade_mines import components as mines
from arcade_missiles.components import Cannon, Missile, Position
from cards.blackjack_play import hands
from sessions import bankroll, begin, next_bankroll, resume
from support import command

RELEASED = Path(__file__).parents[1] / "released"
EXPECTED = json.loads((RELEASED / "expected.json").read_text("utf-8"))
POSITIONS = EXPECTED["positions"]


@pytest.fixture(autouse=True)
def folder(arcade, monkeypatch):
    shutil.copytree(RELEASED / "data/arcade-ecs", folder := arcade.folders.data)
    arcade.folders.settings.parent.mkdir(parents=True, exist_ok=True)
    for place in (arcade.folders.settings, folder / "config.toml"):
        shutil.copy(RELEASED / "config/arcade-ecs/config.toml", place)
    for number, path in enumerate(sorted(folder.glob("recordings/*"))):
        os.utime(path, (1e9 + number, 1e9 + number))  # Git keeps no times.
    monkeypatch.syspath_prepend(RELEASED / "plug_ins")
    monkeypatch.setenv("PYTHONPATH", str(RELEASED / "plug_ins"), os.pathsep)
    catalogue._entries.cache_clear()
    yield folder
    catalogue._entries.cache_clear()


def test_scores_keep_every_field_and_value():
    for _ in range(2):
        found = json.loads(command("scores", "--json").stdout)
        for row in (*found["results"], *filter(None, (s["best"] for s in found["standings"]))):
            assert row.pop("details") == {}
        assert len(found.pop("statistics")) == len(found["standings"])
        assert found == EXPECTED["scores"]


def test_every_recording_verifies(arcade):
    assert len(entries := list(arcade.library.entries())) == 11
    for entry in entries:
        with arcade.playback(entry.path).finish() as world:
            assert world.result_count == (entry.last_result.number + 1 if entry.last_result else 0)


def position(name, world):
    if name == "missiles":
        missiles = [[at.row, at.column] for _, (_, at) in world.query(Missile, Position)]
        return {"cannon": world.one(Cannon).cell, "missiles": missiles}
    if name == "duel":
        return {"hands": [list(ranks_of(world, seat.cards)) for seat in seats(world)]}
    faces, cursor = list(mines.faces(world).replace("H", "#")), world.one(mines.Cursor)
    for index in mines.indexes_with(world, mines.Flagged):
        faces[index] = "F"
    return {"faces": "".join(faces), "cursor": [cursor.x, cursor.y]}


@pytest.mark.parametrize("name", ["missiles", "mines", "duel"])
def test_unfinished_games_resume_to_the_same_position_again_and_again(arcade, name):
    for _ in range(2):
        session = resume(arcade, name)
        assert (position(name, session.world), session.header.ranked) == (POSITIONS[name], True)
        session.close()
    assert arcade.news.unread == []


def test_the_open_round_and_the_bankroll_are_waiting(arcade):
    session = begin(arcade, "blackjack")
    assert {"bankroll": bankroll(session), "hands": hands(session.world)} == POSITIONS["blackjack"]
    session.close()


def test_the_bankroll_of_a_table_between_rounds_is_taken_over_once(arcade):
    resting, open_round = sorted(arcade.library.folder.glob("*blackjack.rec"))
    with arcade.playback(open_round).finish() as world:
        expected = world.options.bankroll
    open_round.unlink()
    assert next_bankroll(arcade) == expected != 1000
    resting.unlink()
    assert next_bankroll(arcade) == expected


async def test_remapped_keys_and_saved_options_still_hold(folder):
    async with play("mines", folder=folder) as pilot:
        await pilot.press("x", "u")
        assert len(pilot.world.query(mines.Flagged)) == pilot.world.assisted == 1
        assert pilot.world.options.level == "beginner"
        await pilot.press(",")
        assert "PAUSED" in pilot.text


async def test_an_old_tip_is_explained_afresh(folder):
    async with play(folder=folder) as pilot:
        await pilot.press("o")
        await pilot.click(*pilot.find("intermediate"))
        await pilot.press(",")
        assert "Safe" in pilot.text


async def test_a_released_plug_in_plays_and_its_checks_still_catch_a_change(arcade, folder):
    async with play("snake", folder=folder, seed=1) as pilot:
        await pilot.wait(5000)
        assert "GAME OVER" in pilot.text
    path = min(folder.glob("recordings/*snake.rec"))
    path.write_bytes(path.read_bytes().replace(b'"snake_speed":140', b'"snake_speed":100'))
    assert "the state is not" in command("replay", "--verify", path).stderr


async def test_carry_still_carries_and_drops_no_other_option(folder):
    (folder / "config.toml").write_text("[tally]\nstep = 3\n")
    async with play("tally", folder=folder) as pilot:
        assert "Lead 4 by 3" in pilot.text
        await pilot.press("s", "r")
        assert "Lead 7 by 3" in pilot.text
        await pilot.press("s")
    async with play("tally", folder=folder) as pilot:
        assert "Lead 10 by 3" in pilot.text


async def test_a_game_of_rounds_stands_still_in_a_small_window():
    async with play("tally") as pilot:
        await pilot.wait(300)
        await pilot.resize(20, 5)
        await pilot.wait(5000)
        assert "PAUSED" in pilot.text
        await pilot.resize(80, 24)
        await pilot.wait(200)
        assert " 5 ticks" in pilot.text


@pytest.mark.parametrize("name", ["help", "serve"])
def test_a_game_keeps_its_name_when_the_arcade_gains_that_command(name, tmp_path):
    (info := tmp_path / "named/named-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: named\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[arcade_ecs.games]\n{name} = released_tally:GAME\n")
    path = os.pathsep.join([os.environ["PYTHONPATH"], str(info.parent)])
    assert "Press s." in command(name, "--help", env={"PYTHONPATH": path}).stdout


@pytest.mark.parametrize("name", ["best_so_far", "bot_plays", "seat", "standing"])
async def test_a_view_plays_on_with_a_name_that_views_have_since_gained(name):
    snake = catalogue.load_game("snake")
    own = {name: property(lambda _: "its own"), "status": lambda view, _: getattr(view, name)}
    view = type("Old", (snake.view,), {**own, "shows_result": True})
    async with play(replace(snake, view=view)) as pilot:
        await pilot.wait(5000)
        assert pilot.world.over
        assert "its own" in pilot.text
