"""The screen says when a game is unranked, and the help says why, or that it is scored apart."""

import pytest

from arcade_ecs import testing
from sessions import arcade_in, begin, rows, standings_of
from support import help_text

MARKS = [
    ("missiles", {"seed": 1}, "unranked: given seed"),
    ("missiles", {"autopilot": True}, "unranked: a bot plays"),
    ("missiles", {"cannon_speed": 100}, "scored apart: cannon 100ms"),
    ("siege", {"wave": 10}, "unranked: the wave option"),
    ("mines", {"seed": 1}, "unranked: given seed"),
    ("mines", {"seed": 1, "level": "expert"}, "unranked: given seed"),
    ("duel", {"deck": "13,2,12"}, "unranked: the deck option"),
    ("blackjack", {"coach": True}, "unranked: the coach option"),
]


async def finish(pilot, name):
    """Play to the first result."""
    keys = {
        "mines": ["space", "right", "space", "down"],
        "duel": "h",
        "blackjack": ["enter", *"ns"],
    }
    for step in range(3000):
        if pilot.world.result:
            return
        if name in keys:
            await pilot.press(keys[name][step % len(keys[name])])
        await pilot.wait(100 if name in keys else 5000)
    raise AssertionError(pilot.text)


@pytest.mark.sampled(every=8)
@pytest.mark.parametrize(("name", "options", "mark"), MARKS)
async def test_the_mark_shows_in_play_and_at_the_end(name, options, mark):
    async with testing.play(name, **options) as pilot:
        is_on_screen = "unranked" in mark and "coach" not in options
        assert ("unranked" in pilot.text) == is_on_screen
        assert mark in await help_text(pilot)
        if "autopilot" not in options:
            await finish(pilot, name)
            assert ("unranked" in pilot.text) == is_on_screen
            assert mark in await help_text(pilot)


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("name", ["missiles", "siege", "mines", "duel", "blackjack"])
async def test_a_ranked_game_has_no_mark(name):
    async with testing.play(name) as pilot:
        assert "unranked" not in pilot.text
        assert "scored apart" not in await help_text(pilot)


@pytest.mark.parametrize(
    ("setting", "mark"),
    [
        ("", ""),
        ("cannon-speed = 100", "A game with changed speeds has records of its own."),
        ("seed = 1", "With Seed, this is practice, and sets no record."),
    ],
)
async def test_the_form_gives_the_mark_before_the_game(tmp_path, setting, mark):
    (tmp_path / "config.toml").write_text(f"[missiles]\n{setting}\n")
    async with testing.play(folder=tmp_path) as pilot:
        await pilot.press("o")
        under_the_rows = pilot.text.partition("Save as defaults")[2].partition("└")[0]
        assert mark in under_the_rows
        assert ("record" in under_the_rows) == bool(mark)


@pytest.mark.parametrize("key", ["t", "o"])
async def test_help_that_unranks_a_board_says_so_at_once(key):
    async with testing.play("mines", level="expert") as pilot:
        await pilot.press("space", key)
        assert "unranked" in pilot.text
        assert "unranked: took help" in await help_text(pilot)


@pytest.mark.parametrize("key", ["t", "o"])
async def test_help_that_shows_nothing_before_the_first_cell_unranks_nothing(key):
    async with testing.play("mines", level="expert") as pilot:
        await pilot.press(key)
        assert "unranked" not in pilot.text


def test_changed_speeds_are_ranked_on_a_level_that_names_them(tmp_path):
    arcade = arcade_in(tmp_path)
    for speeds in ({}, {"cannon_speed": 100}, {"cannon_speed": 100}, {"missile_speed": 5}):
        (game := begin(arcade, "missiles", **speeds)).world.run(results=1)
        game.close()
    usual, first, second, other = rows(arcade)
    assert [(row.ranked, row.listed) for row in rows(arcade)] == [
        (True, True),
        *[(True, False)] * 3,
    ]
    assert first.level == second.level
    assert first.level.startswith(f"{usual.level}, cannon 100")
    assert other.level.startswith(f"{usual.level}, missile 5")
    played = {standing.level: standing.played for standing in standings_of(arcade)}
    assert played == {usual.level: 1, first.level: 2, other.level: 1}
