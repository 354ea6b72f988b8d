"""A data folder of version 1 opens whole."""

import json
import os
import shutil
from pathlib import Path

import pytest
from arcade_snake import GAME as SNAKE

from arcade_cards.cards import ranks_of
from arcade_cards.duel.components import seats
from arcade_ecs.contract.catalogue import Catalogue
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
def folder(arcade):
    shutil.copytree(RELEASED / "data/arcade-ecs", folder := arcade.folders.data)
    arcade.folders.settings.parent.mkdir(parents=True, exist_ok=True)
    for place in (arcade.folders.settings, folder / "config.toml"):
        shutil.copy(RELEASED / "config/arcade-ecs/config.toml", place)
    for number, path in enumerate(sorted(folder.glob("recordings/*"))):
        os.utime(path, (1e9 + number, 1e9 + number))  # Git keeps no times.
    return folder


def test_scores_keep_every_field_and_value():
    for _ in range(2):
        found = json.loads(command("scores", "--json").stdout)
        for row in (*found["results"], *filter(None, (s["best"] for s in found["standings"]))):
            assert (row.pop("details"), row.pop("daily"), row.pop("code")) == ({}, None, None)
        assert len(found.pop("statistics")) == len(found["standings"])
        assert found.pop("medals")
        assert found == EXPECTED["scores"]


def test_every_recording_verifies(arcade):
    assert len(entries := list(arcade.library.entries())) == 11
    arcade.catalogue = Catalogue({"snake": SNAKE})
    for entry in (entry for entry in entries if entry.header.game != "tally"):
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
        assert (position(name, session.world), session.header.unranked) == (POSITIONS[name], ())
        session.close()
    assert arcade.notices.unread == []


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
        assert len(pilot.world.query(mines.Flagged)) == pilot.world.one(mines.Tutor).shows_odds == 1
        assert pilot.world.options.level == "beginner"
        await pilot.press(",")
        assert "PAUSED" in pilot.text


async def test_an_old_tip_is_explained_afresh(folder):
    async with play(folder=folder) as pilot:
        await pilot.press("o")
        await pilot.click(*pilot.find("intermediate"))
        await pilot.press(",")
        assert "Safe" in pilot.text
