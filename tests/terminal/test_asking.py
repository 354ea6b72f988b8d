"""The whole arcade, on a terminal that answers."""

import pytest

from support import Terminal

QUESTION = b"\x1bP$qm"
YES = "\x1bP1$r0;48:2::1:2:3m\x1b\\"


def test_the_picture_comes_first_and_is_redrawn_in_24_bits_after_a_yes():
    with Terminal("mines", "--sound", "off") as terminal:
        terminal.wait(lambda: QUESTION in terminal.output)
        assert b"38;5;" in terminal.output.partition(QUESTION)[0]
        assert b"38;2;" not in terminal.output
        terminal.send(YES, lambda: b"38;2;" in terminal.output)
        terminal.output = b""
        terminal.resize(90, 30)  # A full paint keeps to it.
        terminal.wait(lambda: b"38;2;" in terminal.output)
        assert b"38;5;" not in terminal.output


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("env", [{"NO_COLOR": "1"}, {"PROMPT_TOOLKIT_COLOR_DEPTH": "DEPTH_8_BIT"}])
def test_a_depth_that_the_player_set_stands(env):
    with Terminal("mines", "--sound", "off", env=env) as terminal:
        terminal.wait(lambda: b"\x1b[c" in terminal.output)
        terminal.send(YES + "p", "PAUSED")
        assert QUESTION not in terminal.output
        assert b"8;2;" not in terminal.output


def test_an_input_methods_keys_play(tmp_path):
    (board := tmp_path / "board.txt").write_text("S..\n.*.\n...\n")
    with Terminal("mines", "--board", board, "--sound", "off") as terminal:
        terminal.wait("help")
        terminal.send("ｐ", "PAUSED")
        terminal.send("Ｐ\x1b[C\x1b[B\u3000", "GAME OVER")
