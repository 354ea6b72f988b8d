"""Between full paints, send only the cells that changed. The arcade also runs without this."""

from functools import partial

from prompt_toolkit.output import Output

from arcade_ecs.view.cells import BLANK, Cell, Layer, Memo, as_text
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.look import Look
from arcade_ecs.view.themes import Shade, pen_of

_Ink = tuple[str, str, str, str]
"""SGR parameters for the effects, the background and the text's colour, and then the character."""

_EFFECTS = {"bold": ";1", "dim": ";2", "underline": ";4", "reverse": ";7"}
_PLAIN = ("", "49", "39")
_ANY = ""
"""The text colour of a plain space, which may be whatever the last one was."""


def _parameters(shade: Shade, base: int) -> str:
    """`base` is 30 for text and 40 for a background."""
    if shade is None:
        return str(base + 9)
    if isinstance(shade, tuple):
        return "{};2;{};{};{}".format(base + 8, *shade)
    if shade < 16:
        return str(base + shade if shade < 8 else base + 52 + shade)
    return f"{base + 8};5;{shade}"


def _ink(look: Look, cell: Cell) -> _Ink:
    character, style = as_text(cell, look)
    text, background, effects = pen_of(style, look)
    if character == " " and not {"underline", "reverse"}.intersection(effects):
        return "", _parameters(background, 40), _ANY, " "
    codes = "".join(_EFFECTS[effect] for effect in effects)
    return codes, _parameters(background, 40), _parameters(text, 30), character


class FastPath:
    """Starts from what a full paint left on the screen."""

    def __init__(self, output: Output, frame: Frame) -> None:
        self._output, self._frame = output, frame
        self._inks = Memo(partial(_ink, frame.look))
        self._shown = [self._inks[BLANK]] * (frame.columns * frame.lines)
        for place, cell in frame.stacked().items():
            self._shown[place] = self._inks[cell]
        self._cursor, self._pen = -1, _PLAIN

    def paint(self, frame: Frame) -> None:
        """Cells go out colour by colour, since a change of colour is longer than a cursor move."""
        places = frame.changed_places(self._frame)
        if frame.look is not self._frame.look:
            self._inks, places = Memo(partial(_ink, frame.look)), range(len(self._shown))
        self._paint(frame, frame.stacked(places))

    def paint_afresh(self, frame: Frame) -> None:
        """Trusts nothing that is on the screen, nor the cursor or the pen."""
        if frame.look is not self._frame.look:
            self._inks = Memo(partial(_ink, frame.look))
        self._shown = [self._inks[BLANK]] * len(self._shown)
        self._cursor, self._pen = -1, _PLAIN
        self._output.reset_attributes()
        self._output.erase_screen()
        self._paint(frame, frame.stacked())
        self._output.flush()

    def _paint(self, frame: Frame, cells: Layer) -> None:
        shown, inks, changes = self._shown, self._inks, []
        for place, cell in cells.items():
            if shown[place] != (ink := inks[cell]):
                shown[place] = effects, background, text, character = ink
                if character:
                    changes.append((effects, background, text, place, character))
        self._frame = frame
        if changes:
            changes.sort()
            self._send(changes, frame.columns, frame.wide)

    def _send(
        self, changes: list[tuple[str, str, str, int, str]], columns: int, wide: bool
    ) -> None:
        cursor, parts = self._cursor, []
        had_effects, had_background, had_text = self._pen
        for effects, background, text, place, character in changes:
            if effects != had_effects:
                parts.append(f"\x1b[0{effects}m")
                had_effects, had_background, had_text = effects, "49", "39"
            if text and text != had_text:
                both = f"{text};{background}" if background != had_background else text
                parts.append(f"\x1b[{both}m")
                had_background, had_text = background, text
            elif background != had_background:
                parts.append(f"\x1b[{background}m")
                had_background = background
            line, column = divmod(place, columns)
            if place == cursor:
                parts.append(character)
            elif place > cursor and cursor // columns == line:
                parts.append(f"\x1b[{place - cursor}C{character}")
            else:
                parts.append(f"\x1b[{line + 1};{column + 1}H{character}")
            # Where the cursor stands after the last column, or a wide character, is in doubt.
            cursor = -1 if wide or column == columns - 1 else place + 1
        self._cursor, self._pen = cursor, (had_effects, had_background, had_text)
        self._output.write_raw("".join(parts))
        self._output.flush()
