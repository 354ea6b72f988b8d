"""Run with pytest and pytest-asyncio, with `asyncio_mode = "auto"`."""

import pytest
from words import GAME, WORDS, Puzzle, Tile

from arcade_ecs.testing import check, play

LEVEL = 3
"""The seed whose word that is."""


async def guess(pilot, *words):
    for word in words:
        await pilot.press(*word, "enter")


def first_row(pilot):
    """The faces of the first guess, as a screen without colour shows them."""
    x, y = pilot.find("▄▄▄▄▄")
    return " ".join(pilot.text.splitlines()[y + 1][x : x + 30].split())


def test_every_word_has_five_capitals_and_stands_once():
    words = WORDS.split()
    assert len(set(words)) == len(words)
    assert all(len(word) == 5 and word.isalpha() and word.isupper() for word in words)


@pytest.mark.parametrize(
    ("word", "marks"),
    [
        ("eerie", "(E) [E] R I E"),
        ("lolly", "[L] O (L) L Y"),
        ("wheel", "W H (E) [E] [L]"),
        ("valve", "(V) A (L) V (E)"),
    ],
)
async def test_a_letter_of_the_word_marks_one_tile_and_the_right_place_first(word, marks):
    async with play(GAME, seed=LEVEL) as pilot:
        await guess(pilot, word)
        assert first_row(pilot) == marks


async def test_a_guess_is_five_latin_letters_of_either_case():
    async with play(GAME, seed=LEVEL) as pilot:
        await pilot.press("backspace", *"Qé 1r", "enter", *"pmxyz", "backspace", "A")
        assert "".join(tile.letter for _, tile in pilot.world.query(Tile)) == "QRPMA"
        assert pilot.world.one(Puzzle).guesses == 0


async def test_a_click_on_the_keyboard_types_its_letter():
    async with play(GAME) as pilot:
        await pilot.click(*pilot.find("Z  X"))
        assert pilot.world.one(Tile).letter == "Z"


async def test_the_word_wins_and_the_shared_squares_hold_no_letter():
    async with play(GAME, seed=LEVEL) as pilot:
        await guess(pilot, "wheel", "level")
        assert "YOU WIN  2 guesses" in pilot.text
        assert GAME.details(pilot.world) == {"squares": "⬛⬛🟨🟩🟩 🟩🟩🟩🟩🟩"}


async def test_the_sixth_wrong_guess_loses_and_shows_the_word():
    async with play(GAME, seed=LEVEL) as pilot:
        await guess(pilot, *["crane"] * 5)
        assert "LEVEL" not in pilot.text
        await guess(pilot, "crane")
        assert "GAME OVER" in pilot.text
        assert "The word was LEVEL" in pilot.text


@pytest.mark.exhaustive
async def test_random_play_finds_no_fault():
    await check(GAME)
