"""Between full paints, send only the cells that changed. The arcade also runs without this."""

from collections.abc import Callable
from functools import cache
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.layout.screen import Char

from arcade_ecs.view.canvas import BLANK, Frame, Layer


class FastPath:
    """Starts from what a full paint left on the screen, and must `hand_back` before the next."""

    def __init__(self, app: Application[Any], frame: Frame, resolve: Callable[[str], str]) -> None:
        self._app, self._resolve = app, resolve
        self._frame = frame
        self._shown = frame.cells()
        self._sent: Layer = {}
        self._attrs = cache(
            lambda style: app.renderer.style.get_attrs_for_style_str(resolve(style))
        )
        self._depth = app.color_depth
        self._cursor, self._style = 0, ""

    def paint(self, frame: Frame) -> None:
        """Cells go out style by style, since a change of colour is longer than a cursor move."""
        output, shown, columns = self._app.output, self._shown, frame.columns
        changes = []
        for place, cell in frame.cells(frame.changed_places(self._frame)).items():
            if shown.get(place, BLANK) != cell:
                shown[place] = self._sent[place] = cell
                if cell[0]:
                    changes.append((cell[1], place, cell[0]))
        changes.sort()
        self._frame, cursor, pen = frame, self._cursor, self._style
        for style, place, character in changes:
            if style != pen:
                output.set_attributes(self._attrs(pen := style), self._depth)
            line, column = divmod(place, columns)
            if place == cursor:
                output.write_raw(character)
            elif place > cursor and cursor // columns == line:
                output.write_raw(f"\x1b[{place - cursor}C{character}")
            else:
                output.write_raw(f"\x1b[{line + 1};{column + 1}H{character}")
            # Where the cursor stands after the last column, or a wide character, is in doubt.
            cursor = -1 if column == columns - 1 or frame.wide else place + 1
        self._cursor, self._style = cursor, pen
        output.flush()

    def hand_back(self) -> None:
        """Make the renderer's idea of the screen, the cursor and the attributes true again."""
        if screen := self._app.renderer.last_rendered_screen:
            for place, (character, style) in self._sent.items():
                line, column = divmod(place, self._frame.columns)
                screen.data_buffer[line][column] = Char(character, self._resolve(style))
        self._app.output.reset_attributes()
        self._app.output.cursor_goto(1, 1)
