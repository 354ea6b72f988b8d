"""The game in play. The menu's key opens the inspector, and a pause leaves the picture in view."""

from collections.abc import Callable
from dataclasses import replace

from arcade_ecs.screens.play.controller import Solo
from arcade_ecs.screens.play.page import PlayPage
from arcade_ecs.screens.play.scene import Play
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.scene import QUIT_AND_HELP
from arcade_ecs.terminal.stage import Legend
from arcade_ecs.view.canvas import Canvas


class _Page(PlayPage):
    is_paused = False

    def hints(self) -> Legend:
        inspect = self._keymap.legend(["menu"])
        if self.is_paused:
            return [(self._keymap.label("pause"), "go on (PAUSED)"), *self.pause_keys()[1:]]
        hints = [hint for hint in super().hints() if hint not in inspect]
        return [*inspect, *hints]

    def remark(self) -> tuple[str, str]:
        return "unranked", "--watch"

    def draw_pause(self, canvas: Canvas) -> None:
        """Going to the editor pauses the game, and the author has come to look at it."""


class Bench(Play):
    common_keys = QUIT_AND_HELP

    def __init__(
        self, app: App, session: Session, inspect: Callable[[], None], is_running: bool
    ) -> None:
        super().__init__(app, Solo(app, session))
        controls = self._keymap.controls
        controls["menu"] = replace(controls["menu"], label="inspect")
        self._page = self._own_page = _Page(self.jobs, self._controller, self._view, self._keymap)
        self._inspect = inspect
        self._starts_paused = not is_running

    @property
    def is_running(self) -> bool:
        return not self._paused

    def open(self) -> None:
        super().open()
        is_ticking = any(due is not None for _, due in self.world.timers())
        self._paused = self._paused and self._starts_paused and is_ticking
        self._run_if_free()

    def before_key(self) -> None:
        self._app.notice = ""  # Such as that of a reload, which hides the keys.

    def key(self, key: Key) -> None:
        if self._keymap.name_of(key.name) != "menu":
            super().key(key)
        elif key.phase == "press":
            self._inspect()

    def draw(self, canvas: Canvas) -> None:
        self._own_page.is_paused = self._paused
        super().draw(canvas)
