"""Keys and the mouse, as real terminals send them."""

import sys
from pathlib import Path

import pytest

from real.games import GAMES, play_to_the_end
from real.programs import RECORDINGS, report
from real.terminals import EMULATORS, Window

ARCADE = Path(sys.executable).with_name("arcade-ecs")

# X keycodes name a place on the keyboard, whatever the layout or Num Lock makes of it.
KEY_1, KEY_2 = "10", "11"
KEY_F, KEY_P, KEY_Q = "41", "33", "24"
PAD_HOME, PAD_END, PAD_RIGHT, PAD_DOWN, PAD_ENTER = "79", "87", "85", "88", "104"

everywhere = pytest.mark.parametrize("emulator", EMULATORS)
in_kitty = pytest.mark.parametrize("emulator", ["kitty"])
in_xterm = pytest.mark.parametrize("emulator", ["xterm"])
in_urxvt = pytest.mark.parametrize("emulator", ["urxvt"])
in_russian = pytest.mark.parametrize("layout", ["ru"])
in_french = pytest.mark.parametrize("layout", ["fr"])


@pytest.fixture
def layout():
    return "us"


@pytest.fixture
def window(emulator, layout):
    with Window() as window:
        window.open(emulator, layout)
        yield window
        print("The terminal sent", window.inputs)  # pytest shows this after a failure.


def start(window, name, options=""):
    window.start(ARCADE, name, *options.split(), "--sound", "off")


def start_mines(window):
    """The one mine is a step right and a step down from the cursor."""
    Path("board.txt").write_text("S..\n.*.\n...\n")
    start(window, "mines", "--board board.txt")


def cannon(window):
    """Its column. In the middle of a frame it may be missing, or show twice."""
    window.wait(lambda: window.text.count("█") == 1)
    return max(line.find("█") for line in window.text.split("\n"))


def fire_and_watch_the_blast(window):
    window.press_until("space", "pow")
    window.wait_until_gone("pow")


@everywhere
@pytest.mark.parametrize("name", GAMES)
def test_every_game_plays_to_an_end_and_is_scored(window, name):
    play_to_the_end(window, ARCADE, name)


@everywhere
def test_one_enter_in_the_menu_opens_blackjack_and_stakes_nothing(window):
    window.start(ARCADE)
    window.press(*["Down"] * list(GAMES).index("blackjack"), "Return")
    window.wait("Bankroll")
    window.press("p")  # Once this shows, all that Enter sent has been acted on.
    window.wait("PAUSED")
    window.press("p")
    window.wait_until_gone("PAUSED")
    window.wait("Bankroll 1000.00")
    assert report(ARCADE, "scores")["results"] == []


@everywhere
def test_a_form_field_takes_typing_and_one_backspace_erases_one_character(window):
    window.start(ARCADE)
    window.press("o", "Down", "Down", "Down", "Return")  # More.
    window.press("Return")  # One of the missile game's speeds.
    window.press("7", "8", "9", "BackSpace", "5")
    window.wait("785")


@in_kitty
def test_holding_p_pauses_once(window):
    start_mines(window)
    window.xdotool("keydown", "p")
    window.wait("PAUSED")
    after_many_repeats = len(window.inputs) + 20
    window.wait(lambda: len(window.inputs) > after_many_repeats or "PAUSED" not in window.text)
    assert "PAUSED" in window.text
    window.xdotool("keyup", "p")
    window.press("p")
    window.wait_until_gone("PAUSED")


@in_kitty
def test_super_u_does_not_surrender(window):
    start(window, "blackjack", GAMES["blackjack"].options)
    window.press("Return")
    window.wait("Bankroll 990.00")
    window.press("super+u", "super+u")  # The first may come during the deal.
    window.press_until("s", "Bankroll 1010.00")


@everywhere
def test_the_keypad_moves_and_opens(window):
    start_mines(window)
    window.press(PAD_RIGHT, PAD_DOWN, PAD_ENTER)
    window.wait("GAME OVER")


