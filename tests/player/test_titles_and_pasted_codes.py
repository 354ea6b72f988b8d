"""A game is found by its title, and a code among whatever was pasted around it."""

import pytest

from arcade_ecs.testing import play
from friends import serving
from sessions import begin, play_out, rows
from support import command, refusal


@pytest.mark.exhaustive
def test_a_title_is_that_games_command():
    assert "--no-guess" in command("MineSweeper", "--help").stdout


def test_a_title_names_a_daily_game():
    assert '"games": {"missiles"' in command("daily", "missile defence", "--json").stdout


@pytest.mark.parametrize(
    ("words", "name"),
    [("minesweper", "mines"), ("Twenty-One", "duel"), ("resume Minesweeper", "mines")],
)
def test_a_word_like_a_title_suggests_that_game(words, name):
    assert f"did you mean '{name}'" in refusal(*words.split())


async def test_a_server_knows_titles_too(tmp_path):
    async with serving(tmp_path) as door:
        await door.join("ann", "MINESWEEPER", "flag")
        await door.join("ann", "daily Minesweeper", "Ready")
        assert "did you mean 'missiles'" in await door.refusal("ann", "Missile Defence")


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("form", ["“{}”", "‘{}’!", "«{}»", "{}🎉", "try {}❤️ now", "{}…", "{}です"])
async def test_a_code_is_found_among_quotes_and_emoji(arcade, form):
    play_out(begin(arcade, "missiles"))
    code = rows(arcade)[0].code
    async with play() as pilot:
        await pilot.click(*pilot.find("Challenge"))
        await pilot.press(*["space" if key == " " else key for key in form.format(code)], "enter")
        assert "to beat" in pilot.text
