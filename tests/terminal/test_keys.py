import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_ecs import Mouse
from arcade_ecs.screens.menu.text_field import Field
from arcade_ecs.terminal.input.decoder import LONGEST_PASTE, Decoder
from arcade_ecs.terminal.input.keys import (
    Attributes,
    Background,
    ColourDepthAnswer,
    Focus,
    Key,
    KeyboardMode,
    MouseUp,
    SystemKey,
)


@pytest.mark.parametrize(
    ("sent", "events"),
    [
        ("Q", [Key("q", text="Q")]),
        (" \r\x03", [Key("space", text=" "), Key("enter"), Key("ctrl-c")]),
        ("\x1b", [Key("esc")]),
        ("\x1b\x1b", [Key("esc"), Key("esc")]),
        ("\x1bb\x1b[98;3u\x1b[27;3;98~", [Key("alt-b")] * 3),
        ("\x1b\x1b[D\x1b\x1bOd\x1b[1;3D\x1bO2D", [*[Key("left")] * 3, Key("shift-left")]),
        ("\x1b\x1b[5~\x1b\x1b[<35;1;1M", [Key("pageup"), Key("esc"), Mouse(0, 0, "move")]),
        ("\x1b[117;9u\x1b[117;17u\x1b[117;33;117u", [SystemKey("super-u")] * 3),  # Hyper, Meta.
        ("\x1b[1;9A\x1b[1;9:2A", [SystemKey("super-up")]),
        ("\x1b[13u\x1b[13;1:3u", [Key("enter"), Key("enter", "release")]),
        ("\x1b[112;;112u\x1b[112;1:2;112u", [Key("p", text="p"), Key("p", "repeat", "p")]),
        ("\x1b[47:63;2;63u\x1b[47:63;2u", [Key("?", text="?")] * 2),
        ("\x1b[112;65;80u\x1b[32;;32u", [Key("p", text="P"), Key("space", text=" ")]),
        ("\x1b[97;3;229u\x1b[0;;26085:26412u", [Key("å", text="å"), Key("日本", text="日本")]),
        ("\x1b[1072::102;;1072u", [Key("а", text="а", latin="f")]),
        ("\x1b[57423u\x1b[57424u\x1b[57422u", [Key("home"), Key("end"), Key("pagedown")]),
        ("\x1b[57426u\x1b[57414u\x1bOM", [Key("delete"), Key("enter"), Key("enter")]),
        ("\x1b[57413u\x1bOk", [Key("+", text="+")] * 2),
        ("\x1b[57401;129;50u\x1bOr", [Key("2", text="2")] * 2),
        ("\x1b[27;5;99~", [Key("ctrl-c")]),
        ("\x1b[I\x1b[O", [Focus(gained=True), Focus(gained=False)]),
        ("\x1b[?1u\x1b[?31u\x1b[?62c", [KeyboardMode(False), KeyboardMode(True), Attributes("62")]),
        ("\x1b[32;5;7M\x1b[M \udcc8!", [Mouse(4, 6, "left"), Mouse(167, 0, "left")]),
        ("\x1b[D\x1bOD", [Key("left"), Key("left")]),
        ("\x1b[1;2C\x1b[c", [Key("shift-right"), Key("shift-right")]),
        ("\x1b[1;1:2A\x1b[1;2:3A", [Key("up", "repeat"), Key("up", "release")]),
        ("\x1b[1;65D\x1b[1;129D", [Key("left"), Key("left")]),  # Caps Lock, Num Lock.
        ("\x1b[27u\x1b[99;69u", [Key("esc"), Key("ctrl-c")]),
        ("\x1b[1089::99;5u", [Key("ctrl-c")]),  # A Cyrillic layout.
        ("\x1b[57417u\x1b[57441;2u", [Key("left"), SystemKey("shift alone")]),
        ("\x1b[<0;5;7M\x1b[<0;5;7m", [Mouse(4, 6, "left"), MouseUp(4, 6, "left")]),
        ("\x1b[35;5;7M\x1b[M#%'\x1b[<64;1;1m", [MouseUp(4, 6), MouseUp(4, 6)]),
        ("\x1b[<35;1;1M\x1b[<2;2;2M", [Mouse(0, 0, "move"), Mouse(1, 1, "right")]),
        ("\x1b[<31;21;11M", [Mouse(20, 10, "move")]),  # urxvt, with no button held.
        ("\x1b[M!#$", [Mouse(2, 3, "middle")]),
        ("\x1b]11;rgb:1e1e/1e1e/2e2e\x1b\\", [Background(dark=True)]),
        ("\x1b]11;rgb:FF/FF/EA\a\x1b]11;rgb:80/80/80\a", [Background(dark=False)]),
        ("\x1b[200~q\x1b[A\x1b[201~a", [Key("paste", text="q"), Key("a", text="a")]),
        ("\x1b[3$\x1b[[D", [Key("shift-delete"), Key("f4")]),  # rxvt, and the Linux console.
        (
            "\x1bP1$r0;48:2::1:2:3m\x1b\\\x1bP1$r48:2:1:2:3m\x1b\\",
            [ColourDepthAnswer(True)] * 2,
        ),  # xterm, kitty.
        ("\x1bP1$r0;48;2;1;2;3m\x1b\\q", [ColourDepthAnswer(True), Key("q", text="q")]),
        ("\x1bP1$r0;48:5:16m\x1b\\\x1bP0$r\x1b\\", [ColourDepthAnswer(False)] * 2),
        ("\x1bPq", [Key("alt-p"), Key("q", text="q")]),
        ("\u3000\xa0\u202f\x1b[0;;12288u", [Key("space", text=" ")] * 4),
        ("Ｑ？", [Key("ｑ", text="Ｑ", latin="q"), Key("？", text="？", latin="?")]),
        ("５۵", [Key("５", text="５", latin="5"), Key("۵", text="۵", latin="5")]),
        ("²\u200b", [Key("²", text="²")]),
        ("\x1b[15~\x1b[12;40R", [Key("f5")]),
        ("\x1bOP\x1b[11~\x1b[[A\x1b[P", [Key("f1")] * 4),  # xterm, rxvt, Linux, kitty.
        ("\x1bOR\x1b[13~\x1b[R\x1b[1;2R", [*[Key("f3")] * 3, Key("shift-f3")]),
        ("\x1b[21~\x1b[23~\x1b[24~", [Key("f10"), Key("f11"), Key("f12")]),
        ("\x1b[25~\x1b[57376u\x1b[15^", [Key("f13"), Key("f13"), Key("ctrl-f5")]),
        ("\x1b[2~\x1b[57425u", [Key("insert")] * 2),
        ("\x1b[38::49;;38u", [Key("&", text="&", latin="1")]),  # A French layout.
        ("\x1b[233::50;;126u\x1b[97::113;;97u", [Key("~", text="~"), Key("a", text="a")]),
    ],
)
def test_decoding(sent, events):
    whole, bytewise = Decoder(), Decoder()
    assert whole.feed(sent) + whole.flush() == events
    assert [event for byte in sent for event in bytewise.feed(byte)] + bytewise.flush() == events


