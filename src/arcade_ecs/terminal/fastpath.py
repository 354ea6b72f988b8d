"""Between full paints, sends only the cells that changed. The arcade also runs without this.

A pen is the SGR parameters for the effects, the background and the text's colour, as one string
with a space between the three. The pen for a plain space names no text colour, since any will do.
Bold red on the terminal's own background is ";1 49 31".
"""

from functools import lru_cache, partial
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from prompt_toolkit.output import Output

from arcade_ecs.view.cells import BLANK, Cell, Layer, Memo, as_text
from arcade_ecs.view.frame import Changes, Frame
from arcade_ecs.view.look_and_sound import Look
from arcade_ecs.view.styles import Shade, appearance_of

_Ink = tuple[str, str]
"""What a cell looks like on the terminal: a pen and a character."""

_EFFECTS = {"bold": ";1", "dim": ";2", "underline": ";4", "reverse": ";7"}
_TEXT_BASE = 30
_BACKGROUND_BASE = 40
_DEFAULT_TEXT_COLOUR = "39"
_DEFAULT_BACKGROUND = "49"
_PLAIN_PEN = f" {_DEFAULT_BACKGROUND} {_DEFAULT_TEXT_COLOUR}"


class FastPath:
    """Paints the frames of one size, starting from the one that a full paint left on the screen."""

    def __init__(self, output: Output, frame: Frame) -> None:
        self._output = output
        self._columns = frame.columns
        self._moves = _cursor_moves(frame.columns, frame.lines)
        self._changes = Changes(frame.columns, frame.lines)
        self._take_look(frame.look)
        self._on_screen = [self._inks[BLANK]] * (frame.columns * frame.lines)
        for place, cell in self._changes.advance_to(frame).items():
            self._on_screen[place] = self._inks[cell]
        self._terminal_pen = _PLAIN_PEN
        """The effects, background and text colour that the terminal is set to."""
        self._cursor = frame.cursor
        """Where the last frame wanted the cursor to rest."""

    def paint(self, frame: Frame) -> None:
        # Freeing a frame takes time, so the last one is held until the terminal has the new one.
        previous = self._changes.frame
        cells = self._changes.advance_to(frame)
        if frame.look is not self._look:
            self._take_look(frame.look)
            cells = frame.stacked(range(len(self._on_screen)))
        self._send(cells, frame)
        del previous

    def paint_afresh(self, frame: Frame) -> None:
        """Clear the screen first, since something else may have written to it."""
        self._changes.advance_to(frame)
        self._take_look(frame.look)
        self._on_screen = [self._inks[BLANK]] * len(self._on_screen)
        self._terminal_pen = _PLAIN_PEN
        self._cursor = None
        self._output.reset_attributes()
        self._output.erase_screen()
        self._send(frame.stacked(), frame)
        self._output.flush()

    def _take_look(self, look: Look) -> None:
        self._look = look
        self._inks = _inks(look)

    def _send(self, cells: Layer, frame: Frame) -> None:
        """Cells go out pen by pen, since a change of colour is longer than a cursor move."""
        on_screen = self._on_screen
        known_ink = self._inks.get  # Quicker than indexing a subclass of dict.
        places_by_pen: dict[str, list[int]] = {}
        for place in sorted(cells):
            cell = cells[place]
            ink = known_ink(cell) or self._inks[cell]
            if ink == on_screen[place]:
                continue
            on_screen[place] = ink
            pen, character = ink
            if not character:  # The right half of a wide character.
                continue
            if pen in places_by_pen:
                places_by_pen[pen].append(place)
            else:
                places_by_pen[pen] = [place]
        codes = self._codes(places_by_pen, frame.wide) if places_by_pen else ""
        if frame.cursor is not None and (codes or frame.cursor != self._cursor):
            line, column = divmod(frame.cursor, self._columns)
            codes += f"\x1b[{line + 1};{column + 1}H"
        self._cursor = frame.cursor
        if codes:
            self._output.write_raw(codes)
            self._output.flush()

    def _codes(self, places_by_pen: dict[str, list[int]], has_wide_characters: bool) -> str:
        """The text that paints these places, with short cursor moves between them.

        The first move names its line and column, so a stray cursor does no lasting harm.
        """
        on_screen = self._on_screen
        columns = self._columns
        to_line, to_column, right, down = self._moves
        unknown = len(on_screen)  # From past the last place, no relative move applies.
        cursor = unknown
        line_end = unknown
        parts = []
        terminal_pen = self._terminal_pen
        for pen in sorted(places_by_pen):
            pen_change, terminal_pen = _PEN_CHANGES[terminal_pen, pen]
            parts.append(pen_change)
            for place in places_by_pen[pen]:
                gap = place - cursor
                if gap < 0 or place >= line_end:
                    column = place % columns
                    line_end = place - column + columns
                    # A gap to one of the last two columns can look like a move down and back past
                    # the left edge. Backspace does not wrap, so those columns are always named.
                    if gap in down and column < columns - 2:
                        parts.append(down[gap])
                    else:
                        parts.append(to_line[place // columns])
                        parts.append(to_column[column])
                elif gap:
                    parts.append(right[gap])
                _, character = on_screen[place]
                parts.append(character)
                cursor = place + 1
                if has_wide_characters or cursor == line_end:  # Terminals differ after either.
                    cursor = unknown
        self._terminal_pen = terminal_pen
        return "".join(parts)


def _change_of_pen(pens: tuple[str, str]) -> tuple[str, str]:
    """The codes for the parts of a pen that differ from the terminal's, and what it has then."""
    terminal_pen, pen = pens
    had_effects, had_background, had_text = terminal_pen.split(" ")
    effects, background, text = pen.split(" ")
    codes = ""
    if effects != had_effects:  # Effects are undone by a reset, which takes the colours.
        codes = f";0{effects}"
        had_background = _DEFAULT_BACKGROUND
        had_text = _DEFAULT_TEXT_COLOUR
    if text and text != had_text:
        codes = f"{codes};{text}"
    if background != had_background:
        codes = f"{codes};{background}"
    change = f"\x1b[{codes[1:]}m" if codes else ""
    return change, f"{effects} {background} {text or had_text}"


_PEN_CHANGES = Memo(_change_of_pen, most=4096)


def coloured_text(frame: Frame) -> str:
    """A whole frame as lines that can be printed."""
    cells = iter(frame.cells(range(frame.columns * frame.lines)).values())
    parts = []
    for _ in range(frame.lines):
        for style, run in groupby(islice(cells, frame.columns), itemgetter(1)):
            pen, _pen_for_a_space = _pens(frame.look, style)
            parts.append(f"\x1b[0{pen.replace(' ', ';')}m")
            parts += [character for character, _ in run]
        parts.append("\x1b[0m\n")
    return "".join(parts)


@lru_cache(8)
def _inks(look: Look) -> Memo[Cell, _Ink]:
    """The ink of each cell, shared by all screens with that look."""
    pens = Memo(partial(_pens, look))

    def ink(cell: Cell) -> _Ink:
        character, style = as_text(cell, look)
        pen, pen_for_a_space = pens[style]
        return (pen_for_a_space if character == " " else pen), character

    return Memo(ink)


def _pens(look: Look, style: str) -> tuple[str, str]:
    """A style's pen for any character but a space, and its pen for a space."""
    text, background, effects = appearance_of(style, look)
    effect_codes = "".join([_EFFECTS[effect] for effect in effects])
    background_codes = _colour_codes(background, _BACKGROUND_BASE)
    pen = f"{effect_codes} {background_codes} {_colour_codes(text, _TEXT_BASE)}"
    if "underline" in effects or "reverse" in effects:  # These show on a space.
        return pen, pen
    return pen, f" {background_codes} "


@lru_cache(1024)
def _colour_codes(shade: Shade, base: int) -> str:
    """The SGR parameters for a colour of the text or of the background."""
    if shade is None:
        return str(base + 9)
    if isinstance(shade, tuple):
        red, green, blue = shade
        return f"{base + 8};2;{red};{green};{blue}"
    if shade < 8:
        return str(base + shade)
    if shade < 16:
        return str(base + 60 + shade - 8)
    return f"{base + 8};5;{shade}"


class _CursorMoves(NamedTuple):
    """The codes that move the cursor. Looking one up is much quicker than formatting a number."""

    to_line: list[str]
    """The first half of a move to a line and a column."""
    to_column: list[str]
    right: list[str]
    """By the number of columns."""
    down: dict[int, str]
    """Short moves a few lines down and up to two columns back, by how many places they go on."""


@lru_cache(16)
def _cursor_moves(columns: int, lines: int) -> _CursorMoves:
    def count(steps: int) -> str:
        return str(steps) if steps > 1 else ""

    return _CursorMoves(
        to_line=[f"\x1b[{line + 1};" for line in range(lines)],
        to_column=[f"{column + 1}H" for column in range(columns)],
        right=[f"\x1b[{count(steps)}C" for steps in range(columns)],
        down={
            steps * columns - back: f"\x1b[{count(steps)}B" + "\b" * back
            for steps in range(1, 10)
            for back in range(3)
        },
    )
