"""The terminal's cursor rests where a screen reader should read."""

import re

import pytest

from support import DOWN, ENTER, LEFT, RIGHT, Terminal

REPAINT = "\x0c"


def from_cursor(terminal):
    """The rest of the line, from the cursor on."""
    cursor = terminal.screen.cursor
    return terminal.screen.display[cursor.y][cursor.x :]


def wait_for_cursor(terminal, pattern):
    terminal.wait(lambda: re.match(pattern, from_cursor(terminal)))
    return from_cursor(terminal)


def test_the_hidden_cursor_follows_the_menus_chosen_line_however_it_is_painted():
    with Terminal() as menu:
        first = wait_for_cursor(menu, r"▸ \w+").split()[1]
        menu.send(DOWN)
        second = wait_for_cursor(menu, rf"▸ (?!{first})\w+").split()[1]
        for paint_again in (lambda: menu.send(REPAINT), lambda: menu.resize(70, 20)):
            menu.screen.reset()
            paint_again()
            wait_for_cursor(menu, f"▸ {second}")
        assert menu.output.rfind(b"?25l") > menu.output.rfind(b"?25h")


def test_the_cursor_is_at_the_caret_of_a_text_field():
    with Terminal() as menu:
        menu.wait("Challenge")
        while "Challenge" not in (line := wait_for_cursor(menu, "▸ ")[:14]):
            menu.send(DOWN)
            wait_for_cursor(menu, f"▸ (?!{re.escape(line[2:])})")
        menu.send(ENTER + "abc", then="abc_")
        wait_for_cursor(menu, "_")
        menu.send(LEFT + LEFT)
        assert wait_for_cursor(menu, "bc")


@pytest.mark.parametrize("size", [(80, 24), (24, 12)])
def test_the_cursor_is_on_the_boards_cell_and_leaves_it_for_a_question(tmp_path, size):
    board = tmp_path / "board.txt"
    board.write_text("S*.\n**.\n...\n")
    with Terminal("mines", "--board", board, "--ascii", size=size) as game:
        game.wait("[")
        game.send(" ")
        wait_for_cursor(game, r"3 *\]")
        game.send("r")
        wait_for_cursor(game, r"[A-Z]\w+ ")
        game.send("n")
        wait_for_cursor(game, r"3 *\]")
        column = game.screen.cursor.x
        game.send(RIGHT)
        game.wait(lambda: game.screen.cursor.x > column)
        assert re.match(r". *\]", from_cursor(game))


@pytest.mark.parametrize("course", ["mines-learn", "blackjack-learn"])
def test_the_cursor_is_on_the_chosen_lesson(course):
    with Terminal(course, size=(120, 36)) as game:
        game.wait("Lesson 1")
        first = wait_for_cursor(game, r"▸\w")
        line = game.screen.cursor.y
        game.send("n", then="Lesson 2")
        assert wait_for_cursor(game, r"▸\w") != first
        assert game.screen.cursor.y == line + 1


def test_the_cursor_is_on_whose_turn_it_is():
    with Terminal("duel", "--players", "Ann", "Bob") as game:
        wait_for_cursor(game, " ?Ann's turn")
        game.send("s")
        assert wait_for_cursor(game, " ?Bob's turn")


def test_the_cursor_is_on_the_plays_that_blackjack_offers():
    with Terminal("blackjack", "--seed", "1") as game:
        game.wait("Bankroll")
        game.send(ENTER)
        assert wait_for_cursor(game, "h hit")


def test_the_cursor_is_on_the_heading_of_a_pause():
    with Terminal("missiles") as game:
        game.wait("help")
        game.send("p")
        assert wait_for_cursor(game, "PAUSED")


@pytest.mark.parametrize(
    ("words", "size", "expected"),
    [
        (["blackjack"], (30, 12), "PAUSED|The game goes on"),
        (["blackjack-learn"], (60, 24), r"\w+ \w+"),
    ],
)
def test_the_cursor_is_on_the_words_where_there_is_nothing_to_choose(words, size, expected):
    with Terminal(*words, size=size) as game:
        assert wait_for_cursor(game, expected)
