"""An error, with its file and line, until the next save."""

from collections.abc import Callable

from arcade_ecs.authoring.game_file import GameFile
from arcade_ecs.authoring.python_file import Place, wording
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.printed import PRINTED
from arcade_ecs.terminal.scene import QUIT, Scene
from arcade_ecs.terminal.stage import hint_line
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.keymap import Keymap
from arcade_ecs.view.text import Text, wrap

LINES_AROUND = range(-3, 3)
"""Which lines of the source show, counted from that of the error."""
MOST_CALLERS = 3
LONGEST_MESSAGE = 600


class Trouble(Scene):
    """Shows an error of the author's code, and waits for the next save."""

    keymap: Keymap
    common_keys = QUIT

    def __init__(
        self,
        app: App,
        file: GameFile,
        error: Exception,
        start_afresh: Callable[[], None],
        keymap: Keymap,
    ) -> None:
        super().__init__(app)
        self._app = app
        self._start_afresh = start_afresh
        cause = error.__context__
        if isinstance(cause, Exception) and file.places(cause) and not file.places(error):
            error = cause  # A bot's error, which has been put into words.
        places = file.places(error)
        self.keymap = keymap
        self._heading = str(places[-1]) if places else file.path.name
        self._message = wording(error)[:LONGEST_MESSAGE]
        self._lines = _source_around(places[-1]) if places else []
        callers = places[:-1][-MOST_CALLERS:]
        if callers:
            self._lines.append("")
            self._lines += [[(f"called from {place}", "dim")] for place in reversed(callers)]
        if printed := PRINTED.lines()[-3:]:
            self._lines += ["", [("Printed", "cyan bold")], *printed]

    def key(self, key: Key) -> None:
        if self.keymap.name_of(key.name) == "new":
            self._start_afresh()

    def draw(self, canvas: Canvas) -> None:
        page = canvas.region(1, 0, canvas.width - 2, canvas.height - 2)
        lines: list[Text] = [
            [(self._heading, "red bold")],
            *wrap(self._message, page.width),
            "",
            *self._lines,
        ]
        top = 1 if canvas.height > 12 else 0
        for y, line in enumerate(lines, start=top):
            page.put(0, y, line)
        canvas.put(
            1, canvas.height - 2, "Waiting for the next save. Your moves are kept.", "yellow"
        )
        keys = hint_line(self.keymap.legend(["new", "quit"]), page.width)
        canvas.put(1, canvas.height - 1, keys)


def _source_around(place: Place) -> list[Text]:
    lines: list[Text] = []
    for offset in LINES_AROUND:
        number = place.line + offset
        if offset == 0:
            lines.append([(f"► {number:>4}  ", "red"), (place.source(), "bold")])
        elif number > 0:
            lines.append([(f"  {number:>4}  ", "dim"), (place.source(offset), "dim")])
    return lines