@everywhere
def test_the_keypad_works_in_application_mode_and_is_left_in_it(window):
    def what_the_keypad_sends():
        window.press(PAD_RIGHT, "Return")
        return window.read_line()

    window.show(b"\x1b[?1h\x1b=")
    before = what_the_keypad_sends()
    assert before.startswith(b"\x1bO")
    start_mines(window)
    window.press(PAD_RIGHT, PAD_DOWN, PAD_ENTER)
    window.wait("GAME OVER")
    window.press("q")
    window.wait_for_exit()
    assert what_the_keypad_sends()[-2:] == before[-2:]


@in_kitty
@in_french
def test_a_french_digit_row_needs_no_shift_where_the_terminal_reports_places(window):
    start_mines(window)
    window.press(KEY_2)
    window.wait("beginner")
    window.press(KEY_1)
    window.wait("pocket")


@in_xterm
@in_french
def test_a_french_letter_is_not_told_to_switch_layouts(window):
    start_mines(window)
    window.press(KEY_2, KEY_P)
    window.wait("PAUSED")
    assert "é".encode() in b"".join(window.inputs)
    assert b"layout" not in window.output


@everywhere
def test_function_keys_and_insert_act_as_they_are_bound(window):
    config = Path("config/arcade-ecs/config.toml")
    config.parent.mkdir(parents=True)
    config.write_text('[mines.keys]\nright = "f3"\ndown = "f12"\nopen = "insert"\n')
    start_mines(window)
    window.press("F3", "F12", "Insert")
    window.wait("GAME OVER")


@everywhere
def test_the_keypads_end_and_home_jump_in_a_replay(window):
    window.start(ARCADE, "replay", RECORDINGS / "missiles.rec")
    window.press("space", PAD_END)
    window.wait("CHAMPION")
    window.press(PAD_HOME)
    window.wait_until_gone("CHAMPION")


@in_kitty
@in_russian
def test_letters_act_by_their_place_where_the_terminal_reports_it(window):
    start_mines(window)
    window.press("space", "Right", "Down", KEY_F, "space", KEY_P)  # The flag guards the mine.
    window.wait("PAUSED")
    window.press(KEY_Q)
    window.wait_for_exit()
    assert report(ARCADE, "replay", "--verify")["outcome"] == "unfinished"


@in_xterm
@in_russian
def test_a_notice_names_the_layout_where_the_terminal_reports_only_letters(window):
    start_mines(window)
    window.press_until(KEY_F, "layout")


@in_urxvt
def test_alt_left_is_an_arrow(window):
    start_mines(window)
    window.press("Right", "Right", "Down", "alt+Left", "space")
    window.wait("GAME OVER")


@in_kitty
def test_losing_focus_lets_go_of_a_held_arrow(window):
    start(window, "missiles", "--missile-speed 60s --cannon-speed 300ms")
    middle = cannon(window)
    window.xdotool("keydown", "Left")
    window.wait(lambda: cannon(window) < middle - 2)
    window.press("ctrl+shift+t")  # A new tab, which gets the release.
    window.xdotool("keyup", "Left")
    window.press("ctrl+shift+Right")  # The next tab is the game's.
    fire_and_watch_the_blast(window)  # A blast lasts longer than a step of the cannon.
    stopped_at = cannon(window)
    fire_and_watch_the_blast(window)
    assert cannon(window) == stopped_at > 0


@everywhere
def test_nothing_reaches_the_shell_after_a_quit_with_the_mouse_moving(window):
    window.delay_s = 0.1
    start(window, "missiles", "--missile-speed 60s")
    sweep = window.pointing_at(*[(column, 10) for column in range(20, 60)])
    window.xdotool(*sweep, "key", "q", *sweep)
    window.wait_for_exit()
    assert b"\x1b[<" in b"".join(window.inputs), "the terminal never reported the mouse"
    window.press("z", "Return")
    assert window.read_line() == b"z\n"


@everywhere
def test_a_click_fires_at_the_cell_under_the_mouse(window):
    start(window, "missiles", "--missile-speed 60s")
    click = [*window.pointing_at((30, 15)), "click", "1"]
    window.repeat(lambda: window.xdotool(*click), "pow")
    assert window.text.split("\n")[15][29:32] == "pow"
