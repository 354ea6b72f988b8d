"""A window as narrow as an upright phone shows a number whole, or not at all."""

import re
import shutil
from pathlib import Path

import pytest

from arcade_ecs.testing import play

RELEASED = Path(__file__).parents[1] / "released/version-3/player"
WIDE = (90, 40)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "player")


def numbers_in(text):
    """A chart is left out, since a narrow one is of fewer results."""
    lines = [line for line in text.splitlines() if "Trend" not in line and "┤" not in line]
    return set(re.findall(r"[0-9]+(?:[-.,:/][0-9]+)*", "\n".join(lines)))


async def check_numbers(pilot):
    whole = numbers_in(pilot.text)
    for columns in (30, 35, 40, 44, 60):
        await pilot.resize(columns, 40)
        assert numbers_in(pilot.text) <= whole, pilot.text
    await pilot.resize(*WIDE)


@pytest.mark.exhaustive
@pytest.mark.parametrize("columns", [30, 44])
async def test_the_scores_keep_the_bankroll_in_a_narrow_window(folder, columns):
    async with play(folder=folder, size=WIDE) as pilot:
        await pilot.click(*pilot.find("Scores"))
        bankroll = re.search(r"bankroll [0-9.,]+", pilot.text)[0]
        await pilot.resize(columns, 40)
        assert bankroll in pilot.text


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("page", "keys"),
    [
        ("Scores", ["enter", "esc", "down", "enter"]),
        ("Scores", ["m"]),
        ("Replays", ["right"]),
        ("Daily", ["left"]),
    ],
)
async def test_no_page_shows_a_part_of_a_number(folder, page, keys):
    async with play(folder=folder, size=WIDE) as pilot:
        await pilot.click(*pilot.find(page))
        await check_numbers(pilot)
        for key in keys:
            await pilot.press(key)
            await check_numbers(pilot)


@pytest.mark.exhaustive
async def test_the_unfinished_games_show_no_part_of_a_number(folder):
    async with play(folder=folder, size=WIDE) as pilot:
        await pilot.press("home", "o")
        assert "Unfinished games" in pilot.text
        await check_numbers(pilot)
