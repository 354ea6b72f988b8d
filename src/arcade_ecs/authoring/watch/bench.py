"""The game in play. The menu's key opens the inspector, and a pause leaves the picture in view."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from arcade_ecs.screens.play.controller import Company, Solo
from arcade_ecs.screens.play.pause import Paused
from arcade_ecs.screens.play.scene import Play
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.scene import QUIT_AND_HELP
from arcade_ecs.terminal.stage import Footer, Legend
from arcade_ecs.view.canvas import Canvas


class _PausedInView(Paused):
    def draw(self, canvas: Canvas) -> None:
        """Going to the editor pauses the game, and the author has come to look at it."""


class Bench(Play):
    """The screen of play under `run --watch`."""

    common_keys = QUIT_AND_HELP
    pause_overlay = _PausedInView

    def __init__(
        self, app: App, session: Session, inspect: Callable[[], None], *, is_running: bool
    ) -> None:
        super().__init__(app, Solo(app, session))
        controls = self.keymap.controls
        controls["menu"] = replace(controls["menu"], label="inspect")
        self._hints.fixed_remark = ("unranked", "--watch")
        self._inspect = inspect
        self._was_running = is_running

    @property
    def is_running(self) -> bool:
        return self._pause is None

    def _opens_paused(self) -> bool:
        is_ticking = any(due is not None for _, due in self.world.timers())
        return is_ticking and not self._was_running

    def before_key(self) -> None:
        self._app.notice = ""  # Such as that of a reload, which hides the keys.

    def key(self, key: Key) -> None:
        if self.keymap.name_of(key.name) != "menu":
            super().key(key)
        elif key.phase == "press":
            self._inspect()

    def _draw_game(
        self, canvas: Canvas, company: Company, legend: Legend, footers: Sequence[Footer]
    ) -> None:
        """The line of keys names the inspector first, and tells of a pause."""
        if self.is_running:
            inspect = self.keymap.legend(["menu"])
            legend = [*inspect, *(hint for hint in legend if hint not in inspect)]
        else:
            go_on = (self.keymap.label("pause"), "go on (PAUSED)")
            legend = [go_on, *self.keymap.legend(["menu", "quit"])]
        super()._draw_game(canvas, company, legend, footers)
