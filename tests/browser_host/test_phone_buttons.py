"""The buttons that a phone gets beyond the hints, and their rows."""

from pathlib import Path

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


async def test_a_game_that_takes_every_letter_keeps_its_buttons(new_page):
    page = await new_page(game_file=str(WORD_GAME)).open()
    assert row(page, 2) == ["help", "pause", "menu"]
    await page.tap("help")
    assert "back" in page.labels
