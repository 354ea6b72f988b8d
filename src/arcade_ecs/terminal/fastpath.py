"""Between full paints, send only the cells that changed. The arcade also runs without this."""

from collections import defaultdict
from functools import lru_cache, partial
from itertools import groupby, islice
from operator import itemgetter

from prompt_toolkit.output import Output

from arcade_ecs.view.cells import BLANK, Cell, Layer, Memo, as_text
from arcade_ecs.view.frame import Changes, Frame
from arcade_ecs.view.look_and_sound import Look
from arcade_ecs.view.styles import Shade, pen_of

_Ink = tuple[str, str]
"""A pen and a character.

The pen is the SGR parameters for the effects, the background and the text's colour, with a space
between each. A plain space names no text colour, since it may have whatever the last one was.
"""

_EFFECTS = {"bold": ";1", "dim": ";2", "underline": ";4", "reverse": ";7"}
_PLAIN = ("", "49", "39")


@lru_cache(1024)
def _parameters(shade: Shade, base: int) -> str:
    """`base` is 30 for text and 40 for a background."""
    if shade is None:
        return str(base + 9)
    if isinstance(shade, tuple):
        return f"{base + 8};2;{shade[0]};{shade[1]};{shade[2]}"
    if shade < 16:
        return str(base + shade if shade < 8 else base + 52 + shade)
    return f"{base + 8};5;{shade}"


def _pens(look: Look, style: str) -> tuple[str, str]:
    """The pen for any other character, and the one for a space."""
    text, background, effects = pen_of(style, look)
    codes, behind = "".join(map(_EFFECTS.__getitem__, effects)), _parameters(background, 40)
    pen = f"{codes} {behind} {_parameters(text, 30)}"
    return pen, pen if "underline" in effects or "reverse" in effects else f" {behind} "


@lru_cache(8)
def _inks(look: Look) -> Memo[Cell, _Ink]:
    """All screens with that look share them."""
    pens = Memo(partial(_pens, look))

    def ink(cell: Cell) -> _Ink:
        character, style = as_text(cell, look)
        return pens[style][character == " "], character

    return Memo(ink)


def coloured_text(frame: Frame) -> str:
    """A whole frame as lines that can be printed."""
    cells, lines = iter(frame.cells(range(frame.columns * frame.lines)).values()), []
    for _ in range(frame.lines):
        line = ""
        for style, run in groupby(islice(cells, frame.columns), itemgetter(1)):
            codes = _pens(frame.look, style)[0].replace(" ", ";")
            line += f"\x1b[0{codes}m" + "".join(cell[0] for cell in run)
        lines.append(line + "\x1b[0m\n")
    return "".join(lines)


@lru_cache(64)
def _moves_down(columns: int) -> dict[int, str]:
    """Short ways to a place a few lines down and up to two columns back, by how far on it is."""
    return {
        down * columns - back: f"\x1b[{down if down > 1 else ''}B" + "\b" * back
        for down in range(1, 10)
        for back in range(3)
    }


class FastPath:
    """Starts from what a full paint left on the screen."""

    def __init__(self, output: Output, frame: Frame) -> None:
        self._output, self._changes = output, Changes(frame.columns, frame.lines)
        self._look, self._inks = frame.look, _inks(frame.look)
        self._shown = [self._inks[BLANK]] * (frame.columns * frame.lines)
        for place, cell in self._changes.to(frame).items():
            self._shown[place] = self._inks[cell]
        self._pen = _PLAIN

    def paint(self, frame: Frame) -> None:
        cells = self._changes.to(frame)
        if frame.look is not self._look:
            self._look, self._inks = frame.look, _inks(frame.look)
            cells = frame.stacked(range(len(self._shown)))
        self._paint(frame, cells)

    def paint_afresh(self, frame: Frame) -> None:
        """Trusts nothing that is on the screen, nor the pen."""
        self._changes.to(frame)
        self._look, self._inks = frame.look, _inks(frame.look)
        self._shown, self._pen = [self._inks[BLANK]] * len(self._shown), _PLAIN
        self._output.reset_attributes()
        self._output.erase_screen()
        self._paint(frame, frame.stacked())
        self._output.flush()

    def _paint(self, frame: Frame, cells: Layer) -> None:
        """Cells go out pen by pen, since a change of colour is longer than a cursor move."""
        shown, inks, by_pen = self._shown, self._inks, defaultdict(list)
        known = inks.get
        for place, cell in cells.items():
            if shown[place] != (ink := known(cell) or inks[cell]):
                shown[place] = ink
                if ink[1]:
                    by_pen[ink[0]].append(place)
        if by_pen:
            self._send(by_pen, frame.columns, frame.wide)

    def _send(self, by_pen: dict[str, list[int]], columns: int, wide: bool) -> None:
        """A frame's first move names its place, so a stray cursor does no lasting harm."""
        shown, moves_down, parts = self._shown, _moves_down(columns), []
        cursor = line_end = lost = len(shown)
        for pen in sorted(by_pen):
            parts.append(self._take_pen(pen))
            places = by_pen[pen]
            places.sort()
            for place in places:
                gap, character = place - cursor, shown[place][1]
                if not gap:
                    parts.append(character)
                elif gap > 0 and place < line_end:
                    parts.append(f"\x1b[{gap}C{character}" if gap > 1 else f"\x1b[C{character}")
                else:
                    line, column = place // columns + 1, place % columns + 1
                    line_end = line * columns
                    if gap in moves_down and column < columns - 1:
                        parts.append(moves_down[gap] + character)
                    else:
                        parts.append(f"\x1b[{line};{column}H{character}")
                cursor = place + 1
                if wide or cursor == line_end:  # After either, the cursor's place is in doubt.
                    cursor = lost
        self._output.write_raw("".join(parts))
        self._output.flush()

    def _take_pen(self, pen: str) -> str:
        """The codes for those parts of it that differ from the last one's."""
        effects, background, text = pen.split(" ")
        had_effects, had_background, had_text = self._pen
        codes = ""
        if effects != had_effects:
            codes, (_, had_background, had_text) = f";0{effects}", _PLAIN
        if text and text != had_text:
            codes = f"{codes};{text}"
        if background != had_background:
            codes = f"{codes};{background}"
        self._pen = effects, background, text or had_text
        return codes and f"\x1b[{codes[1:]}m"
