"""A Windows console's records, as the text that an xterm would send."""

import pytest

from arcade_ecs.terminal.hosts.windows import KeyRecord, MouseRecord, Translator

SHIFT, CTRL, ALT, RIGHT_ALT = 16, 8, 2, 1
LEFT, RIGHT, MIDDLE = 1, 2, 4
MOVED, DOUBLE_CLICK, WHEELED, WHEELED_SIDEWAYS = 1, 2, 4, 8


def strokes(text):
    return [KeyRecord(character, down=down) for character in text for down in (True, False)]


def reads(*batches, vt=False, gap_s=1.0):
    translator = Translator()
    return [translator.text(batch, n * gap_s, vt=vt) for n, batch in enumerate(batches)]


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


@pytest.mark.parametrize(
    ("record", "text"),
    [
        (KeyRecord("Ł", 76, SHIFT), "Ł"),
        (KeyRecord("q", 81, down=False), ""),
        (KeyRecord("\0", 16, SHIFT), ""),
        (KeyRecord("\0", 37), "\x1b[D"),
        (KeyRecord("\0", 38, SHIFT), "\x1b[1;2A"),
        (KeyRecord("\0", 46), "\x1b[3~"),
        (KeyRecord("\0", 33, CTRL), "\x1b[5;5~"),
        (KeyRecord("\t", 9, SHIFT), "\x1b[Z"),
        (KeyRecord("\b", 8), "\x7f"),
        (KeyRecord("\x1b", 27), "\x1b"),
        (KeyRecord("\x03", 67, CTRL), "\x03"),
        (KeyRecord("q", 81, ALT), "\x1bq"),
        (KeyRecord("@", 81, CTRL | RIGHT_ALT), "@"),
        (KeyRecord("é", 18, down=False), "é"),
    ],
)
def test_a_key(record, text):
    assert reads([record]) == [text]


def test_a_character_in_two_halves_is_joined():
    assert reads([KeyRecord("\ud83d")], [KeyRecord("\ude00")]) == ["", "😀"]


@pytest.mark.parametrize("vt", [False, True])
def test_the_mouse(vt):
    steps = [
        (0, MOVED, "35;5;3M"),
        (LEFT, 0, "0;5;3M"),
        (LEFT, MOVED, "32;5;3M"),
        (LEFT | RIGHT, 0, "2;5;3M"),
        (RIGHT, 0, "0;5;3m"),
        (0, 0, "2;5;3m"),
        (MIDDLE, DOUBLE_CLICK, "1;5;3M"),
        (0, 0, "1;5;3m"),
        (120 << 16, WHEELED, "64;5;3M"),
        (-120 << 16, WHEELED, "65;5;3M"),
    ]
    batches = [[MouseRecord(4, 2, buttons, flags)] for buttons, flags, _ in steps]
    assert reads(*batches, vt=vt) == [f"\x1b[<{report}" for *_, report in steps]
    assert reads([MouseRecord(4, 2, 120 << 16, WHEELED_SIDEWAYS)], vt=vt) == [""]


@pytest.mark.parametrize("vt", [False, True])
@pytest.mark.parametrize("text", ["quit", "one\rtwo", "q" * 100])
def test_text_that_comes_all_at_once_is_a_paste(text, vt):
    assert reads(strokes(text), strokes("q"), vt=vt) == [pasted(text), "q"]


def test_the_tail_of_a_paste_is_no_key():
    assert reads(strokes("long"), strokes("q"), gap_s=0.01) == [pasted("long"), pasted("q")]


def test_a_paste_cannot_end_itself():
    assert reads(strokes("\x1b[201~q")) == [pasted("[201~q")]


@pytest.mark.parametrize("text", ["w ", "aaaaa", "5\r"])
def test_quick_or_held_keys_are_no_paste(text):
    assert reads(strokes(text)) == [text]


def test_what_a_vt_console_spells_out_passes_unchanged():
    texts = ["\x1b[<35;9;9M\x1b[A", "\x1b[200~first", "middle", "last\x1b[201~", "q"]
    assert reads(*map(strokes, texts), vt=True, gap_s=0) == texts


def test_the_rest_of_an_answer_is_no_paste():
    texts = ["\x1b]11;", "rgb:0c0c/", "0c0c/0c0c\a"]
    assert reads(*map(strokes, [*texts, "quit"]), vt=True, gap_s=0.2) == [*texts, pasted("quit")]
