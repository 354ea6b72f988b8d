"""The one window of the application. It paints frames through prompt_toolkit."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from arcade_ecs.terminal.fastpath import FastPath
from arcade_ecs.view.canvas import Canvas, Frame
from arcade_ecs.view.glyphs import Glyphs
from arcade_ecs.view.themes import attributes


class Display(Window):
    def __init__(
        self,
        draw: Callable[[Canvas], None],
        on_error: Callable[[Exception], None],
        fast: bool = True,
    ) -> None:
        super().__init__(always_hide_cursor=True)
        self._draw, self._on_error, self._may_be_fast = draw, on_error, fast
        self.frame = Frame(0, 0)
        self._fast: FastPath | None = None

    def attach(self, app: Application[Any]) -> None:
        self._app = app
        self._may_be_fast &= isinstance(app.output, Vt100_Output)
        app.before_render += lambda _: self._leave_fast_path()

    def set_look(self, theme: str, glyphs: Glyphs) -> None:
        """Choose the look. Call it before the first paint, and at any time after."""
        if self._app.color_depth == ColorDepth.MONOCHROME:
            theme = "monochrome"
        self._leave_fast_path()
        self._resolve = cache(partial(attributes, theme=theme))
        self._glyphs = glyphs
        self._app.invalidate()

    @property
    def pending(self) -> bool:
        """Whether a full paint is still to come."""
        return self._app.invalidated or not self._app.render_counter

    def refresh(self) -> None:
        """Show the present state: at once by the fast path, or else at the next full paint."""
        if self._fast is None or self._app.invalidated:
            self._app.invalidate()
        else:
            self._fast.paint(self._next_frame(self.frame.columns, self.frame.lines))

    def button_at(self, column: int, line: int) -> str | None:
        """The key that a click on a cell stands for: the `@` word of its style, if it has one."""
        place = line * self.frame.columns + column
        words = self.frame.cells([place])[place][1].split()
        return next((word[1:] for word in words if word.startswith("@")), None)

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        try:
            self._paint(screen, self._next_frame(write_position.width, write_position.height))
        except Exception as error:  # It would go to the event loop, which others may share.
            self._on_error(error)

    def _paint(self, screen: Screen, frame: Frame) -> None:
        for place, (character, style) in frame.cells().items():
            line, column = divmod(place, frame.columns)
            screen.data_buffer[line][column] = Char(character, self._resolve(style))
        screen.width, screen.height = frame.columns, frame.lines
        if self._may_be_fast:
            self._fast = FastPath(self._app, frame, self._resolve)

    def _next_frame(self, columns: int, lines: int) -> Frame:
        self.frame = Frame(columns, lines, self._glyphs, self.frame)
        self._draw(self.frame.canvas())
        return self.frame

    def _leave_fast_path(self) -> None:
        if self._fast:
            self._fast.hand_back()
            self._fast = None
