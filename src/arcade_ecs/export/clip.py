"""Saves the last half minute of a game as an animated GIF."""

from collections.abc import Generator
from contextlib import closing
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.export.film import Film
from arcade_ecs.screens.dialogs import Dialog, Report
from arcade_ecs.session.playback import Disagreement
from arcade_ecs.storage.folders import cause, save_exports
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.stage import hint_line
from arcade_ecs.view.canvas import Canvas

LENGTH_MS = 30_000
SMALLEST, LARGEST = (80, 24), (120, 36)
"""Between these, a clip has the size of the window."""
_PICTURES_AT_A_TIME = 10
_BAR_COLUMNS = 30


class _Slice(NamedTuple):
    """What one job has filmed. If the clip has been cancelled meanwhile, this is closed."""

    steps: Generator[float, None, None]
    outcome: list[float] | str

    def close(self) -> None:
        self.steps.close()


class Clip(Dialog):
    """It films a few pictures at a time on a thread, and no file exists until all are made.

    A clip unranks nothing, since it is of a finished game or of a replay that is showing already.
    """

    def __init__(self, app: App, recording: Path, until_ms: int | None = None) -> None:
        super().__init__(app, None)
        self._recording, self._until_ms = recording, until_ms
        self._file, self._game, self._share = BytesIO(), "", 0.0
        self._steps = self._film()

    def open(self) -> None:
        self._film_some_more()

    def _film_some_more(self) -> None:
        self.jobs.compute(
            lambda: _Slice(self._steps, self._work()), self._worked, in_this_process=True
        )

    def _film(self) -> Generator[float, None, None]:
        from arcade_ecs.export.gif import write_gif  # Pillow loads here, off the loop.

        arcade, frame = self._app.arcade, self._app.display.frame
        window = frame.columns, frame.lines
        size = (sorted(sides)[1] for sides in zip(SMALLEST, window, LARGEST, strict=True))
        with closing(playback := arcade.playback(self._recording)):
            self._game, end_ms = playback.header.game, playback.end.time_ms
            until_ms = end_ms if self._until_ms is None else min(self._until_ms, end_ms)
            if not until_ms and end_ms:
                raise BadInput("A clip ends at the moment that is showing, so play on a little.")
            film = Film(playback, max(until_ms - LENGTH_MS, 0), until_ms)
            yield from write_gif(arcade, film, film.size_from(*size), self._file)

    def _work(self) -> list[float] | str:
        """The shares that were reached, none once it is done, or what went wrong."""
        try:
            return list(islice(self._steps, _PICTURES_AT_A_TIME))
        except (BadInput, OSError) as error:
            return f"No clip was saved. {cause(error)}"
        except Disagreement as error:
            return f"No clip was saved. This recording {error}."

    def _worked(self, finished: _Slice) -> None:
        app = self._app
        done = finished.outcome
        if isinstance(done, str):
            self._report(done)
        elif done:
            self._share = done[-1]
            self._film_some_more()
        else:
            folder, files = app.arcade.folders.exports, {".gif": self._file.getvalue()}
            self.jobs.load(lambda: save_exports(folder, self._game, files), self._report)

    def _report(self, text: str) -> None:
        self._app.replace(Report(self._app, "Clip", text))

    def key(self, key: Key) -> None:
        if key.name == "esc" and key.phase == "press":
            self._app.pop()

    def draw(self, canvas: Canvas) -> None:
        width = max(min(_BAR_COLUMNS, canvas.width - 11), 0)
        full = int(width * self._share)
        bar = [("█" * full, "cyan"), ("░" * (width - full), "faint"), (f"{self._share:5.0%}", "")]
        hints = hint_line([("esc", "cancel")], canvas.width)
        canvas.panel([[("Saving a clip", "bold")], "", bar, "", hints], "cyan")
