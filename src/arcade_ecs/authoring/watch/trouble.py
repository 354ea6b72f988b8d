"""An error, with its file and line, until the next save."""

from collections.abc import Callable

from arcade_ecs.authoring.game_file import GameFile
from arcade_ecs.authoring.python_file import wording
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.printed import PRINTED
from arcade_ecs.terminal.scene import QUIT, Scene
from arcade_ecs.terminal.stage import hint_line
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import Text, wrap

AROUND, CALLERS, LONGEST_MESSAGE = range(-3, 3), 3, 600


class Trouble(Scene):
    common_keys = QUIT

    def __init__(
        self, app: App, file: GameFile, error: Exception, start_afresh: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self._app, self._start_afresh = app, start_afresh
        cause = error.__context__
        if isinstance(cause, Exception) and file.places(cause) and not file.places(error):
            error = cause  # A bot's, which has been put into words.
        self._keymap, places = app.arcade.settings.keymap, file.places(error)
        self._heading = str(places[-1]) if places else file.path.name
        self._message = wording(error)[:LONGEST_MESSAGE]
        self._lines: list[Text] = []
        for place in places[-1:]:
            for offset in (offset for offset in AROUND if place.line + offset > 0):
                mark, style = ("  ", "dim") if offset else ("► ", "bold")
                number = f"{mark}{place.line + offset:>4}  "
                self._lines.append(
                    [(number, style if offset else "red"), (place.source(offset), style)]
                )
        callers = [[(f"called from {place}", "dim")] for place in places[-2::-1][:CALLERS]]
        self._lines += ["", *callers] if callers else []
        if printed := PRINTED.lines()[-3:]:
            self._lines += ["", [("Printed", "cyan bold")], *printed]

    def key(self, key: Key) -> None:
        if self._keymap.name_of(key.name) == "new":
            self._start_afresh()

    def draw(self, canvas: Canvas) -> None:
        page = canvas.region(1, 0, canvas.width - 2, canvas.height - 2)
        lines: list[Text] = [
            [(self._heading, "red bold")],
            *wrap(self._message, page.width),
            "",
            *self._lines,
        ]
        for y, line in enumerate(lines, canvas.height > 12):
            page.put(0, y, line)
        canvas.put(
            1, canvas.height - 2, "Waiting for the next save. Your moves are kept.", "yellow"
        )
        keys = hint_line(self._keymap.legend(["new", "quit"]), page.width)
        canvas.put(1, canvas.height - 1, keys)
