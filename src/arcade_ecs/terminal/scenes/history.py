"""The pages of unfinished games, of replays and of scores."""

import time
from functools import partial
from pathlib import Path

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.player import score_table
from arcade_ecs.storage import results
from arcade_ecs.storage.library import Entry
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.scenes.listing import Item, Listing
from arcade_ecs.terminal.scenes.play import Play
from arcade_ecs.terminal.scenes.replay import Replay
from arcade_ecs.view.text import Text, clock_text

_COLOURS = {"won": "green", "lost": "red", "draw": "yellow"}
_HEADING = f"{'played':<18}{'game':<11}{'level':<19}{'length':>7}  result"


def played(entry: Entry) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.played_at))


def resume(app: App, entry: Entry) -> None:
    app.show(Play(app, app.arcade.resume(entry)))


def watch(page: Listing, path: Path) -> None:
    """Esc comes back to the page."""
    page.app.show(Replay(page.app, page.arcade.playback(path), partial(page.app.show, page)))


def _described(entry: Entry) -> Text:
    header, length = entry.header, clock_text(entry.length_ms)
    state = ("given up" if entry.ended else "unfinished", "dim")
    if note := entry.last_result:
        state = (f"{note.result.outcome} {note.result.label}", _COLOURS[note.result.outcome])
        if note.number:
            state = (f"{note.number + 1} rounds", "")
    level = header.level + " (bot)" * header.autopilot
    return [f"{played(entry):<18}{header.game:<11.10}{level:<19.18}{length:>7}  ", state]


class Unfinished(Listing):
    title, heading = "Unfinished games", _HEADING
    legend = (("↑↓", "move"), ("enter", "continue"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        for entry in self.arcade.unfinished():
            self.items.append(Item(_described(entry), partial(resume, app, entry)))


class Replays(Listing):
    title, heading = "Replays", _HEADING
    empty = "Every game is recorded as you play it. There are none yet."
    legend = (("↑↓", "move"), ("enter", "watch"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        for entry in self.arcade.library.entries():
            about = entry.path.name
            if entry.header.ranked and not entry.ended:
                about = "Unfinished. Watching a hidden board, or playing on, unranks the game."
            self.items.append(Item(_described(entry), partial(watch, self, entry.path), about))


class ScoreBoard(Listing):
    title = "Scores"
    empty = "Waiting for the scores..."
    legend = (("↑↓", "move"), ("enter", "watch the best"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._standings = self.arcade.bookkeeper.read(results.standings)
        app.when_read(self._standings, partial(self.attempt, self._fill))

    def _fill(self) -> None:
        self.empty, found = "Finish a game, and it will show here.", self._standings.result()
        heading, *lines = score_table.table(found)
        self.heading = heading if lines else ""
        about = "Games with help, a bot, a given seed or custom speeds are kept, but not ranked."
        for standing, line in zip(found, lines, strict=True):
            self.items.append(Item(line, partial(self._watch, standing.best), about))

    def _watch(self, row: results.Row | None) -> None:
        if not (row and (entry := self.arcade.library.find(row.recording))):
            raise BadInput("There is no recording of a best result here.")
        watch(self, entry.path)
