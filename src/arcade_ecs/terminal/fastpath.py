"""Between full paints, send only the cells that changed. The arcade also runs without this."""

from collections.abc import Callable
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.layout.screen import Char
from prompt_toolkit.styles import Attrs

from arcade_ecs.view.canvas import BLANK, Frame, Layer


class FastPath:
    """Starts from what a full paint left on the screen, and must `hand_back` before the next."""

    def __init__(self, app: Application[Any], frame: Frame, resolve: Callable[[str], str]) -> None:
        self._app, self._resolve = app, resolve
        self._frame = frame
        self._shown = frame.cells()
        self._sent: Layer = {}
        self._looks: dict[str, tuple[Attrs, bool]] = {}
        self._cursor, self._style = 0, ""

    def paint(self, frame: Frame) -> None:
        output, shown, columns = self._app.output, self._shown, frame.columns
        changes = frame.cells(frame.suspects(self._frame))
        self._frame = frame
        cursor, pen = self._cursor, self._style
        for place, cell in changes.items():
            if shown.get(place, BLANK) == cell:
                continue
            shown[place] = self._sent[place] = cell
            character, style = cell
            if not character:
                continue
            line, column = divmod(place, columns)
            if cursor // columns == line and place >= cursor:
                output.cursor_forward(place - cursor)
            else:
                output.cursor_goto(line + 1, column + 1)
            if style != pen:
                attrs, marks_blank = self._look(style)
                if character != " " or marks_blank or self._look(pen)[1]:
                    output.set_attributes(attrs, self._app.color_depth)
                    pen = style
            output.write_raw(character)
            # Where the cursor stands after the last column, or a wide character, is in doubt.
            cursor = -1 if column == columns - 1 or frame.wide else place + 1
        self._cursor, self._style = cursor, pen
        output.flush()

    def _look(self, style: str) -> tuple[Attrs, bool]:
        """A style's attributes, and whether they show on a space."""
        if style not in self._looks:
            attrs = self._app.renderer.style.get_attrs_for_style_str(self._resolve(style))
            self._looks[style] = attrs, bool(attrs.bgcolor or attrs.reverse or attrs.underline)
        return self._looks[style]

    def hand_back(self) -> None:
        """Make the renderer's idea of the screen, the cursor and the attributes true again."""
        if screen := self._app.renderer.last_rendered_screen:
            for place, (character, style) in self._sent.items():
                line, column = divmod(place, self._frame.columns)
                screen.data_buffer[line][column] = Char(character, self._resolve(style))
        self._app.output.reset_attributes()
        self._app.output.cursor_goto(1, 1)
