"""What a terminal is taken to have, and what it is asked."""

import io

import pytest
from prompt_toolkit.data_structures import Size
from prompt_toolkit.output.vt100 import Vt100_Output

from arcade_ecs.engine.virtual_time import VirtualTime
from arcade_ecs.terminal.abilities import abilities_of, abilities_on_windows, abilities_over_ssh
from arcade_ecs.terminal.input.keys import Attributes, ColourDepthAnswer, Key
from arcade_ecs.terminal.input.reader import Reader
from arcade_ecs.terminal.modes import Modes

QUESTION = "\x1bP$qm"
YES = "\x1bP1$r0;48:2::1:2:3m\x1b\\"


@pytest.mark.parametrize(
    "locale", ["en_IN", "sr_RS@latin", "eo", "fil_PH", "de_DE.utf8", "C.UTF-8", "UTF-8", ""]
)
def test_a_locale_with_utf_8_or_no_codeset_gets_every_glyph(locale):
    assert abilities_over_ssh("xterm", {"LANG": locale}).glyphs == "all"


@pytest.mark.parametrize(
    "locale", ["C", "POSIX", "en_IN.ISO-8859-1", "ja_JP.eucJP", "de_DE@euro", "US-ASCII"]
)
def test_any_other_locale_gets_ascii(locale):
    assert abilities_over_ssh("xterm", {"LC_ALL": locale, "LANG": "en_IN"}).glyphs == "ascii"


@pytest.mark.parametrize(
    ("variables", "depth"),
    [
        ({"TERM": "screen.xterm-256color"}, 8),
        ({"TERM": "screen-256color", "WT_SESSION": "1"}, 8),
        ({"TERM": "xterm-256color", "STY": "1.pts-0"}, 8),
        ({"TERM": "screen-256color", "TMUX": "socket"}, 24),
        ({"TERM": "tmux-256color"}, 24),
        ({"TERM": "screen", "PROMPT_TOOLKIT_COLOR_DEPTH": "DEPTH_24_BIT"}, 24),
    ],
)
def test_gnu_screen_does_not_inherit_24_bit_colour(variables, depth):
    assert abilities_of({"COLORTERM": "truecolor", **variables}, "utf-8").depth == depth


@pytest.mark.parametrize(
    ("variables", "legacy", "passes_answers", "depth", "asked"),
    [
        ({"WT_SESSION": "1"}, False, True, 24, True),
        ({"WT_SESSION": "1"}, False, False, 24, False),
        ({"WT_SESSION": "1"}, True, True, 4, False),
        ({}, False, True, 8, False),
    ],
)
def test_windows_terminal_is_asked_for_its_background(
    variables, legacy, passes_answers, depth, asked
):
    abilities = abilities_on_windows(
        variables, "utf-8", legacy=legacy, passes_answers=passes_answers
    )
    assert (abilities.depth, "\x1b]11;?" in Line(abilities).written) == (depth, asked)


class Line:
    """The questions and the reader, joined as the application joins them."""

    def __init__(self, abilities=None):
        self.time, self.events, self._written = VirtualTime(), [], io.StringIO()
        scheduler = self.time.scheduler(pytest.fail)
        output = Vt100_Output(self._written, lambda: Size(24, 80))
        self.modes = Modes(output, abilities or abilities_of({"TERM": "xterm"}), scheduler)
        self.send = Reader(
            scheduler, self._take, lambda: self.modes.answer_is_due, lambda: False
        ).feed
        self.modes.enter()

    @property
    def written(self):
        return self._written.getvalue()

    def _take(self, events):
        for event in events:
            if isinstance(event, Attributes):
                self.modes.answered(event)
            else:
                self.events.append(event)


@pytest.mark.parametrize(
    ("code", "times"), [("64;1;2", 1), ("62;", 1), ("61", 1), ("1;2", 0), ("6", 0), ("", 0)]
)
def test_colour_is_asked_for_once_and_never_of_a_vt100(code, times):
    line = Line()
    assert QUESTION not in line.written
    line.send(f"\x1b[?{code}c" * 2)
    assert line.written.count(QUESTION) == times


@pytest.mark.parametrize("cut", range(1, len(YES)))
def test_an_answer_that_stalls_anywhere_is_no_key(cut):
    line = Line()
    line.send("\x1b[?62c" + YES[:cut])
    line.time.advance(5)
    line.send(YES[cut:] + "\x1b[?62c")
    assert line.events == [ColourDepthAnswer(True)]


def test_esc_counts_while_an_answer_is_due_and_is_quick_again_after_it():
    line = Line()
    for text in ("\x1b[?62c", "\x1b", YES + "\x1b[?62c", "\x1b"):
        line.send(text)
    line.time.advance(0.05)
    assert line.events == [Key("esc"), ColourDepthAnswer(True), Key("esc")]


def test_leaving_waits_for_the_answer_about_colour():
    line, left = Line(), []
    line.send("\x1b[?62c")
    line.modes.leave(lambda: left.append(True))
    line.send(YES + "\x1b[?62c")
    assert not left
    line.send("\x1b[?62c")
    assert left


def test_nothing_is_asked_on_the_way_out():
    line = Line()
    line.modes.leave(lambda: None)
    line.send("\x1b[?62c" * 2)
    assert QUESTION not in line.written
