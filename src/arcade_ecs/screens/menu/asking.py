"""A page with one line to type."""

from collections.abc import Callable

from arcade_ecs.screens.menu.field import Field
from arcade_ecs.screens.menu.listing import Item, Listing
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.stage import Legend

_FIELD_COLUMNS = 48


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
