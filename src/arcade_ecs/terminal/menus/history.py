"""The pages of replays and of scores."""

import time
from functools import partial
from pathlib import Path

from arcade_ecs import report
from arcade_ecs.arcade import Arcade
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.storage import recording
from arcade_ecs.storage.library import Entry
from arcade_ecs.storage.playback import Playback
from arcade_ecs.storage.scores import standings
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.menus.listing import Item, Listing
from arcade_ecs.terminal.replay import Replay
from arcade_ecs.view.text import clock_text

_COLOURS = {"won": "green", "lost": "red", "draw": "yellow"}


def played(entry: Entry) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.played_at))


def watch(app: App, arcade: Arcade, path: Path) -> None:
    app.show(Replay(app, Playback(recording.read(path)), arcade.settings.keymap))


class Replays(Listing):
    title = "Replays"
    heading = f"{'played':<18}{'game':<11}{'level':<19}{'length':>7}  result"
    empty = "Every game is recorded as you play it. There are none yet."
    legend = (("↑↓", "move"), ("enter", "watch"))

    def __init__(self, app: App, arcade: Arcade) -> None:
        super().__init__(app, arcade)
        for entry in arcade.library.played():
            header, length = entry.header, clock_text(entry.length_ms)
            state = ("given up" if entry.ended else "unfinished", "dim")
            if entry.last_result:
                number, result = entry.last_result
                state = (f"{result.outcome} {result.label}", _COLOURS[result.outcome])
                if number:
                    state = (f"{number + 1} rounds", "")
            text = f"{played(entry):<18}{header.game:<11.10}{header.level:<19.18}{length:>7}  "
            self.items.append(
                Item([text, state], partial(watch, app, arcade, entry.path), entry.path.name)
            )


class ScoreBoard(Listing):
    title = "Scores"
    empty = "Finish a game, and it will show here."
    legend = (("↑↓", "move"), ("enter", "watch the best"))

    def __init__(self, app: App, arcade: Arcade) -> None:
        super().__init__(app, arcade)
        found = standings(arcade.results())
        heading, *lines = report.table(found)
        self.heading = heading if lines else ""
        about = "Games with help, a bot, a given seed or custom speeds are kept, but not ranked."
        for standing, line in zip(found, lines, strict=True):
            best = standing.best.recording if standing.best else None
            self.items.append(Item(line, partial(self._watch, best), about))

    def _watch(self, wanted: str | None) -> None:
        for entry in self.arcade.library.entries():
            if entry.header.id == wanted:
                return watch(self.app, self.arcade, entry.path)
        raise BadInput("There is no recording of a best result here.")
