"""The buttons that a phone gets beyond the hints, and their rows."""

import re
from pathlib import Path

import pytest

WORD_GAME = Path(__file__).parents[2] / "examples/words.py"


def row(page, number):
    return [button["label"] for button in page.buttons if button["row"] == number]


async def test_the_buttons_on_a_table_are_a_phones_first_row_while_they_show(page):
    await page.open("duel+--seed+1")
    assert row(page, 0) == ["hit", "stand"]
    for _ in range(2):
        await page.tap("stand")
        await page.wait(3)
    assert row(page, 0) == ["next round"]
    await page.tap("help")
    assert "next round" not in page.labels


async def test_a_lessons_offer_is_a_button(page):
    await page.open("blackjack+learn")
    before = page.text
    await page.tap("next")
    assert page.text != before


async def test_the_arrows_keep_their_order_and_the_arcades_keys_their_row(wide_page):
    page = wide_page
    for game in ("mines", "missiles", "siege"):
        await page.open(game)
        assert row(page, 0) == ["←", "→", "↑", "↓"]
        assert row(page, 2) == ["help", "pause", "menu"]
        assert not [label for label in page.labels if "shift" in label]


@pytest.mark.exhaustive
async def test_between_sieges_waves_the_arrows_stay_and_nothing_is_where_fire_was(wide_page):
    page = await wide_page.open("siege+--seed+1")
    assert row(page, 1) == ["fire"]
    await page.wait(60)
    assert row(page, 0) == ["←", "→", "↑", "↓", "take improvement"]
    assert row(page, 1) == []


async def test_the_chart_has_a_way_back_to_the_table(page):
    await page.open("blackjack+--seed+1")
    await page.tap("chart")
    assert row(page, 2) == ["help", "pause", "back"]
    await page.tap("back")
    assert row(page, 2) == ["help", "pause", "menu"]
    assert "deal" in page.labels


async def test_minesweeper_names_the_long_press_and_flag_mode(new_page):
    page = await new_page(size=(38, 32)).open("mines")
    assert page.sent("buttons")[-1]["tip"] == "A tap opens, and a long press flags."
    assert "flag mode" in page.labels


@pytest.mark.exhaustive
async def test_a_sideways_drag_pans_a_board_and_moves_no_cannon(wide_page):
    page = wide_page
    await page.open("mines+--width+100+--height+9+--mines+10")
    column = int(re.search(r"at (\d+),", page.text)[1])
    await page.press(page.sent("buttons")[-1]["swipes"]["left"] * 30)
    assert f"at {column + 30}," in page.text
    for link in ("missiles", "siege", ""):
        await page.open(link)
        assert page.sent("buttons")[-1]["swipes"] == {}


async def test_the_page_is_light_under_the_light_theme_alone(page):
    await page.open()
    await page.tap("↑")
    await page.tap("choose")
    for theme, changes in [("dark", []), ("light", [True]), ("colour-blind", [True, False])]:
        await page.tap("→")
        assert f"◂ {theme}" in page.text
        assert [message["light"] for message in page.sent("theme")] == changes


async def test_a_phones_menu_keeps_its_rows_apart_with_a_game_to_continue(new_page):
    page = await new_page(size=(44, 41)).open("mines")
    await page.tap("open")
    await page.tap("menu")
    await page.wait(1)
    lines = page.text.splitlines()
    [siege] = [number for number, line in enumerate(lines) if line.strip() == "Siege"]
    assert "Continue" in page.text
    assert "Minesweeper" in lines[siege + 2]


async def test_the_word_game_fits_an_upright_phone(new_page):
    page = await new_page(size=(38, 35), game_file=str(WORD_GAME)).open()
    assert page.sent("buttons")[-1]["needs"]["columns"] <= 38
    assert "Z  X  C  V  B  N  M" in page.text


async def test_a_game_that_takes_every_letter_keeps_its_buttons(new_page):
    page = await new_page(game_file=str(WORD_GAME)).open()
    assert row(page, 2) == ["help", "pause", "menu"]
    await page.tap("help")
    assert "back" in page.labels
