"""The one window of the application. It paints frames through prompt_toolkit."""

from collections.abc import Callable
from functools import partial
from typing import Any

from prompt_toolkit.application import Application, application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from arcade_ecs.engine.process_guard import as_error
from arcade_ecs.engine.watchdog import Watch
from arcade_ecs.terminal.fastpath import FastPath
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.cells import Cell, Memo, as_text
from arcade_ecs.view.colours import palette_rgb
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.look_and_sound import Depth, Look
from arcade_ecs.view.styles import Shade, pen_of

COLOUR_DEPTHS: dict[Depth, ColorDepth] = {
    1: ColorDepth.DEPTH_1_BIT,
    4: ColorDepth.DEPTH_4_BIT,
    8: ColorDepth.DEPTH_8_BIT,
    24: ColorDepth.DEPTH_24_BIT,
}
_ANSI_NAMES = "black red green yellow blue magenta cyan gray brightblack brightred brightgreen"
_ANSI_NAMES += " brightyellow brightblue brightmagenta brightcyan white"


def _notation(shade: Shade) -> str:
    """prompt_toolkit takes no palette numbers, but finds each one again from its exact colour."""
    if shade is None:
        return ""
    if isinstance(shade, int) and shade < 16:
        return "ansi" + _ANSI_NAMES.split()[shade]
    return "#" + bytes(palette_rgb(shade) if isinstance(shade, int) else shade).hex()


def _char(look: Look, cell: Cell) -> Char:
    character, style = as_text(cell, look)
    text, background, effects = pen_of(style, look)
    return Char(character, f"fg:{_notation(text)} bg:{_notation(background)} {' '.join(effects)}")


def bare_application(*args: Any, **keywords: Any) -> Application[Any]:
    """With none of the stock key bindings, which no key would reach.

    They take 6 ms to make, and would be half of all the objects of a player on a server.
    """
    names = vars(application)
    stock = {name: names[name] for name in ("load_key_bindings", "load_page_navigation_bindings")}
    names.update(dict.fromkeys(stock, KeyBindings))
    try:
        return Application(*args, **keywords)
    finally:
        names.update(stock)


class Display(Window):
    """Change `look` at any time. It holds from the next frame."""

    def __init__(
        self,
        draw: Callable[[Canvas], None],
        on_error: Callable[[Exception], None],
        fast: bool = True,
    ) -> None:
        super().__init__(always_hide_cursor=True)
        self._draw, self._on_error, self._may_be_fast = draw, on_error, fast
        self.frame, self.look = Frame(0, 0), Look()
        self._fast: FastPath | None = None
        self._painted: Frame | None = None

    def attach(self, app: Application[Any]) -> None:
        self._app = app
        writer = getattr(app.output, "vt100_output", app.output)  # Windows wraps it.
        self._may_be_fast &= isinstance(writer, Vt100_Output)
        app.before_render += lambda _: self._leave_fast_path()
        app.after_render += lambda _: self._enter_fast_path()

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

    def repaint(self) -> None:
        self._app.renderer.reset(leave_alternate_screen=False)
        self._app.invalidate()

    def mend(self) -> None:
        """Clear the screen and draw it again, by the fast path while the size is the same."""
        size = self.frame.lines, self.frame.columns
        if self._fast is None or self._app.invalidated or self._app.output.get_size() != size:
            self._go_home()
            self.repaint()
        else:
            self._fast.paint_afresh(self._next_frame(self.frame.columns, self.frame.lines))

    def erase(self) -> None:
        """Go back to the shell's screen, whose cursor the next paint must not move."""
        self._leave_fast_path()
        self._app.renderer.erase()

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
            with Watch():
                self._paint(screen, self._next_frame(write_position.width, write_position.height))
        except (Exception, SystemExit) as error:  # It would go to the loop, which others may share.
            self._on_error(as_error(error))

    def _paint(self, screen: Screen, frame: Frame) -> None:
        chars = Memo(partial(_char, frame.look))
        for place, cell in frame.stacked().items():
            line, column = divmod(place, frame.columns)
            screen.data_buffer[line][column] = chars[cell]
        screen.width, screen.height, self._painted = frame.columns, frame.lines, frame

    def _next_frame(self, columns: int, lines: int) -> Frame:
        self.frame = Frame(columns, lines, self.look, self.frame)
        self._draw(Canvas.over(self.frame))
        return self.frame

    def _enter_fast_path(self) -> None:
        """Once a full paint has gone out, so that the paint does not wait for this."""
        if self._may_be_fast and self._painted:
            self._fast = FastPath(self._app.output, self._painted)
        self._painted = None

    def _leave_fast_path(self) -> None:
        """The renderer does not know what the fast path has sent, so it starts afresh."""
        if self._fast:
            self._fast = None
            self._go_home()
            self._app.renderer.reset(leave_alternate_screen=False)

    def _go_home(self) -> None:
        """Where a renderer that has been reset takes the cursor to be."""
        self._app.output.reset_attributes()
        self._app.output.cursor_goto(1, 1)
