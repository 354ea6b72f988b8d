"""One line of text that is being typed, and a page that asks for one."""

from collections.abc import Callable

from arcade_ecs.screens.menu.listing import Item, Listing
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.stage import Legend
from arcade_ecs.view.text import Span, text_width

LONGEST = 1000
_FIELD_COLUMNS = 48


class Field:
    """It opens with its text selected: typing replaces that, and a cursor key keeps it."""

    def __init__(self, text: str) -> None:
        self.text, self._cursor, self._selected = text, len(text), bool(text)

    def key(self, key: Key) -> None:
        text, at = self.text, self._cursor
        moves = {"left": at - 1, "right": at + 1, "home": 0, "end": len(text)}
        moves |= {"ctrl-a": 0, "ctrl-e": len(text)}
        if key.name in moves:
            self._cursor, self._selected = min(max(moves[key.name], 0), len(text)), False
        elif key.text or key.name in ("backspace", "delete", "ctrl-u"):
            before, after = ("", "") if self._selected else (text[:at], text[at:])
            before = {"backspace": before[:-1], "ctrl-u": ""}.get(key.name, before)
            before += key.text[: LONGEST - len(before + after)]
            self.text = before + (after[1:] if key.name == "delete" else after)
            self._cursor, self._selected = len(before), False

    def shown(self, width: int) -> list[Span]:
        """The part around the cursor that fits. The cursor is `_` at the end of the text."""
        width = max(width, 1)  # The cursor always shows.
        before = self.text[: self._cursor][-width:]
        after = self.text[self._cursor :]
        while text_width(before) >= width:
            before = before[1:]
        cursor = (after[0], "underline") if after else ("_", "")
        rest = after[1 : width - text_width(before)]
        return [(before, "underline" if self._selected else ""), cursor, (rest, "")]


class Asking(Listing):
    """It stays open while `take` refuses what was typed, or is still at work."""

    def __init__(
        self, app: App, title: str, about: str, text: str, take: Callable[[str], object]
    ) -> None:
        super().__init__(app)
        self.title, self._about, self._field, self._take = title, about, Field(text), take
        self.lay_out_again()

    def lay_out(self, room: int) -> None:
        self.items = [Item([*self._field.shown(min(_FIELD_COLUMNS, room))], about=self._about)]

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
        if self.app.scene is self and not self.app.loading:
            self.back()
            if isinstance(page := self.app.scene, Listing):
                page.rebuild()
