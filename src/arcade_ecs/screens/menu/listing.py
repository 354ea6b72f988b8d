"""The base of every page of the menu: a list to choose from, by keyboard or mouse."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from arcade_ecs.screens.dialogs import Help
from arcade_ecs.screens.menu.scenery import LARGE_SIGN, SMALL_SIGN, draw_sign, draw_town, sign_size
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.columns import fitted, shortened
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.routes import Setting
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.stage import Legend, hint_line
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.text import Text, spans, text_width, wrap
from arcade_ecs.view.themes import NIGHT, PANEL

PAGE_COLUMNS = 72
SIDEWAYS = {"left": -1, "h": -1, "right": 1, "l": 1}
"""The direction of each key that steps a value or turns a page."""

_BORDER_COLUMNS = 4
_CURSOR_COLUMNS = 2
_FOOTER_LINES = 3
"""A gap, and two lines about the selected item."""
_ENDLESS = 10**6
_WRAPPING_MOVES = {"up": -1, "k": -1, "shift-tab": -1, "down": 1, "j": 1, "tab": 1}
_STOPPING_MOVES = {
    "wheel-up": -1,
    "wheel-down": 1,
    "pageup": -10,
    "pagedown": 10,
    "home": -_ENDLESS,
    "end": _ENDLESS,
}
_HINTS_THAT_NEED_A_ROW = ("↑↓", "enter")


class Item(NamedTuple):
    """A row of a list."""

    text: Text
    choose: Callable[[], None] = lambda: None
    about: str = ""
    """What shows under the list while this row is selected."""
    starts_group: bool = False
    """Whether a blank line stands above the row, in a list that has the room."""


class Listing(Scene):
    """A boxed page with a title. Subclasses fill `items`, or write `lay_out` to do that."""

    title = ""
    help = ""
    sign = ""
    """The word in lights over the box, if that is not the title."""
    heading: Text = ""
    """The line over the rows."""
    empty = ""
    """What the page says while it has no rows."""
    legend: Legend = (("↑↓", "move"), ("enter", "choose"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app = app
        self.arcade = app.arcade
        self.items: list[Item] = []
        self.selected = 0
        self._covered = False
        self._laid_out_for = 0
        """The room that `lay_out` was last given."""
        self._widest = 0
        """The columns of the widest row, where nothing is cut."""

        # Where the rows were last drawn, so that the mouse can find them.
        self._rows_region: Canvas | None = None
        self._first_shown = 0
        self._row_lines: tuple[int, ...] = ()

    # For subclasses to write

    def lay_out(self, room: int) -> None:
        """Set `heading` and `items` for rows of so many columns."""

    def rebuild(self) -> None:
        """Read afresh what the page lists."""

    def other_key(self, key: Key) -> None:
        """Handle a key that the list has no use for."""

    def more_hints(self) -> Legend:
        """The hints that come and go, which follow those of `legend`."""
        return ()

    def click_key(self) -> str:
        """The key that a click on a row stands for."""
        return "enter"

    def back(self) -> None:
        self.app.pop()

    # For subclasses to call

    def lay_out_again(self) -> None:
        """Call this when what the page lists has changed."""
        self.lay_out(_ENDLESS)
        self._laid_out_for = _ENDLESS
        self._keep_selection_on_a_row()
        lines = [self.heading, *(item.text for item in self.items)]
        self._widest = max(text_width(line) for line in lines)

    def _keep_selection_on_a_row(self) -> None:
        """A list that has grown shorter may have lost the selected row."""
        if self.items:
            self.selected = min(self.selected, len(self.items) - 1)

    def scroll_selection_to_top(self) -> None:
        """Show as many as can be of the rows that follow the selected one."""
        self._first_shown = self.selected

    def item_for(self, setting: Setting) -> Item:
        def choose() -> None:
            setting.choose()
            self.rebuild()

        return Item(setting.text, choose, setting.about)

    def attempt(self, step: Callable[[], None]) -> None:
        """Take the step. If it raises BadInput, that becomes the notice."""
        self.app.notice = ""
        self.app.attempt(step)

    # Input

    def cover(self) -> None:
        self._covered = True

    def uncover(self) -> None:
        self._covered = False

    def key(self, key: Key) -> None:
        count = len(self.items)
        if key.name == "esc":
            self.back()
        elif count and key.name in _WRAPPING_MOVES:
            self.selected = (self.selected + _WRAPPING_MOVES[key.name]) % count
        elif count and key.name in _STOPPING_MOVES:
            target = self.selected + _STOPPING_MOVES[key.name]
            self.selected = min(max(target, 0), count - 1)
        elif count and key.name in ("enter", "space") and key.phase == "press":
            self.attempt(self.items[self.selected].choose)
        else:
            self.other_key(key)

    def mouse(self, mouse: Mouse) -> None:
        """The mouse only selects. Every row is drawn as a button, so a click becomes a key."""
        if mouse.button.startswith("wheel"):
            self.before_key()
            self.key(Key(mouse.button))
            return
        if self._rows_region is None:
            return
        if place := self._rows_region.locate(mouse.x, mouse.y):
            _, line = place
            row = self._first_shown + bisect_right(self._row_lines, line) - 1
            self.selected = min(row, len(self.items) - 1)

    def hints(self) -> Legend:
        own = list(self.legend)
        if not self.items:
            own = [hint for hint in own if hint[0] not in _HINTS_THAT_NEED_A_ROW]
        common = self.arcade.settings.keymap.legend(["help", "quit"])
        return [*own, *self.more_hints(), ("esc", "back"), *common]

    def help_page(self) -> Scene:
        keys = [*self.hints(), ("home/end", "first, last"), ("pageup/pagedown", "ten rows")]
        return Help(self.app, self.title, self.help, keys)

    # Drawing, from the outside in: the window, the page with its box, the body, and the rows

    def draw(self, canvas: Canvas) -> None:
        if canvas.scenery:
            canvas.cached(Canvas.fill, NIGHT)
        if self._covered:
            _draw_background(canvas)
        else:
            self.draw_page(canvas.region(0, 0, canvas.width, canvas.height - 1))
            canvas.centre(canvas.height - 1, hint_line(self.hints(), canvas.width))

    def wanted_size(self, canvas: Canvas) -> tuple[int, int]:
        """The columns and lines that the box would like on this canvas."""
        columns = self._widest + _BORDER_COLUMNS + _CURSOR_COLUMNS + 2
        lines = max(len(self.items), 2) + _FOOTER_LINES + 3  # The heading, and two borders.
        return max(columns, PAGE_COLUMNS), lines

    def draw_page(self, canvas: Canvas) -> None:
        box = self._draw_box(canvas)
        margin = 2 if box.width >= 40 else 1
        inside = box.region(margin, 1, box.width - 2 * margin, box.height - 2)
        room = inside.width - _CURSOR_COLUMNS
        if room != self._laid_out_for:
            self._laid_out_for = room
            self.lay_out(room)
        self._keep_selection_on_a_row()
        footer_lines = self._footer_lines(inside.height)
        self.draw_body(inside.region(0, 0, inside.width, inside.height - footer_lines))
        self._draw_footer(inside, footer_lines)

    def _draw_box(self, canvas: Canvas) -> Canvas:
        """Draw the town, the sign if it fits, and the empty box, whose region is returned."""
        columns, lines = self.wanted_size(canvas)
        sign = self.sign or self.title
        large_sign_columns, _ = sign_size(sign, LARGE_SIGN)
        fits_large_sign = canvas.height >= 40 and large_sign_columns <= canvas.width
        size = LARGE_SIGN if fits_large_sign else SMALL_SIGN
        _, sign_lines = sign_size(sign, size)
        above = sign_lines + 1
        if canvas.height < min(lines, 24) + above + 1:
            above = 0
        columns = min(columns, canvas.width)
        lines = min(lines, canvas.height - above)
        top = (canvas.height - lines - above + 1) * 2 // 5

        _draw_background(canvas)
        if above:
            canvas.region(0, top, canvas.width, sign_lines).cached(draw_sign, sign, size)
        box = canvas.region((canvas.width - columns) // 2, top + above, columns, lines)
        box.cached(_draw_panel, self.title)
        return box

    def _footer_lines(self, height: int) -> int:
        """How many of the box's lines are kept for the words about the selected item."""
        has_room = height > 10 or height > len(self.items) + _FOOTER_LINES
        if has_room and any(item.about for item in self.items):
            return _FOOTER_LINES
        return 0

    def _draw_footer(self, canvas: Canvas, footer_lines: int) -> None:
        """A notice takes the place of the words about the item, and may cover rows too."""
        if self.app.notice:
            lines = wrap([(self.app.notice, "orange")], canvas.width)
        else:
            about = self.items[self.selected].about if self.items else ""
            lines = wrap([(about, "dim")], canvas.width)[:footer_lines]
        top = max(canvas.height - max(len(lines), footer_lines - 1), 0)
        for y, line in enumerate(lines, top):
            canvas.put(0, y, " " * canvas.width, f"on-{PANEL}")
            canvas.put(0, y, line)

    def draw_body(self, canvas: Canvas) -> None:
        heading = spans(self.heading, "dim")
        canvas.put(_CURSOR_COLUMNS, 0, fitted(heading, canvas.width - _CURSOR_COLUMNS))
        if not self.items:
            lines = wrap([(self.empty, "dim")], canvas.width - _CURSOR_COLUMNS)
            for y, line in enumerate(lines, 1):
                canvas.put(_CURSOR_COLUMNS, y, line)
            canvas.put(_CURSOR_COLUMNS, 1, "", "cursor")
        self.draw_items(canvas.region(0, 1, canvas.width, canvas.height - 1))

    def draw_items(self, canvas: Canvas, pitch: int = 1) -> None:
        """`pitch` is the number of lines from one item to the next."""
        count = max((canvas.height + pitch - 1) // pitch, 0)
        self._scroll_to_selection(count)
        first = self._first_shown
        rows = tuple(item.text for item in self.items[first : first + count])
        lines = self._lines_of_rows(pitch, canvas.height)[: len(rows)]
        self._row_lines = lines
        height = lines[-1] + pitch if lines else 0
        self._rows_region = canvas.region(0, 0, canvas.width, height)
        has_more = first + len(rows) < len(self.items)
        canvas.cached(_draw_rows, rows, self.selected - first, lines, has_more, self.click_key())

    def _lines_of_rows(self, pitch: int, height: int) -> tuple[int, ...]:
        """The line of each row from the top. Groups stand apart only if every row then shows."""
        close_together = range(0, min(len(self.items) * pitch, height), pitch)
        if len(close_together) < len(self.items):
            return tuple(close_together)
        gaps = accumulate(item.starts_group for item in self.items)
        apart = tuple(line + gap for line, gap in zip(close_together, gaps, strict=True))
        return apart if apart and apart[-1] < height else tuple(close_together)

    def _scroll_to_selection(self, count: int) -> None:
        """Scroll as little as can be, in a list of which so many rows show."""
        first = max(self._first_shown, self.selected - count + 1)
        first = min(first, self.selected, len(self.items) - count)
        self._first_shown = max(first, 0)


def _draw_background(canvas: Canvas) -> None:
    canvas.cached(draw_town, canvas.height // 2, canvas.height // 4)


def _draw_panel(canvas: Canvas, title: str) -> None:
    if canvas.scenery:
        canvas.fill(PANEL)
    canvas.box(0, 0, canvas.width, canvas.height)
    canvas.put(2, 0, f" {shortened(title, canvas.width - 5)} ", "bold")


def _draw_rows(
    canvas: Canvas,
    rows: tuple[Text, ...],
    selected: int,
    lines: tuple[int, ...],
    has_more: bool,
    click: str,
) -> None:
    """Each row is a button for the key `click`, but for those parts that name their own."""
    for number, whole_row in enumerate(rows):
        row = fitted(whole_row, canvas.width - _CURSOR_COLUMNS)
        is_selected = number == selected
        cursor = ("▸ ", "cursor") if is_selected else ("  ", "")
        padding = " " * (canvas.width - text_width(row) - _CURSOR_COLUMNS)
        x = 0
        for text, style in spans([cursor, *row, padding]):
            button = style.rpartition("@")[2] if "@" in style else click
            look = _highlighted(style) if is_selected else style
            x = canvas.put(x, lines[number], text, f"@{button} {look}")
    if has_more and selected != len(rows) - 1:
        canvas.put(0, canvas.height - 1, "▾", "dim")


def _highlighted(style: str) -> str:
    """The cursor stays, and so does the underline, which is the caret of a text field."""
    kept = [word for word in style.split() if word in ("cursor", "underline")]
    return " ".join(["ink on-focus bold", *kept])
