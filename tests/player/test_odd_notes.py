"""No result is lost over what its line holds, or over how long that line is."""

import json
import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest

from arcade_ecs import Action, Control, Game, Kept, Outcome, Statistics, System, View, on
from arcade_ecs.storage import results
from arcade_ecs.storage.score_pages import summary_of
from arcade_ecs.testing import play
from sessions import arcade_in, rows, win_mines


class Win(Action, frozen=True):
    pass


class Rounds(System):
    @on(Win)
    def win(self, _):
        self.world.finish_round(Outcome.WON, 1)


class Screen(View):
    controls = (Control("win", "space", Win()),)

    def draw(self, canvas):
        pass


@pytest.mark.parametrize(
    ("value_after", "stored"),
    [
        (lambda rounds: rounds / 2, 1.5),
        (lambda rounds: Decimal(rounds) / 2, "1.5"),
        (lambda rounds: ["won"] * rounds, ["won"] * 3),
    ],
)
async def test_a_kept_value_that_adds_and_is_no_whole_number_loses_no_result(
    tmp_path, value_after, stored
):
    purse = Kept("purse", lambda world: value_after(world.result_count), lambda *_: {}, adds=True)
    game = Game(
        title="W", summary="Wins.", systems=[Rounds], view=Screen, rounds=True, keeps=[purse]
    )
    async with play(game, folder=tmp_path) as pilot:
        await pilot.press("space", "space", "space")
    arcade = arcade_in(tmp_path)
    assert len(rows(arcade)) == 3
    assert [values["purse"] for values in arcade.scores.kept().values()] == [stored]


def test_a_long_result_that_is_half_written_during_an_import_is_imported_later(arcade):
    path = arcade.library.path_for(win_mines(arcade).header)
    line = next(line for line in path.read_bytes().splitlines() if b" result " in line)
    time_ms, _, data = line.split(b" ", 2)
    _, result, marks, _, *rest = json.loads(data)
    note = json.dumps([1, result, marks, {"story": "a" * 200_000}, *rest])
    long_line = b"%b result %b\n" % (time_ms, note.encode())
    for part, count in ((long_line[:150_000], 1), (long_line[150_000:], 2)):
        with path.open("ab") as file:
            file.write(part)
        assert len(rows(arcade)) == count


async def secure_and_finish(folder, first_score, *, takes_help, last_score=100, **declared):
    """Gives the stored rows of a win that is secured with one score, and ends with another."""

    class PlayOn(System):
        @on(Win)
        def win(self, _):
            if self.world.result:
                self.world.assisted = takes_help
                self.world.finish(Outcome.WON, last_score)
            else:
                self.world.secure(Outcome.WON, first_score)

    game = Game(title="W", summary="Wins.", systems=[PlayOn], view=Screen, **declared)
    async with play(game, folder=folder) as pilot:
        await pilot.press("space", "space")
    return rows(arcade_in(folder))


async def test_a_win_that_was_secured_with_no_score_gets_its_later_one(tmp_path):
    [row] = await secure_and_finish(tmp_path, None, takes_help=False)
    assert (row.score, row.ranked) == (100, True)


@pytest.mark.parametrize(("first", "last"), [(None, 100), (100, None)])
async def test_any_score_betters_none_where_lower_is_better(tmp_path, first, last):
    [row] = await secure_and_finish(
        tmp_path, first, takes_help=False, last_score=last, lower_is_better=True
    )
    assert row.games_score == 100


async def test_a_first_score_after_help_is_kept_where_lower_is_better(tmp_path):
    stored = await secure_and_finish(tmp_path, None, takes_help=True, lower_is_better=True)
    assert {(row.games_score, row.ranked) for row in stored} == {(None, True), (100, False)}


async def test_help_after_a_secured_win_leaves_that_win_in_the_statistics(tmp_path):
    [row] = await secure_and_finish(tmp_path, 100, takes_help=True)
    assert (row.ranked, row.statistics) == (True, True)


async def test_a_later_score_that_is_stored_apart_is_no_second_game_in_the_statistics(tmp_path):
    class Games(Statistics):
        def add(self, played):
            self.summary["games"] = self.summary.get("games", 0) + 1

    [win] = await secure_and_finish(tmp_path, 100, takes_help=False)
    arcade = arcade_in(tmp_path)
    with closing(sqlite3.connect(tmp_path / "scores.db")) as database:
        after_a_pause = win._replace(score=200, listed=False)
        results.add(database, [results.row_for_repeated_result(database, after_a_pause)])
        database.commit()
        assert summary_of(database, Games, win.game) == {"games": 1}
    assert {row.score for row in rows(arcade)} == {100, 200}


@pytest.mark.parametrize("method", ["secure", "finish_round", "finish"])
async def test_a_win_in_the_step_that_ended_the_game_is_no_second_result(tmp_path, method):
    class DiesAtTheGoal(System):
        @on(Win)
        def win(self, _):
            self.world.finish(Outcome.LOST, 1)
            getattr(self.world, method)(Outcome.WON, 2)

    game = Game(title="W", summary="Wins.", systems=[DiesAtTheGoal], view=Screen)
    async with play(game, folder=tmp_path) as pilot:
        await pilot.press("space")
    assert [(row.outcome, row.score) for row in rows(arcade_in(tmp_path))] == [("lost", 1)]
