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
SMALLEST = (80, 24)
LARGEST = (120, 36)
"""Between these two sizes, a clip has the size of the window."""
_PICTURES_AT_A_TIME = 10
_BAR_COLUMNS = 30


class _Batch(NamedTuple):
    """What one job has filmed. If the clip has been cancelled meanwhile, the batch is closed."""

    steps: Generator[float, None, None]
    progress: float | None = None
    """The share of the clip that is made. None once there is nothing more to film."""
    failure: str = ""

    def close(self) -> None:
        self.steps.close()


class Clip(Dialog):
    """A progress bar, behind which a thread films a few pictures at a time.

    No file exists until all the pictures are made. A clip unranks nothing, since it is of a
    finished game or of a replay that is showing already.
    """

    def __init__(self, app: App, recording: Path, until_ms: int | None = None) -> None:
        super().__init__(app)
        self._recording = recording
        self._until_ms = until_ms
        self._gif = BytesIO()
        self._game_name = ""
        self._progress = 0.0
        self._steps = self._film()

    def open(self) -> None:
        self._start_batch()

    def key(self, key: Key) -> None:
        if key.name == "esc" and key.phase == "press":
            self._app.pop()

    def draw(self, canvas: Canvas) -> None:
        width = max(min(_BAR_COLUMNS, canvas.width - 11), 0)
        filled = int(width * self._progress)
        bar = [
            ("█" * filled, "cyan"),
            ("░" * (width - filled), "faint"),
            (f"{self._progress:5.0%}", ""),
        ]
        hints = hint_line([("esc", "cancel")], canvas.width)
        canvas.panel([[("Saving a clip", "bold")], "", bar, "", hints], "cyan")

    def _start_batch(self) -> None:
        self.jobs.compute(self._film_batch, self._take_batch, in_this_process=True)

    def _take_batch(self, batch: _Batch) -> None:
        if batch.failure:
            self._report(f"No clip was saved. {batch.failure}")
        elif batch.progress is None:
            self._save()
        else:
            self._progress = batch.progress
            self._start_batch()

    def _save(self) -> None:
        folder = self._app.arcade.folders.exports
        files = {".gif": self._gif.getvalue()}
        self.jobs.load(lambda: save_exports(folder, self._game_name, files), self._report)

    def _report(self, text: str) -> None:
        self._app.replace(Report(self._app, "Clip", text))

    # On the thread

    def _film_batch(self) -> _Batch:
        try:
            shares = list(islice(self._steps, _PICTURES_AT_A_TIME))
        except (BadInput, OSError) as error:
            return _Batch(self._steps, failure=cause(error))
        except Disagreement as error:
            return _Batch(self._steps, failure=f"This recording {error}.")
        return _Batch(self._steps, progress=max(shares, default=None))

    def _film(self) -> Generator[float, None, None]:
        from arcade_ecs.export.gif import write_gif  # Pillow loads here, off the loop.

        arcade = self._app.arcade
        window = self._app.display.frame
        columns = min(max(window.columns, SMALLEST[0]), LARGEST[0])
        lines = min(max(window.lines, SMALLEST[1]), LARGEST[1])
        with closing(arcade.playback(self._recording)) as playback:
            self._game_name = playback.header.game
            end_ms = playback.end.time_ms
            until_ms = end_ms if self._until_ms is None else min(self._until_ms, end_ms)
            if until_ms == 0 and end_ms > 0:
                raise BadInput("A clip ends at the moment that is showing, so play on a little.")
            film = Film(playback, max(until_ms - LENGTH_MS, 0), until_ms)
            yield from write_gif(arcade, film, film.size_from(columns, lines), self._gif)
