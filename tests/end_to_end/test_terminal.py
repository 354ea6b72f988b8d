"""The installed command on a pseudo-terminal."""

import json
import os
import re
import shutil
import signal
import sys

import pytest

from support import COMMAND, LEFT, RIGHT, UP, Terminal, click, command, refusal

CALM = ("missiles", "--seed=1", "--missile-speed", "60s", "--sound", "off")
LIGHTNING = ("--cannon-speed=1", "--sight-speed=1", "--bullet-speed=1", "--reload=1")


@pytest.fixture
def game():
    with Terminal(*CALM, size=(80, 31)) as terminal:
        terminal.wait("█")
        yield terminal


def at(terminal, glyph, line, column):
    return lambda: (line, column) in terminal.find(glyph)


def test_keys_aim_and_fire(game):
    game.send(LEFT, then=at(game, "█", 30, 39))
    game.send(UP, then=at(game, "x", 15, 39))
    game.send(" ", then=at(game, "pow", 15, 38))


@pytest.mark.exhaustive
def test_shift_glides_to_the_wall_and_the_mouse_aims_and_fires(game):
    game.send("\x1b[1;2D", then=at(game, "█", 30, 0))
    game.send(click(8, 15), then=at(game, "pow", 8, 14))
    game.send("\x1b[<35;11;6M", then=at(game, "x", 5, 10))


@pytest.mark.exhaustive
def test_a_held_key_moves_with_no_repeats_where_the_terminal_reports_releases(game):
    game.wait(lambda: b"\x1b[?u" in game.output)
    game.send("\x1b[?7u" + RIGHT + "\x1b[1;1:3C", then=at(game, "█", 30, 41))
    game.send(LEFT + UP, then=at(game, "x", 1, 0))


@pytest.mark.exhaustive
def test_the_autopilot_plays_to_champion():
    with Terminal("missiles", "--autopilot", "--seed=1", "--missile-speed=30", *LIGHTNING) as game:
        game.wait("CHAMPION")
        assert "50/50" in game.text


@pytest.mark.exhaustive
def test_a_lost_game_rings_and_another_starts_without_a_question():
    with Terminal("missiles", "--seed=1", "--missile-speed=30", "--sound=bell") as game:
        game.wait("GAME OVER")
        game.wait(lambda: game.output.count(b"\a") == 2)
        game.send("r")
        game.wait_gone("GAME OVER")


def test_pasted_text_is_not_played(game):
    game.send("\x1b[200~quit\x1b[201~" + LEFT, then=at(game, "█", 30, 39))


@pytest.mark.exhaustive
def test_a_small_window_pauses_and_says_what_is_needed(game):
    for size in ((1, 1), (200, 60), (3, 70), (79, 24)):
        game.resize(*size)
        game.read()
    game.wait("needs 80x24, and the window is 79x24")
    game.resize(60, 10)
    game.wait("needs 80x18")
    game.resize(80, 24)
    game.wait(at(game, "█", 23, 40))
    assert "PAUSED" in game.text


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("key", ["q", "Q", "\x03", "\x1b[99;5u"])
def test_quitting_gives_the_terminal_back(game, key):
    game.send(key)
    assert game.exit_status() == 0
    assert game.restored


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_gives_the_terminal_back(game, name):
    game.process.send_signal(number := getattr(signal, name))
    assert game.exit_status() == 128 + number
    assert game.restored


@pytest.mark.exhaustive
def test_closing_the_terminal_ends_the_game_with_no_traceback(tmp_path):
    script = f"trap '' HUP; {COMMAND} missiles --sound=off 2>{tmp_path}/errors"
    with Terminal("-c", script, program="/bin/sh") as game:
        game.wait("█")
        os.close(game.master)
        game.master = -1
        assert game.process.wait(30) == 128 + signal.SIGHUP
    assert (tmp_path / "errors").read_text() == ""


@pytest.mark.exhaustive
def test_reports_that_are_on_their_way_at_exit_never_reach_the_shell(game):
    game.wait(lambda: game.output.count(b"\x1b[c") == 2)  # The second is about colour.
    game.answers = False
    game.send("\x1b[113;;113u", then=lambda: game.output.count(b"\x1b[c") == 3)
    game.send("\x1b[113;1:3u\x1b[<35;19;8M\x1b[?62c")
    assert (game.exit_status(), game.unread()) == (0, b"")


def test_a_terminal_that_never_answers_is_still_given_back():
    with Terminal(*CALM) as game:
        game.answers = False
        game.wait("█")
        game.send("q")
        assert (game.exit_status(), game.restored) == (0, True)


@pytest.mark.exhaustive
def test_a_held_key_opens_a_panel_once_and_enter_answers_it(game):
    game.send("\x1b[112;;112u" + "\x1b[112;1:2;112u" * 9, then="PAUSED")
    game.send("\x1b[47:63;2;63u" + "\x1b[47:63;2:2;63u" * 9, then="Destroy 50")
    game.send("\r\r" + LEFT, then=at(game, "█", 30, 39))
    game.send("r\r", then=at(game, "█", 30, 40))


