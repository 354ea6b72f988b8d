"""Paints the application's frames: in full through prompt_toolkit, or by the fast path."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, Transparent, WritePosition
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import DEFAULT_ATTRS, Attrs, DummyStyle

from arcade_ecs.engine.guard import Guard
from arcade_ecs.terminal.fastpath import FastPath
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.cells import Cell, Memo, as_text
from arcade_ecs.view.colours import palette_rgb
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.look_and_sound import Depth, Look
from arcade_ecs.view.styles import Shade, appearance_of

COLOUR_DEPTHS: dict[Depth, ColorDepth] = {
    1: ColorDepth.DEPTH_1_BIT,
    4: ColorDepth.DEPTH_4_BIT,
    8: ColorDepth.DEPTH_8_BIT,
    24: ColorDepth.DEPTH_24_BIT,
}
_ANSI_NAMES = (
    *("black", "red", "green", "yellow", "blue", "magenta", "cyan", "gray"),
    *("brightblack", "brightred", "brightgreen", "brightyellow"),
    *("brightblue", "brightmagenta", "brightcyan", "white"),
)


class Display:
    """Asks `draw` for each frame, and paints it in full or by the fast path.

    The cursor is placed but stays hidden. Screen readers and braille displays go by its position,
    and what it rests on is already marked for the eye.
    """

    def __init__(
        self,
        draw: Callable[[Canvas], None],
        on_error: Callable[[Exception], None],
        *,
        fast: bool = True,
    ) -> None:
        self.window = _Window(self._paint_in_full)
        self.frame = Frame(0, 0)
        """The frame that was last drawn."""
        self.look = Look()
        """May be changed at any time, and holds from the next frame."""
        self._draw = draw
        self._on_error = on_error
        self._may_use_fast_path = fast
        self._fast_path: FastPath | None = None
        self._painted_in_full: Frame | None = None

    def attach(self, app: Application[Any]) -> None:
        self._toolkit_app = app
        writer = getattr(app.output, "vt100_output", app.output)  # Windows wraps it.
        self._may_use_fast_path &= isinstance(writer, Vt100_Output)
        app.renderer.style = _Styles(self)
        app.before_render += lambda _: self._leave_fast_path()
        app.after_render += lambda _: self._enter_fast_path()

    @property
    def pending(self) -> bool:
        """Whether a full paint is still to come."""
        return self._toolkit_app.invalidated or not self._toolkit_app.render_counter

    def refresh(self) -> None:
        """Show the present state: at once by the fast path, or else at the next full paint."""
        if self._fast_path is None or self._toolkit_app.invalidated:
            self._toolkit_app.invalidate()
        else:
            self._fast_path.paint(self._draw_new_frame(self.frame.columns, self.frame.lines))

    def repaint(self) -> None:
        """Ask for a full paint that takes nothing on the screen for granted."""
        self._toolkit_app.renderer.reset(leave_alternate_screen=False)
        self._toolkit_app.invalidate()

    def mend(self) -> None:
        """Clear the screen and draw it again, by the fast path while the size is the same."""
        columns, lines = self.frame.columns, self.frame.lines
        is_resized = self._toolkit_app.output.get_size() != (lines, columns)
        if self._fast_path is None or self._toolkit_app.invalidated or is_resized:
            self._home_cursor()
            self.repaint()
        else:
            self._fast_path.paint_afresh(self._draw_new_frame(columns, lines))

    def erase(self) -> None:
        """Go back to the shell's screen, whose cursor the next paint must not move."""
        self._leave_fast_path()
        self._toolkit_app.renderer.erase()

    def button_at(self, column: int, line: int) -> str | None:
        """The key that a click on a cell stands for: the `@` word of its style, if it has one."""
        place = line * self.frame.columns + column
        _, style = self.frame.cells([place])[place]
        for word in style.split():
            if word.startswith("@"):
                return word.removeprefix("@")
        return None

    def _paint_in_full(self, screen: Screen, columns: int, lines: int) -> None:
        try:
            with Guard():
                frame = self._draw_new_frame(columns, lines)
                _copy_to_screen(frame, screen)
                if frame.cursor is not None:
                    line, column = divmod(frame.cursor, frame.columns)
                    screen.set_cursor_position(self.window, Point(column, line))
                self._painted_in_full = frame
        except Exception as error:  # It would go to the loop, which others may share.
            self._on_error(error)

    def _draw_new_frame(self, columns: int, lines: int) -> Frame:
        self.frame = Frame(columns, lines, self.look, self.frame)
        self._draw(Canvas.over(self.frame))
        return self.frame

    def _enter_fast_path(self) -> None:
        """Runs once a full paint has gone out, so that the paint does not wait for this."""
        if self._may_use_fast_path and self._painted_in_full:
            self._fast_path = FastPath(self._toolkit_app.output, self._painted_in_full)
            # The renderer is reset before it paints again, so its copy only takes up memory.
            if screen := self._toolkit_app.renderer.last_rendered_screen:
                screen.data_buffer.clear()
        self._painted_in_full = None

    def _leave_fast_path(self) -> None:
        """The renderer does not know what the fast path has sent, so it starts afresh."""
        if self._fast_path:
            self._fast_path = None
            self._home_cursor()
            self._toolkit_app.renderer.reset(leave_alternate_screen=False)

    def _home_cursor(self) -> None:
        """A renderer that has been reset takes the cursor to be at the top left, with no style."""
        self._toolkit_app.output.reset_attributes()
        self._toolkit_app.output.cursor_goto(1, 1)


