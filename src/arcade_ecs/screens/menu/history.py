"""The pages of unfinished games and of replays."""

import re
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Outcome
from arcade_ecs.screens.dialogs import Question
from arcade_ecs.screens.menu.listing import SIDEWAYS, Item, Listing
from arcade_ecs.screens.opening import open_game, open_replay
from arcade_ecs.session import opening
from arcade_ecs.session.playback import Playback
from arcade_ecs.session.saved_game import restore
from arcade_ecs.storage.folders import cause
from arcade_ecs.storage.library import Entry
from arcade_ecs.storage.recording import Recording
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.columns import aligned
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.stage import Legend
from arcade_ecs.view.text import Span, Text, clock_text, grouped, spans

_COLOURS = {"won": "green", "lost": "red", "draw": "yellow"}
MOST_DESCRIBED = 20
"""So many unfinished games, at most, are restored for the sake of their status lines."""
BRIEF_MS = 10_000
_HEADINGS = ("played", "", "game", "level", "length", "result")


def played(entry: Entry) -> str:
    """The local date and time at which the game was last played."""
    seconds = entry.played_at or entry.recording.played_at
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def resume(app: App, entry: Entry) -> None:
    game = app.arcade.catalogue.load(entry.header.game)
    open_game(app, game, partial(opening.resume, app.arcade, entry))


def watch(app: App, find: Callable[[], Path]) -> None:
    """Show a replay over the present page. The recording is found and read off the loop."""

    def show(playback: Playback) -> None:
        try:
            app.routes.check_room_for(playback.game)
        except BadInput:
            playback.close()
            raise
        app.push(app.routes.replay(playback))

    open_replay(app, find, show)


def _state(entry: Entry) -> Span:
    """What the column of results says of a game."""
    note = entry.last_result
    if not note:
        return ("given up" if entry.ended else "unfinished", "dim")
    if note.number:
        return (f"{note.number + 1} rounds", "")
    result = note.result.of(entry.header.seat)
    if result.outcome is Outcome.LOST and result.score is not None:  # That is how a good run ends.
        return grouped(result.label), ""
    joint = ", " if result.score is None and result.label else " "
    return f"{result.outcome}{joint}{grouped(result.label)}", _COLOURS[result.outcome]


def _status_of(recording: Recording, game: Game) -> str:
    """The status line of the game where it stands, such as the names and the score of a match."""
    with suppress(OSError, BadInput), restore(recording, game)[0].world as world:
        view = game.view(world)
        view.fit(80, 23)
        status = "".join(text for text, _ in spans(view.status(40)))
        return re.sub(r"\s\s+", ", ", status.strip())
    return ""


def _kind(entry: Entry) -> str:
    """What sets a game apart from the player's own games on that level."""
    header = entry.header
    if not entry.own:
        return " (not counted)"
    if header.autopilot:
        return " (bot)"
    if header.first_try:
        return ""
    if header.challenge:
        return " (challenge)"
    return " (practice)" if header.daily else ""


def _cells(entry: Entry, state: Span) -> tuple[str, ...]:
    date, time_of_day = played(entry).split()
    level = entry.header.level + _kind(entry)
    if entry.is_starred:
        level += " ★"
    result, _ = state
    return date, time_of_day, entry.header.game, level, clock_text(entry.length_ms), result


class _Recordings(Listing):
    """A table of recordings, and under it the names of the files that cannot be read."""

    def __init__(self, app: App, find: Callable[[], Sequence[Entry]]) -> None:
        super().__init__(app)
        self._find = find
        self._entries: Sequence[Entry] = ()
        self._states: list[Span] = []
        self._unreadable: list[Path] = []

    def open(self) -> None:
        def read() -> tuple[Sequence[Entry], list[Path]]:
            return self._find(), self.arcade.library.unreadable()

        self.jobs.load(read, lambda found: self._fill(*found))

    def _fill(self, entries: Sequence[Entry], unreadable: list[Path]) -> None:
        self._entries = entries
        self._unreadable = unreadable
        self._states = [_state(entry) for entry in self._entries]
        self.lay_out_again()

    def choose(self, entry: Entry) -> None:
        raise NotImplementedError

    def about(self, entry: Entry) -> str:
        return entry.path.name

    def lay_out(self, room: int) -> None:
        cells = [_HEADINGS, *map(_cells, self._entries, self._states)]
        heading, *rows = aligned(cells, (4,), room, spare=(1, 4, 0, 5))
        self.heading = "".join(heading) if rows else ""
        self.items = []
        for entry, (_, style), row in zip(self._entries, self._states, rows, strict=True):
            *plain_cells, result = row
            text: Text = ["".join(plain_cells), (result, style)]
            self.items.append(Item(text, partial(self.choose, entry), self.about(entry)))
        for path in self._unreadable:
            text = [("Cannot be read: ", "orange"), (path.name, "dim")]
            try_to_watch = partial(watch, self.app, path.absolute)
            self.items.append(Item(text, try_to_watch, "Enter says why."))


