"""Help and questions, as scenes that stand over another."""

from collections.abc import Callable
from textwrap import fill

from arcade_ecs.screens import panels
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.scene import QUIT, Scene
from arcade_ecs.terminal.stage import Legend
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.keymap import Hint, Keymap
from arcade_ecs.view.text import wrap

_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "wheel-up": -1, "wheel-down": 1}


def leading_back(hints: list[Hint]) -> list[Hint]:
    """The hints of a scene in which the menu's key leads to the scene before."""
    return [hint._replace(caption="back") if hint.name == "menu" else hint for hint in hints]


class Dialog(Scene):
    """Stands over another scene, and has that scene's key for quitting."""

    is_dialog = True
    common_keys = QUIT

    def __init__(self, app: App, keymap: Keymap | None = None) -> None:
        super().__init__(app)
        self._app = app
        self.keymap = keymap


class Help(Dialog):
    """A panel of keys and words. Arrows scroll it, and any other key closes it."""

    def __init__(
        self, app: App, title: str, about: str, keys: Legend = (), keymap: Keymap | None = None
    ) -> None:
        super().__init__(app, keymap)
        self._title = title
        self._about = about
        self._keys = keys
        self._scroll = 0

    def key(self, key: Key) -> None:
        if key.name in _SCROLLS:
            self._scroll += _SCROLLS[key.name]
        elif key.phase == "press" and key.name != "paste":
            self._app.pop()

    def mouse(self, mouse: Mouse) -> None:
        self._scroll += _SCROLLS.get(mouse.button, 0)

    def hints(self) -> Legend:
        return [("↑↓", "more"), ("esc", "back")]

    def draw(self, canvas: Canvas) -> None:
        lines = panels.help_lines(canvas.width, self._title, self._about, self._keys)
        self._scroll = panels.draw_help(canvas, lines, self._scroll)


class Report(Help):
    """Says where files were saved. A path has no spaces to break at."""

    def __init__(self, app: App, title: str, text: str) -> None:
        width = panels.help_width(app.display.frame.columns)
        lines = (fill(line, width, break_on_hyphens=False) for line in text.split("\n"))
        super().__init__(app, title, "\n".join(lines))


class Question(Dialog):
    """Asks for yes or no. Enter is yes, and Esc is no."""

    def __init__(
        self, app: App, question: str, if_yes: Callable[[], None], keymap: Keymap | None = None
    ) -> None:
        super().__init__(app, keymap)
        self._question = question
        self._if_yes = if_yes

    def key(self, key: Key) -> None:
        if key.phase == "press" and key.name in ("y", "enter", "n", "esc"):
            self._app.pop()
            if key.name in ("y", "enter"):
                self._app.attempt(self._if_yes)

    def hints(self) -> Legend:
        return [("y", "yes"), ("n", "no")]

    def draw(self, canvas: Canvas) -> None:
        question = self._question
        if len(wrap(question, max(canvas.width - 2, 1))) > 2:  # Drop what follows the question.
            question = "".join(question.partition("?")[:2])
        panels.draw_question(canvas, question, self.hints())