class _Window(Window):
    """The whole of prompt_toolkit's layout, which leaves each full paint to the display."""

    def __init__(self, paint: Callable[[Screen, int, int], None]) -> None:
        super().__init__(always_hide_cursor=True)
        self._paint = paint

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        self._paint(screen, write_position.width, write_position.height)


def _copy_to_screen(frame: Frame, screen: Screen) -> None:
    """A run of spaces begins with one `Char` as wide as the run, which is written in one step."""
    chars: Memo[Cell, Char] = Memo(lambda cell: Char(*as_text(cell, frame.look)))
    cells = frame.stacked()
    for line in range(frame.lines):
        row = screen.data_buffer[line]
        places = range(line * frame.columns, (line + 1) * frame.columns)
        line_cells = list(map(cells.get, places))
        for cell, run in groupby(range(frame.columns), key=line_cells.__getitem__):
            if cell is None:
                continue
            columns = list(run)
            char = chars[cell]
            for column in columns:
                row[column] = char
            if char.char == " " and len(columns) > 1:
                row[columns[0]] = Char(" " * len(columns), char.style)
    screen.width, screen.height = frame.columns, frame.lines


class _Styles(DummyStyle):
    """Tells prompt_toolkit what the arcade's styles come to, so that it need not parse any."""

    def __init__(self, display: Display) -> None:
        self._display = display

    def get_attrs_for_style_str(self, style_str: str, default: Attrs = DEFAULT_ATTRS) -> Attrs:
        if style_str == Transparent:  # Nothing has been drawn there.
            return default
        text, background, effects = appearance_of(style_str, self._display.frame.look)
        return default._replace(
            color=_colour_name(text),
            bgcolor=_colour_name(background),
            bold="bold" in effects,
            dim="dim" in effects,
            underline="underline" in effects,
            reverse="reverse" in effects,
        )

    def invalidation_hash(self) -> Look:
        """When this changes, prompt_toolkit asks again and paints everything anew."""
        return self._display.look


def _colour_name(shade: Shade) -> str:
    """prompt_toolkit takes no palette numbers, but finds each one again from its exact colour."""
    if shade is None:
        return ""
    if isinstance(shade, tuple):
        return bytes(shade).hex()
    if shade < len(_ANSI_NAMES):
        return "ansi" + _ANSI_NAMES[shade]
    return bytes(palette_rgb(shade)).hex()
