"""A list to choose from, by keyboard or mouse."""

from collections.abc import Callable
from typing import NamedTuple

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.stage import Legend, hint_line
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.text import Text, spans, text_width, wrap

PAGE_COLUMNS, PAGE_LINES = 80, 24
_MOVES = {"up": -1, "k": -1, "wheel-up": -1, "shift-tab": -1, "pageup": -10}
_MOVES |= {"down": 1, "j": 1, "wheel-down": 1, "tab": 1, "pagedown": 10}
_MOVES |= {"home": -(10**6), "end": 10**6}


class Item(NamedTuple):
    text: Text
    choose: Callable[[], None] = lambda: None
    about: str = ""


class Listing(Scene):
    """A boxed page with a title. Subclasses fill `items`."""

    title = ""
    heading: Text = ""
    empty = ""
    legend: Legend = (("↑↓", "move"), ("enter", "choose"))

    def __init__(self, app: App) -> None:
        self.app, self.arcade = app, app.arcade
        self.items: list[Item] = []
        self.selected = self._first = 0
        self._list: Canvas | None = None

    def key(self, key: Key) -> None:
        control = self.arcade.settings.keymap.by_key.get(key.name)
        if control and control.name == "quit":
            self.app.quit()
        elif key.name == "esc" or (control and control.name == "menu"):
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

    def takes(self, key: Key) -> bool:
        return key.name in self.arcade.settings.keymap.by_key

    def other_key(self, key: Key) -> None:
        """A key that the list has no use for."""

    def back(self) -> None:
        self.app.go_home()

    def attempt(self, step: Callable[[], None]) -> None:
        self.app.notice = ""
        try:
            step()
        except BadInput as error:
            self.app.tell(str(error))

    def mouse(self, mouse: Mouse) -> None:
        """Only selects. Every row is marked as a button, so a click on it becomes its key."""
        if mouse.button.startswith("wheel"):
            self.key(Key(mouse.button))
        elif self._list and (place := self._list.locate(mouse.x, mouse.y)):
            self.selected = min(self._first + place[1], len(self.items) - 1)

    def draw(self, canvas: Canvas) -> None:
        page = self.page(canvas, max(len(self.items), 4) + 7)
        page.box(0, 0, page.width, page.height - 1)
        page.put(2, 0, f" {self.title} ", "bold")
        inside = page.region(2, 1, page.width - 4, page.height - 3)
        about = self.items[self.selected].about if self.items else self.empty
        words = wrap([(self.app.notice, "orange")] if self.app.notice else about, inside.width)
        foot = max(len(words), 2) if inside.height > 6 else 0
        for y, line in enumerate(words[:foot], inside.height - foot if self.items else 1):
            inside.put(0, y, [(text, style or "dim") for text, style in line])
        inside.put(2, 0, self.heading, "dim")
        self.draw_items(inside.region(0, 1, inside.width, inside.height - foot - 1 - bool(foot)))
        self.draw_hints(page, [*self.legend, ("esc", "back")])

    def page(self, canvas: Canvas, lines: int = PAGE_LINES) -> Canvas:
        width, height = min(canvas.width, PAGE_COLUMNS), min(canvas.height, PAGE_LINES, lines)
        return canvas.region(
            (canvas.width - width) // 2, (canvas.height - height) // 2, width, height
        )

    def draw_hints(self, page: Canvas, legend: Legend) -> None:
        quit_key = self.arcade.settings.keymap.legend(["quit"])
        page.centre(page.height - 1, hint_line([*legend, *quit_key], page.width))

    def draw_items(self, canvas: Canvas) -> None:
        self._first = min(max(self._first, self.selected - canvas.height + 1), self.selected)
        shown = self.items[self._first : self._first + max(canvas.height, 0)]
        self._list = canvas.region(0, 0, canvas.width, len(shown))
        for y, item in enumerate(shown):
            chosen = self._first + y == self.selected
            padding = " " * (canvas.width - text_width(item.text) - 2)
            x = 0
            for text, style in spans(["▸ " if chosen else "  ", *spans(item.text), padding]):
                button = style.rpartition("@")[2] if "@" in style else "enter"
                look = style
                if chosen:
                    look = "ink on-focus bold" + (" underline" if "underline" in style else "")
                x = canvas.put(x, y, text, f"@{button} {look}")
        if self._first + len(shown) < len(self.items):
            canvas.put(canvas.width - 1, canvas.height - 1, "▾", "dim @down")
