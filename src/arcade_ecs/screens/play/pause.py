"""The overlay of a game that stands still until its player comes back to it."""

from collections.abc import Callable

from arcade_ecs.screens import panels
from arcade_ecs.screens.play.context import PlayContext
from arcade_ecs.screens.play.hints import Hints
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.scene import Overlay, Scene
from arcade_ecs.terminal.stage import Legend
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.keymap import Keymap


def pause_legend(keymap: Keymap, hints: Hints) -> Legend:
    return [(keymap.label("pause"), "go on"), *hints.for_controls(("menu", "quit"))]


def is_spare_enter(key: Key, keymap: Keymap) -> bool:
    """Whether Enter was pressed, and is no command's key, so that it may end a pause."""
    if key.name != "enter" or key.phase != "press":
        return False
    control = keymap.by_key.get("enter")
    return control is None or control.action is not None


class Paused(Overlay):
    """Enter ends the pause. Other keys go to the game, which takes only the arcade's own."""

    def __init__(
        self, play: Scene, context: PlayContext, hints: Hints, go_on: Callable[[], None]
    ) -> None:
        super().__init__(context.app, play)
        self._context = context
        self._legend = pause_legend(context.keymap, hints)
        self._go_on = go_on

    def key(self, key: Key) -> None:
        if is_spare_enter(key, self._context.keymap):
            self._go_on()
        else:
            super().key(key)

    def hints(self) -> Legend:
        return self._legend

    def draw(self, canvas: Canvas) -> None:
        context = self._context
        if context.app.scene is self and not context.stage.size_to_ask_for:
            panels.draw_question(canvas, context.controller.pause_heading, self._legend)