def test_a_typed_name_keeps_its_full_width_letters():
    field = Field("")
    for key in Decoder().feed("Ａｎｎ\u3000２\x1b[200~山田\u3000Ｂ\x1b[201~"):
        field.key(key)
    assert field.text == "Ａｎｎ ２山田 Ｂ"


def test_a_sequence_may_arrive_in_pieces():
    decoder = Decoder()
    assert decoder.feed("\x1b[1;1:") == []
    assert decoder.feed("3D") == [Key("left", "release")]


@pytest.mark.parametrize("unfinished", ["\x1b[", "\x1b[1", "\x1b[200~\r"])
def test_what_never_finishes_does_not_swallow_the_next_key(unfinished):
    decoder = Decoder()
    assert decoder.feed(unfinished) == []
    assert decoder.patience_s()
    assert decoder.flush() + decoder.feed("q") == [Key("q", text="q")]
    assert decoder.patience_s() is None


def test_a_release_names_the_key_that_was_pressed_with_a_modifier():
    press, release = Decoder().feed("\x1b[98;5u\x1b[98;5:3u")
    assert (press.name, press.bare, release.name) == ("ctrl-b", "b", "b")


def test_a_long_paste_is_one_key_of_bounded_length():
    decoder, sent = Decoder(), "\x1b[200~" + "q" * 100_000 + "\x1b[201~"
    events = [e for at in range(0, len(sent), 1024) for e in decoder.feed(sent[at : at + 1024])]
    assert events == [Key("paste", text="q" * LONGEST_PASTE)]


@given(st.lists(st.text("\x1b[<?;:019uMm~AO é", max_size=12)))
def test_any_input_decodes_to_printable_names(chunks):
    decoder = Decoder()
    for event in [event for chunk in chunks for event in decoder.feed(chunk)]:
        assert not isinstance(event, Key) or event.name.isprintable()