@pytest.mark.exhaustive
def test_losing_the_focus_lets_go_of_a_held_key(game, home):
    game.send("\x1b[?31u" + LEFT, then=at(game, "█", 30, 0))
    (path,) = home.glob("data/*/recordings/*.rec")
    game.send("\x1b[O", then=lambda: '["Release","left"]' in path.read_text())


def test_another_layout_acts_by_the_keys_place_or_else_is_named(game):
    game.send("з", then="Latin keyboard layout")
    game.send("\x1b[1079::112;;1079u", then="PAUSED")


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["mines", "duel", "blackjack", "missiles"])
def test_old_terminals_get_only_the_glyphs_and_colours_that_they_have(name):
    for term, encoding, colours in (("linux", "cp437", rb"38;5"), ("vt100", "ascii", rb"\b3\d")):
        with Terminal(name, env={"TERM": term}) as game:
            game.wait("help")
            game.send("?", then="esc back")
            assert re.sub("[•←→↑↓▲▼♠♥♦♣]" * (term == "linux"), "", game.output.decode()).encode(
                encoding
            )
            assert not re.search(rb"\x1b\[[0-9;]*" + colours + rb"[0-9;]*m", game.output)
            assert b"31u" not in game.output


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "broken", ["screen.view.MissileView.draw", "rules.attack.MoveMissiles.process"]
)
def test_a_crash_gives_the_terminal_back(broken):
    script = (
        "import arcade_missiles, arcade_ecs.cli;"
        f"arcade_missiles.{broken} = lambda *_: 1 / 0; arcade_ecs.cli.main()"
    )
    with Terminal("-c", script, "missiles", program=sys.executable) as game:
        assert game.exit_status() == 1
        assert game.restored
        assert b"ZeroDivisionError" in game.output.rpartition(b"?1049l")[2]


def test_ctrl_z_gives_the_shell_back_and_fg_finds_the_game_paused():
    bash = shutil.which("bash")
    with Terminal("--norc", "--noediting", program=bash, env={"PS1": "ready> "}) as shell:
        shell.wait("ready>")
        shell.send(" ".join([COMMAND, *CALM]) + "\n", then="█")
        shell.send("\x1a", then="Stopped")
        assert shell.restored
        shell.send("fg\n", then="PAUSED")
        shell.send("p" + LEFT, then=at(shell, "█", 23, 39))
        shell.send("q", then=lambda: shell.restored)


def test_fg_leaves_the_shells_cursor_where_it_was():
    """The terminal puts the cursor back there when the game ends."""
    bash = shutil.which("bash")
    with Terminal("--norc", "--noediting", program=bash, env={"PS1": "ready> "}) as shell:
        shell.wait("ready>")
        shell.send(" ".join([COMMAND, *CALM]) + "\n", then="█")
        shell.send("\x1a", then="Stopped")
        shell.send("fg\n", then="PAUSED")
        on_the_shells_screen = re.search(rb"(?s)Stopped(.*?)\x1b\[\?1049h", shell.output)[1]
        assert not re.search(rb"\x1b\[[0-9;]*H", on_the_shells_screen)
        shell.send("q", then=lambda: shell.restored)


def test_a_stopped_game_takes_the_keyboard_back_and_waits(game):
    game.process.send_signal(signal.SIGSTOP)
    game.cook()
    game.process.send_signal(signal.SIGCONT)
    game.wait("PAUSED")
    game.send("p" + LEFT, then=at(game, "█", 30, 39))


def test_the_default_theme_follows_the_terminals_background():
    with Terminal(*CALM, "--no-scenery", size=(80, 31)) as game:
        game.wait("█")
        game.send("\x1b]11;rgb:ffff/ffff/ffff\x1b\\")
        game.wait(lambda: game.screen.buffer[30][40].fg == "005fff")


@pytest.mark.exhaustive
def test_no_color_sends_no_colour():
    with Terminal(*CALM, env={"NO_COLOR": "1"}) as game:
        game.wait("█")
        game.send(" ", then="pow")
        assert not re.search(rb"\x1b\[[0-9;]*\b(3[0-8]|4[0-8]|9[0-7])\b[0-9;]*m", game.output)


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    ("flags", "env"),
    [(["--ascii"], {}), ([], {"LC_ALL": "C"}), ([], {"PYTHONIOENCODING": "latin-1"})],
)
def test_ascii_by_flag_or_by_encoding(flags, env):
    with Terminal(*CALM, *flags, env=env, size=(100, 36)) as game:
        game.wait("#")
        game.send(" ?", then="Destroy 50 missiles")
        assert game.output.isascii()


@pytest.mark.exhaustive
def test_bad_usage_is_refused_with_its_cause():
    assert "needs a terminal" in refusal("missiles")
    assert "--cannon-speed: 'fast\\x1b' is not a time" in refusal(
        "missiles", "--cannon-speed=fast\x1b"
    )
    assert "did you mean 'missiles'" in refusal("misiles")
    assert "--seed" in refusal("missiles", "simulate", "--seed", 2**64)
    assert "options last" in refusal("missiles", "--seed=1", "simulate")


def test_simulate_prints_json_and_no_progress_off_a_terminal():
    done = command("missiles", "simulate", "--games=3", "--json", "--seed", 2**64 - 1)
    figures = json.loads(done.stdout)
    assert (figures["games"], figures["wins"], done.stderr) == (3, 3, "")
