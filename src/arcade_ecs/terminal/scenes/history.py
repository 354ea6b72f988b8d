"""The pages of unfinished games and of replays."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.player.columns import aligned
from arcade_ecs.storage import recording
from arcade_ecs.storage.library import Entry
from arcade_ecs.storage.playback import Playback
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.scenes.listing import Item, Listing
from arcade_ecs.terminal.scenes.play import Play
from arcade_ecs.terminal.scenes.replay import Replay
from arcade_ecs.view.text import Span, clock_text

_COLOURS = {"won": "green", "lost": "red", "draw": "yellow"}
_HEADINGS = ("played", "", "game", "level", "length", "result")


def played(entry: Entry) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.played_at))


def resume(app: App, entry: Entry) -> None:
    app.show(Play(app, app.arcade.resume(entry)))


def watch(page: Listing, find: Callable[[], Path]) -> None:
    """It is found and read off the loop. Esc comes back to the page."""
    app = page.app

    def load() -> Playback | BadInput:
        try:
            return page.arcade.playback(find())
        except BadInput as error:
            return error

    def show(loaded: Playback | BadInput) -> None:
        if isinstance(loaded, BadInput):
            app.tell(str(loaded))
        elif app.scene is page:
            app.show(Replay(app, loaded, partial(app.show, page)))
        else:
            loaded.close()

    app.think(load, show)


def _state(entry: Entry) -> Span:
    if not (note := entry.last_result):
        return ("given up" if entry.ended else "unfinished", "dim")
    if note.number:
        return (f"{note.number + 1} rounds", "")
    result = entry.header.own(note.result)
    return (f"{result.outcome} {result.label}", _COLOURS[result.outcome])


def _cells(entry: Entry) -> tuple[str, ...]:
    header = entry.header
    level = f"{header.level} (bot)" if header.autopilot else header.level
    length = clock_text(entry.length_ms)
    return (*played(entry).split(), header.game, level, length, _state(entry)[0])


def _say_why(path: Path) -> None:
    recording.read(path)  # Raises with the reason.


class _Recordings(Listing):
    """Those that cannot be read are named after the others."""

    def __init__(self, app: App, entries: Sequence[Entry]) -> None:
        super().__init__(app)
        self._entries, self._unreadable = entries, self.arcade.library.unreadable()
        self._rows = [_HEADINGS, *map(_cells, entries)]
        self.lay_out_again()

    def choose(self, entry: Entry) -> None:
        raise NotImplementedError

    def about(self, entry: Entry) -> str:
        return entry.path.name

    def lay_out(self, room: int) -> None:
        heading, *rows = aligned(self._rows, (4,), room, spare=(1, 4, 0, 5))
        self.heading = "".join(heading) if rows else ""
        self.items = [
            Item(
                ["".join(row[:-1]), (row[-1], _state(entry)[1])],
                partial(self.choose, entry),
                self.about(entry),
            )
            for entry, row in zip(self._entries, rows, strict=True)
        ]
        for path in self._unreadable:
            text = [("Cannot be read: ", "orange"), (path.name, "dim")]
            self.items.append(Item(text, partial(_say_why, path), "Enter says why."))


class Unfinished(_Recordings):
    title, sign = "Unfinished games", "Continue"
    legend = (("↑↓", "move"), ("enter", "continue"))
    help = "A game that you leave is kept, and goes on from where it stood."

    def __init__(self, app: App) -> None:
        super().__init__(app, app.arcade.unfinished())

    def choose(self, entry: Entry) -> None:
        resume(self.app, entry)


class Replays(_Recordings):
    title = "Replays"
    empty = "Every game is recorded as you play it. There are none yet."
    legend = (("↑↓", "move"), ("enter", "watch"))
    help = "To share a game, `arcade-ecs replay --export game.cast` writes it as an asciicast."

    def __init__(self, app: App) -> None:
        super().__init__(app, list(app.arcade.library.entries()))

    def choose(self, entry: Entry) -> None:
        watch(self, lambda: entry.path)

    def about(self, entry: Entry) -> str:
        if entry.header.ranked and not entry.ended:
            return "Unfinished. Watching a hidden board, or playing on, unranks the game."
        return entry.path.name
