"""A form writes only what the player has changed, onto what is stored now."""

import tomllib

import pytest

from arcade_ecs.testing import play
from support import go_to

BROKEN = ["theme = dark\n", "[mines]\nlevl = 1\n", '[mines]\nboard = "gone.txt"\n', "\0"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "config.toml"


def words(pilot):
    return " ".join(pilot.text.split())


async def on(pilot, row, *keys):
    await go_to(pilot, row)
    await pilot.press(*keys)


async def save(pilot):
    await on(pilot, "Save as defaults", "enter")


async def test_a_line_that_is_added_while_a_form_is_open_stays_with_its_comment(file):
    file.write_text("[mines]\nwidth = 9\n")
    async with play(folder=file.parent) as pilot:
        await on(pilot, "Minesweeper", "o")
        await on(pilot, "No-guess", "right")
        await go_to(pilot, "Save as defaults")
        file.write_text(edited := "[mines]\nwidth = 12 # wide\nheight = 7 # low\n")
        await pilot.press("enter")
    assert file.read_text() == edited + "no-guess = true\n"


@pytest.mark.exhaustive
async def test_two_windows_each_save_their_own_setting(file):
    async with play(folder=file.parent) as first, play(folder=file.parent) as second:
        for pilot, row in ((first, "Sound"), (second, "Mouse")):
            await on(pilot, "Settings", "enter")
            await on(pilot, row, "right")
        await save(first)
        await save(second)
    assert tomllib.loads(file.read_text()) == {"sound": "bell", "no-mouse": True}


async def test_a_file_from_windows_keeps_its_line_ends(file):
    file.write_bytes(b"# Mine.\r\n")
    async with play(folder=file.parent) as pilot:
        await on(pilot, "Settings", "enter")
        await on(pilot, "Sound", "right")
        await save(pilot)
    assert file.read_bytes() == b'# Mine.\r\nsound = "bell"\r\n'


async def test_a_flag_is_not_saved_with_another_change(file):
    file.write_text('theme = "dark"\n')
    async with play(folder=file.parent, theme="light") as pilot:
        await on(pilot, "Settings", "enter")
        await on(pilot, "Sound", "right")
        await save(pilot)
        assert "light ▸ from a flag" in words(pilot)
    assert file.read_text() == 'theme = "dark"\nsound = "bell"\n'


@pytest.mark.exhaustive
@pytest.mark.parametrize("keys", [["enter", "enter"], ["right", "left"], ["enter", "9", "enter"]])
async def test_a_value_that_is_left_as_it_was_is_no_change(file, keys):
    file.write_text("[mines]\nwidth = 9\n")
    async with play(folder=file.parent) as pilot:
        await on(pilot, "Minesweeper", "o")
        await on(pilot, "Width", *keys)
        await on(pilot, "Level", "right", "left")
        file.write_text(edited := "[mines]\nwidth = 12\n")
        await save(pilot)
        assert "nothing to save" in words(pilot)
        await on(pilot, "Play", "enter")
        assert pilot.world.options.width == 12
    assert file.read_text() == edited


async def test_a_saved_change_does_not_hide_a_later_edit(file):
    async with play(folder=file.parent) as pilot:
        await on(pilot, "Minesweeper", "o")
        await on(pilot, "Level", "right")
        await save(pilot)
        await pilot.press("esc")
        file.write_text('[mines]\nlevel = "expert"\n')
        await pilot.press("enter")
        assert pilot.world.options.level == "expert"


async def test_an_edit_beats_the_level_that_was_played_before_it(file):
    async with play(folder=file.parent) as pilot:
        await on(pilot, "Minesweeper", "o")
        await on(pilot, "Level", "right", "home", "enter", "esc")
        file.write_text('[mines]\nlevel = "expert"\n')
        await on(pilot, "Minesweeper", "enter")
        assert pilot.world.options.level == "expert"


async def test_a_change_can_be_tried_and_then_saved(file):
    async with play(folder=file.parent) as pilot:
        await on(pilot, "Minesweeper", "o")
        await on(pilot, "Level", "right", "home", "enter", "esc")
        await on(pilot, "Minesweeper", "o")
        await save(pilot)
    assert tomllib.loads(file.read_text()) == {"mines": {"level": "beginner"}}


async def test_the_level_last_played_is_still_offered_after_a_save_and_is_not_written(file):
    file.write_text(text := '[mines]\nlevel = "beginner"\n')
    async with play("mines", folder=file.parent, level="expert") as pilot:
        await pilot.press("esc")
        await on(pilot, "Minesweeper", "o")
        await on(pilot, "No-guess", "right")
        await save(pilot)
        assert "expert ▸ last played" in words(pilot)
        await on(pilot, "Level", "backspace")
        assert "beginner" in pilot.text
    assert file.read_text() == text + "no-guess = true\n"


async def test_a_change_that_needs_the_level_last_played_is_not_saved_without_it(file):
    async with play("mines", folder=file.parent, level="expert") as pilot:
        await pilot.press("esc")
        await on(pilot, "Minesweeper", "o")
        await on(pilot, "Mines ", "enter", *"120", "enter")
        await save(pilot)
        assert "Not saved" in pilot.text
    assert not file.exists()


async def test_a_board_stays_a_path_and_one_chosen_in_the_form_is_saved_as_its_path(
    file, monkeypatch
):
    monkeypatch.chdir(file.parent)
    for name in "ab":
        file.with_name(name).write_text("*...\n....\n")
    file.write_text(text := "[mines]\nboard = 'a' # mine\n")
    async with play(folder=file.parent) as pilot:
        await on(pilot, "Minesweeper", "o")
        await on(pilot, "First click", "right")
        await save(pilot)
        assert file.read_text().startswith(text + "first-click")
        await on(pilot, "Board", "enter", "b", "enter")
        await save(pilot)
    assert tomllib.loads(file.read_text())["mines"]["board"] == str(file.with_name("b"))


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("text", BROKEN)
async def test_a_file_that_breaks_is_named_and_left_alone_and_play_goes_on(file, text):
    file.write_text("[mines]\nwidth = 9\n")
    async with play(folder=file.parent) as pilot:
        await on(pilot, "Minesweeper", "o")
        await on(pilot, "No-guess", "right")
        file.write_text(text)
        await pilot.press("down")
        assert "The old settings hold" in pilot.text
        await save(pilot)
        await on(pilot, "Keys", "enter")
        await on(pilot, "Play", "enter", "?", "esc", "r")
        assert pilot.world.options.width == 9
    assert file.read_text() == text


async def test_a_change_gives_way_to_an_edit_that_rules_it_out(file):
    async with play(folder=file.parent) as pilot:
        await on(pilot, "Minesweeper", "o")
        await on(pilot, "Mines ", "enter", *"40", "enter")
        file.write_text("[mines]\nwidth = 3\n")
        await pilot.press("down")
        assert "undone: 40 mines do not fit" in words(pilot)
        await on(pilot, "Play", "enter")
        assert pilot.world.options.width == 3


async def test_the_next_game_goes_by_the_file_as_it_is_now(file):
    async with play("mines", folder=file.parent) as pilot:
        file.write_text("[mines]\nwidth = 12\n")
        await pilot.press("r")
        assert pilot.world.options.width == 12


async def test_an_added_key_joins_those_that_the_file_has_now(file):
    async with play(folder=file.parent) as pilot:
        await on(pilot, "Settings", "enter")
        await on(pilot, "Keys", "enter")
        await on(pilot, "pause", "+")
        file.write_text('[keys]\npause = "ctrl-b"\n')
        await pilot.press("ctrl-f")
    assert tomllib.loads(file.read_text()) == {"keys": {"pause": ["ctrl-b", "ctrl-f"]}}


async def test_a_swap_of_keys_starts_from_the_file_as_it_is_at_the_answer(file):
    async with play(folder=file.parent) as pilot:
        await on(pilot, "Settings", "enter")
        await on(pilot, "Keys", "enter")
        await on(pilot, "pause", "enter", "q")
        file.write_text('[keys]\nquit = "ctrl-b"\n')
        await pilot.press("enter")
    assert tomllib.loads(file.read_text()) == {"keys": {"quit": "ctrl-b", "pause": "q"}}
