"""Other layouts, the keypad, and binding any key, from the bytes that terminals send."""

import pytest

from support import Terminal, click, refusal

FRENCH_1, FRENCH_2 = "\x1b[38::49;;38u", "\x1b[233::50;;233u"


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    path = tmp_path / "arcade-ecs/config.toml"
    path.parent.mkdir(exist_ok=True)
    return path


def test_a_french_digit_row_acts_as_digits_unless_the_symbol_is_bound(config):
    config.write_text('[keys]\npause = "("\n')
    with Terminal("mines") as game:
        game.wait("pocket")
        game.send(FRENCH_2, then="beginner")
        game.send(FRENCH_1, then="pocket")
        game.send("\x1b[40::53;;40u", then="PAUSED")
        assert b"layout" not in game.output


def test_no_letter_of_a_latin_keyboard_is_told_to_switch_layouts():
    with Terminal("mines") as game:
        game.wait("pocket")
        game.send("éßñıµºệp", then="PAUSED")
        assert b"layout" not in game.output


@pytest.mark.parametrize(
    ("name", "keys"),
    [("rxvt-unicode-256color", "\x1bOv\x1bOr\x1bOM"), ("xterm-256color", "\x1bOC\x1bOB\x1bOM")],
)
def test_the_keypad_works_in_application_mode(tmp_path, name, keys):
    board = tmp_path / "board.txt"
    board.write_text("S..\n.*.\n...\n")
    with Terminal("mines", "--board", board, env={"TERM": name}) as game:
        game.wait("help")
        game.send(keys, then="GAME OVER")
        assert b"\x1b>" not in game.output


def test_the_key_page_binds_a_key_or_refuses_it_by_name(config):
    refused = {
        "\x1b[15;2~": "shift-f5",
        "\x1bx": "alt-x",
        "\x00": "ctrl-space",
        "\x1b[E": "keypad-5",
    }
    reserved = {
        "\x1b[57358u": "caps lock",
        "\x1b[57441;2u": "shift alone",
        "\x1b[117;9u": "super-u",
        "\x0c": "ctrl-l",
    }
    with Terminal() as menu:
        for row in ("Settings", "Keys"):
            menu.wait(row)
            menu.send(click(*menu.find(row)[0]))
        menu.wait("pause")
        menu.send("\x1b[H")
        for sent, name in refused.items():
            menu.send("\r" + sent, then=f"cannot have {name}")
        menu.send("\r")
        for sent, name in reserved.items():
            menu.send(sent, then=f"cannot have {name}")
        menu.send("\x1b[15~", then="Saved")
    assert 'pause = "f5"' in config.read_text()
    with Terminal("mines") as game:
        game.wait("pocket")
        game.send("\x1b[[E", then="f5 go on")


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("Alt+X", "the key 'Alt+X' cannot be bound"),
        ("CapsLock", "the key 'CapsLock' cannot be bound"),
        ("ctrl-c", "the key 'ctrl-c' is the arcade's own"),
        ("", "a key is empty"),
        ("insret", "did you mean 'insert'?"),
    ],
)
def test_the_settings_file_names_a_key_that_cannot_be_bound(config, key, words):
    config.write_text(f'[keys]\npause = "{key}"\n')
    assert words in refusal("config")
