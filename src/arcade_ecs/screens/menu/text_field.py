"""A line of text that is being typed, and a page that asks for one."""

from collections.abc import Callable

from arcade_ecs.screens.menu.listing import Item, Listing
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.stage import Legend
from arcade_ecs.view.text import Span, text_width

LONGEST = 1000
_FIELD_COLUMNS = 48


class Field:
    """A line editor. Its first text is selected: typing replaces it, and a cursor key keeps it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._cursor = len(text)
        self._is_selected = bool(text)

    def key(self, key: Key) -> None:
        moves = {
            "left": max(self._cursor - 1, 0),
            "right": min(self._cursor + 1, len(self.text)),
            "home": 0,
            "ctrl-a": 0,
            "end": len(self.text),
            "ctrl-e": len(self.text),
        }
        if key.name in moves:
            self._cursor = moves[key.name]
            self._is_selected = False
        elif key.text or key.name in ("backspace", "delete", "ctrl-u"):
            self._edit(key)

    def _edit(self, key: Key) -> None:
        if self._is_selected:
            self.text = ""
            self._is_selected = False
        before = self.text[: self._cursor]
        after = self.text[self._cursor :]
        if key.name == "backspace":
            before = before[:-1]
        elif key.name == "ctrl-u":
            before = ""
        elif key.name == "delete":
            after = after[1:]
        room = LONGEST - len(before + after)
        before += key.text[:room]
        self.text = before + after
        self._cursor = len(before)

    def shown(self, width: int) -> list[Span]:
        """The part around the cursor that fits. The cursor is `_` at the end of the text."""
        width = max(width, 1)  # The cursor always shows.
        before = self.text[: self._cursor][-width:]
        after = self.text[self._cursor :]
        while text_width(before) >= width:
            before = before[1:]
        cursor = (after[0], "underline cursor") if after else ("_", "cursor")
        rest = after[1 : width - text_width(before)]
        return [(before, "underline" if self._is_selected else ""), cursor, (rest, "")]


class Asking(Listing):
    """A page with one field. It stays open while `take` refuses the text, or is still at work."""

    def __init__(
        self, app: App, title: str, about: str, text: str, take: Callable[[str], object]
    ) -> None:
        super().__init__(app)
        self.title = title
        self._about = about
        self._field = Field(text)
        self._take = take
        self.lay_out_again()

    def lay_out(self, room: int) -> None:
        line = self._field.shown(min(_FIELD_COLUMNS, room))
        self.items = [Item(line, about=self._about)]

    def hints(self) -> Legend:
        return [("enter", "done"), ("esc", "cancel")]

    def takes_every_key(self) -> bool:
        return True

    def key(self, key: Key) -> None:
        if key.name == "esc":
            self.back()
        elif key.name != "enter":
            self._field.key(key)
            self.lay_out_again()
        elif key.phase == "press":
            self.attempt(self.finish)

    def finish(self) -> None:
        self._take(self._field.text)
        if self.app.scene is not self or self.app.loading:
            return
        self.back()
        page_below = self.app.scene
        if isinstance(page_below, Listing):
            page_below.rebuild()
