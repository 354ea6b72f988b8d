"""A list to choose from, by keyboard or mouse."""

from collections.abc import Callable
from typing import NamedTuple

from arcade_ecs.screens.dialogs import Help
from arcade_ecs.screens.menu.scenery import draw_sign, draw_town, sign_size
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.routes import Setting
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.stage import Legend, hint_line
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.text import Text, spans, text_width, wrap
from arcade_ecs.view.themes import NIGHT, PANEL

PAGE_COLUMNS = 72
_BORDER_COLUMNS, _CURSOR_COLUMNS, _ANY_ROOM = 4, 2, 10**6
_MOVES = {"up": -1, "k": -1, "wheel-up": -1, "shift-tab": -1, "pageup": -10}
_MOVES |= {"down": 1, "j": 1, "wheel-down": 1, "tab": 1, "pagedown": 10}
_MOVES |= {"home": -(10**6), "end": 10**6}
_NEED_A_ROW = ("↑↓", "enter")
SIDEWAYS = {"left": -1, "h": -1, "right": 1, "l": 1}


class Item(NamedTuple):
    text: Text
    choose: Callable[[], None] = lambda: None
    about: str = ""


class Listing(Scene):
    """A boxed page with a title. Subclasses fill `items`, or write `lay_out` to do that."""

    title = help = ""
    sign = ""
    """The word in lights over it, if not the title."""
    heading: Text = ""
    empty = ""
    legend: Legend = (("↑↓", "move"), ("enter", "choose"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app, self.arcade = app, app.arcade
        self.items: list[Item] = []
        self.selected = self._first = 0
        self._list: Canvas | None = None
        self._pitch = 1
        self._room = self._widest = 0
        self._covered = False

    def lay_out(self, room: int) -> None:
        """Set `heading` and `items` for rows of so many columns."""

    def rebuild(self) -> None:
        """Read afresh what the page lists."""

    def lay_out_again(self) -> None:
        """Call this when what the page lists has changed."""
        self.lay_out(_ANY_ROOM)
        self._room = _ANY_ROOM
        self._widest = max(map(text_width, [self.heading, *(item.text for item in self.items)]))

    def cover(self) -> None:
        self._covered = True

    def uncover(self) -> None:
        self._covered = False

    def help_page(self) -> Scene:
        keys = [*self.hints(), ("home/end", "first, last"), ("pageup/pagedown", "ten rows")]
        return Help(self.app, self.title, self.help, keys)

    def key(self, key: Key) -> None:
        if key.name == "esc":
            self.back()
        elif self.items and key.name in _MOVES:
            target = self.selected + _MOVES[key.name]
            wraps = key.name in ("up", "down", "k", "j", "tab", "shift-tab")
            last = len(self.items) - 1
            self.selected = target % len(self.items) if wraps else min(max(target, 0), last)
        elif self.items and key.name in ("enter", "space") and key.phase == "press":
            self.attempt(self.items[self.selected].choose)
        else:
            self.other_key(key)

    def item_for(self, setting: Setting) -> Item:
        def choose() -> None:
            setting.choose()
            self.rebuild()

        return Item(setting.text, choose, setting.about)

    def other_key(self, key: Key) -> None:
        """A key that the list has no use for."""

    def back(self) -> None:
        self.app.pop()

    def attempt(self, step: Callable[[], None]) -> None:
        self.app.notice = ""
        self.app.attempt(step)

    def mouse(self, mouse: Mouse) -> None:
        """Only selects. Every row is marked as a button, so a click on it becomes its key."""
        if mouse.button.startswith("wheel"):
            self.before_key()
            self.key(Key(mouse.button))
        elif self._list and (place := self._list.locate(mouse.x, mouse.y)):
            self.selected = min(self._first + place[1] // self._pitch, len(self.items) - 1)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        if canvas.scenery:
            canvas.cached(Canvas.fill, NIGHT)
        if self._covered:
            canvas.cached(draw_town, canvas.height // 2, canvas.height // 4)
        else:
            self.draw_page(canvas.region(0, 0, canvas.width, canvas.height - 1))
            canvas.centre(canvas.height - 1, hint_line(self.hints(), canvas.width))

    def more_hints(self) -> Legend:
        """Those that come and go."""
        return ()

    def hints(self) -> Legend:
        return [
            *(hint for hint in self.legend if self.items or hint[0] not in _NEED_A_ROW),
            *self.more_hints(),
            ("esc", "back"),
            *self.arcade.settings.keymap.legend(["help", "quit"]),
        ]

    def wanted_size(self, canvas: Canvas) -> tuple[int, int]:
        """That of the box, in this much room."""
        columns = self._widest + _BORDER_COLUMNS + _CURSOR_COLUMNS + 2
        return max(columns, PAGE_COLUMNS), max(len(self.items), 2) + 6

    def draw_page(self, canvas: Canvas) -> None:
        box = self._draw_box(canvas)
        margin = 2 if box.width >= 40 else 1
        inside = box.region(margin, 1, box.width - 2 * margin, box.height - 2)
        if self._room != (room := inside.width - _CURSOR_COLUMNS):
            self._room = room
            self.lay_out(room)
        about = self.items[self.selected].about if self.items else ""
        notice = self.app.notice
        words = wrap([(notice, "orange") if notice else (about, "dim")], inside.width)
        foot = 3 if inside.height > 10 or inside.height >= len(self.items) + 4 else 0
        if not any(item.about for item in self.items):
            foot = 0
        self.draw_body(inside.region(0, 0, inside.width, inside.height - foot))
        words = words if notice else words[:foot]
        top = max(inside.height - max(len(words), foot - 1), 0)
        for y, line in enumerate(words, top):
            inside.put(0, y, " " * inside.width, f"on-{PANEL}")
            inside.put(0, y, line)

    def _draw_box(self, canvas: Canvas) -> Canvas:
        columns, lines = self.wanted_size(canvas)
        sign = self.sign or self.title
        size = 3 if canvas.height >= 40 and sign_size(sign, 3)[0] <= canvas.width else 1
        above = sign_size(sign, size)[1] + 1
        if canvas.height < min(lines, 24) + above + 1:
            above = 0
        columns, lines = min(columns, canvas.width), min(lines, canvas.height - above)
        top = (canvas.height - lines - above + 1) * 2 // 5
        canvas.cached(draw_town, canvas.height // 2, canvas.height // 4)
        if above:
            canvas.region(0, top, canvas.width, above - 1).cached(draw_sign, sign, size)
        box = canvas.region((canvas.width - columns) // 2, top + above, columns, lines)
        box.cached(_draw_panel, self.title)
        return box

    def draw_body(self, canvas: Canvas) -> None:
        canvas.put(_CURSOR_COLUMNS, 0, self.heading, "dim")
        if not self.items:
            for y, line in enumerate(wrap([(self.empty, "dim")], canvas.width - 2), 1):
                canvas.put(_CURSOR_COLUMNS, y, line)
        self.draw_items(canvas.region(0, 1, canvas.width, canvas.height - 1))

    def draw_items(self, canvas: Canvas, pitch: int = 1) -> None:
        """`pitch` is the number of lines from one item to the next."""
        count = max((canvas.height + pitch - 1) // pitch, 0)
        first = min(max(self._first, self.selected - count + 1), self.selected)
        self._first, self._pitch = max(min(first, len(self.items) - count), 0), pitch
        shown = tuple(item.text for item in self.items[self._first : self._first + count])
        self._list = canvas.region(0, 0, canvas.width, len(shown) * pitch)
        more = self._first + len(shown) < len(self.items)
        canvas.cached(_draw_rows, shown, self.selected - self._first, pitch, more, self.click_key())

    def click_key(self) -> str:
        """The key that a click on a row stands for."""
        return "enter"


def _draw_panel(canvas: Canvas, title: str) -> None:
    if canvas.scenery:
        canvas.fill(PANEL)
    canvas.box(0, 0, canvas.width, canvas.height)
    canvas.put(2, 0, f" {title} ", "bold")


def _draw_rows(
    canvas: Canvas, rows: tuple[Text, ...], chosen: int, pitch: int, more: bool, click: str
) -> None:
    for number, row in enumerate(rows):
        padding = " " * (canvas.width - text_width(row) - _CURSOR_COLUMNS)
        x = 0
        for text, style in spans(["▸ " if number == chosen else "  ", *spans(row), padding]):
            button = style.rpartition("@")[2] if "@" in style else click
            look = style
            if number == chosen:
                look = "ink on-focus bold" + (" underline" if "underline" in style else "")
            x = canvas.put(x, number * pitch, text, f"@{button} {look}")
    if more:
        canvas.put(0, canvas.height - 1, "" if chosen == len(rows) - 1 else "▾", "dim")
