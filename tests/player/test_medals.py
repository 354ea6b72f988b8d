"""Medals are worked out from the stored results."""

from dataclasses import replace

import pytest

from arcade_ecs import Medal, Outcome, Statistics, load_game
from arcade_ecs.storage.results import Row
from sessions import store_rows, win_mines
from support import command


def earned(arcade, name, game=None):
    awards = arcade.scores.medals({name: game or load_game(name)})[name]
    return [award.medal.name for award in awards if award.earned_at]


def stored(arcade, game, level, *outcomes, score=-60_000, **more):
    made = [
        Row("r", n, game, level, Outcome(word), score, "", True, "2025-01-01T00:00:00Z", {})
        for n, word in enumerate(outcomes)
    ]
    store_rows(arcade.folders.database, [row._replace(**more) for row in made])


def test_a_result_from_before_there_were_medals_earns_them(arcade):
    stored(arcade, "mines", "expert", "won", score=-149_000)
    assert earned(arcade, "mines") == ["Expert", "Master"]
    assert "★  Master" in command("scores", "mines").stdout


@pytest.mark.parametrize("flaw", ["ranked", "statistics", "own_level"])
def test_help_a_bot_a_seed_and_changed_speeds_earn_nothing(arcade, flaw):
    stored(arcade, "mines", "expert", "won", **{flaw: flaw == "own_level"})
    assert earned(arcade, "mines") == []


@pytest.mark.parametrize(("games", "medals"), [("wwwwlwwww", []), ("lwwwww", ["Sure-footed"])])
def test_a_loss_ends_a_run(arcade, games, medals):
    stored(arcade, "mines", "beginner", *("won" if one == "w" else "lost" for one in games))
    assert earned(arcade, "mines") == medals


def test_a_new_medal_is_named_once(arcade):
    sessions = [win_mines(arcade, level="beginner") for _ in range(2)]
    found = [
        arcade.scores.placing(one.header, 0, one.game, is_over=True).new_medals for one in sessions
    ]
    assert [[medal.name for medal in medals] for medals in found] == [["Quick hands"], []]


def test_a_medal_that_is_added_later_looks_through_a_long_history_again(arcade):
    stored(arcade, "mines", "pocket", "won", *["lost"] * 300)
    assert earned(arcade, "mines") == []
    medals = [Medal("Broken", "", lambda p: 1 / 0), Medal("Any", "", lambda p: p.outcome == "won")]
    assert earned(arcade, "mines", replace(load_game("mines"), medals=medals)) == ["Any"]


@pytest.mark.parametrize(("difficulty", "more"), [("normal", []), ("hard", ["Hard case"])])
def test_a_daily_missile_game_earns_by_its_difficulty(arcade, difficulty, more):
    stored(arcade, "missiles", "daily", "won", details={"difficulty": difficulty})
    assert earned(arcade, "missiles") == ["Champion", *more]


def test_the_menu_does_not_add_up_a_long_history_and_the_scores_do(arcade):
    class Counted(Statistics):
        def add(self, played):
            self.summary["count"] = self.summary.get("count", 0) + 1

        def lead(self):
            return str(self.summary.get("count", ""))

    stored(arcade, "mines", "expert", *["won"] * 1500)
    pages = [arcade.scores.pages({"mines": Counted}, hurry=hurry) for hurry in (True, False, True)]
    assert [page.lead for (page,) in pages] == ["", "1500", "1500"]