class Unfinished(_Recordings):
    """All the games that can be continued."""

    title = "Unfinished games"
    sign = "Continue"
    legend = (("↑↓", "move"), ("enter", "continue"))
    help = "A game that you leave is kept, and goes on from where it stood."

    def __init__(self, app: App) -> None:
        super().__init__(app, app.arcade.unfinished)

    def _fill(self, entries: Sequence[Entry], unreadable: list[Path]) -> None:
        super()._fill(entries, unreadable)
        read = partial(self._read_statuses, entries[:MOST_DESCRIBED])
        self.jobs.read(read, self._show_statuses)

    def _read_statuses(self, entries: Sequence[Entry]) -> dict[int, str]:
        """The status line of each match, by row. Only the game knows its names and its score."""
        statuses = {}
        for row, entry in enumerate(entries):
            game = self.arcade.catalogue.load(entry.header.game)
            if game.rounds:
                statuses[row] = _status_of(entry.recording, game)
        return statuses

    def _show_statuses(self, statuses: Future[dict[int, str]]) -> None:
        if statuses.exception():
            return
        for row, status in statuses.result().items():
            state, _ = self._states[row]
            self._states[row] = (status or state, "")
        self.lay_out_again()

    def choose(self, entry: Entry) -> None:
        resume(self.app, entry)


def _is_won(entry: Entry) -> bool:
    note = entry.last_result
    return bool(note and note.result.of(entry.header.seat).outcome is Outcome.WON)


def _is_brief(entry: Entry) -> bool:
    """Whether the game was over within moments, and nothing came of it."""
    is_notable = entry.is_starred or entry.header.first_try or not entry.own or _is_won(entry)
    has_rounds = bool(entry.last_result and entry.last_result.number)
    return entry.ended and entry.length_ms < BRIEF_MS and not (is_notable or has_rounds)


def _filtered(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """The recordings under each filter that has any. Brief games are only under `short`."""
    worthy = [entry for entry in entries if not _is_brief(entry)]
    played_out = [entry for entry in worthy if entry.ended and not entry.header.autopilot]
    lists = {
        "all": worthy,
        "kept": [entry for entry in worthy if entry.is_starred],
        "won": [entry for entry in played_out if _is_won(entry)],
    }
    for game in sorted({entry.header.game for entry in worthy}):
        # The space keeps a game that is called `won` apart from that filter.
        lists[f"{game} "] = [entry for entry in worthy if entry.header.game == game]
    lists["short"] = [entry for entry in entries if _is_brief(entry)]
    return {name: listed for name, listed in lists.items() if listed}


class Replays(_Recordings):
    """Every recording, to watch, keep or delete. Left and Right choose a filter."""

    title = "Replays"
    sign = "Replays"
    empty = "Every game is recorded as you play it. There are none yet."
    legend = (("enter", "watch"),)
    help = (
        "Old replays are deleted in time, but not those in a top ten, and not those that you keep "
        f"(★). Games that were lost or given up within {BRIEF_MS // 1000} seconds are under "
        '"short". Deleting a replay leaves its result in the scores.\n'
        "To share a game, `arcade-ecs replay --export game.gif` writes it as an animated picture."
    )

    def __init__(self, app: App) -> None:
        super().__init__(app, lambda: list(app.arcade.library.entries()))
        self._filter = ""
        self._lists: dict[str, list[Entry]] = {}
        self._all_unreadable: list[Path] = []

    def _fill(self, entries: Sequence[Entry], unreadable: list[Path]) -> None:
        self._all_unreadable = unreadable
        self._lists = _filtered(entries)
        self._show(self._filter if self._filter in self._lists else self._first_filter())

    def _first_filter(self) -> str:
        return next(iter(self._lists), "")

    def _show(self, name: str) -> None:
        self._filter = name
        entries = self._lists.get(name, [])
        self.title = "Replays"
        if len(self._lists) > 1:
            self.title += f" ◂ {name.strip()} ({len(entries)}) ▸"
        if name == "all" and "short" in self._lists:
            self.title += f' and {len(self._lists["short"])} under "short"'
        unreadable = self._all_unreadable if name == self._first_filter() else []
        super()._fill(entries, unreadable)
        self.selected = max(min(self.selected, len(self.items) - 1), 0)

    def more_hints(self) -> Legend:
        if not self._entries:
            return []
        filters = [("←→", "filter")] if len(self._lists) > 1 else []
        return [*filters, ("s", "keep"), ("d", "delete")]

    def choose(self, entry: Entry) -> None:
        watch(self.app, lambda: entry.path)

    def other_key(self, key: Key) -> None:
        if key.name in SIDEWAYS and self._lists:
            self._step_filter(SIDEWAYS[key.name])
        elif self.selected < len(self._entries):
            entry = self._entries[self.selected]
            if key.name == "s":
                self.jobs.load(partial(_toggle_star, entry), self._changed)
            elif key.name in ("d", "delete"):
                self._ask_to_delete(entry)

    def _step_filter(self, direction: int) -> None:
        names = list(self._lists)
        number = (names.index(self._filter) + direction) % len(names)
        self.selected = 0
        self._show(names[number])

    def _ask_to_delete(self, entry: Entry) -> None:
        """A replay that cannot be deleted is refused at once, with no question."""

        def delete() -> None:
            self.jobs.load(partial(self.arcade.delete, entry), self._changed)

        def ask(_: None) -> None:
            what = "kept replay" if entry.is_starred else "replay"
            self.app.push(Question(self.app, f"Delete this {what} for good?", delete))

        self.jobs.load(partial(self.arcade.check_deletable, entry), ask)

    def _changed(self, _: None) -> None:
        self.open()

    def about(self, entry: Entry) -> str:
        if entry.counts.bests and not entry.ended:
            return "Unfinished. After watching a hidden board, or playing on, it cannot be a best."
        if entry.last_result and entry.last_result.code:
            return f"{entry.path.name}, with the challenge code {entry.last_result.code}"
        return entry.path.name


def _toggle_star(entry: Entry) -> None:
    try:
        entry.toggle_star()
    except OSError as error:
        raise BadInput(f"Cannot mark that replay: {cause(error)}") from None
