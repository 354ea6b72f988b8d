"""The pages of unfinished games and of replays."""

import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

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
from arcade_ecs.terminal.columns import aligned, shortened
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.stage import Legend
from arcade_ecs.view.text import Span, Text, clock_text, grouped, spans

_COLOURS = {"won": "green", "lost": "red", "draw": "yellow"}
MOST_DESCRIBED = 20
"""So many unfinished games, at most, are restored for the sake of their status lines."""
BRIEF_MS = 10_000
_LEAST_LEVEL_COLUMNS = 12
_OTHER_COLUMNS = 50
"""About what a row needs beside its level."""


def played(entry: Entry) -> str:
    """The local date and time at which the game was last played."""
    seconds = entry.played_at or entry.recording.modified_at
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


def distinction(entry: Entry) -> str:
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


def _when(entry: Entry) -> str:
    """The time of day of a game that was played today, and the date of any other."""
    date, time_of_day = played(entry).split()
    return time_of_day if date == time.strftime("%Y-%m-%d") else date


def _level(entry: Entry, room: float) -> str:
    level = shortened(entry.header.level, room) + distinction(entry)
    return f"{level} ★" if entry.is_starred else level


class _Found(NamedTuple):
    """What a page of recordings reads from the disk."""

    lists: dict[str, list[Entry]]
    """The recordings under each filter. The page opens on the first."""
    titles: dict[str, str]
    """Each game's title, by its name."""
    unreadable: list[Path]


class _Recordings(Listing):
    """A table of recordings. Left and Right choose a filter, and `d` deletes.

    Lessons and drills are only under a filter of their own. The files that cannot be read are
    named under the first filter's rows.
    """

    subject = ""
    """The title, without the filter."""
    explanation = ""
    last_heading = ""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.title = self.subject
        self._found = _Found({}, {}, [])
        self._filter = ""
        self._entries: Sequence[Entry] = ()

    # For subclasses to write

    def find(self) -> Iterable[Entry]:
        raise NotImplementedError

    def filtered(self, games: list[Entry], titles: Mapping[str, str]) -> dict[str, list[Entry]]:
        """The games under each filter. Of the empty filters, only the first is offered."""
        raise NotImplementedError

    def state(self, entry: Entry) -> Span:
        """What the last column says."""
        raise NotImplementedError

    def choose(self, entry: Entry) -> None:
        raise NotImplementedError

    def question_before_deleting(self, entry: Entry) -> str:
        raise NotImplementedError

    def about(self, entry: Entry) -> str:
        return ""

    # Reading and listing

    def open(self) -> None:
        self.jobs.load(self._read, self._take)

    def _read(self) -> _Found:
        games = []
        lessons = []
        for entry in self.find():
            if self.arcade.is_lesson(entry.header):
                lessons.append(entry)
            else:
                games.append(entry)
        names = {entry.header.game for entry in [*games, *lessons]}
        titles = {name: self.arcade.catalogue.title(name) for name in names}
        lists = self.filtered(games, titles)
        offered = {name: entries for name, entries in lists.items() if entries}
        if not offered:
            offered[next(iter(lists))] = []
        if lessons:
            offered["lessons"] = lessons
        return _Found(offered, titles, self.arcade.library.unreadable())

    def _take(self, found: _Found) -> None:
        self._found = found
        self._show(self._filter if self._filter in found.lists else self._first_filter)

    @property
    def _first_filter(self) -> str:
        return next(iter(self._found.lists), "")

    def _show(self, name: str) -> None:
        self._filter = name
        self._entries = self._found.lists[name]
        self.title = self.subject
        if len(self._found.lists) > 1:
            self.title += f" ◂ {name.strip()} ({len(self._entries)}) ▸"
        self.lay_out_again()
        self.selected = max(min(self.selected, len(self.items) - 1), 0)

    def lay_out(self, room: int) -> None:
        states = [self.state(entry) for entry in self._entries]
        level_room = max(room - _OTHER_COLUMNS, room // 3, _LEAST_LEVEL_COLUMNS)
        cells = [("game", "level", "played", "length", self.last_heading)]
        for entry, (state, _) in zip(self._entries, states, strict=True):
            title = self._found.titles[entry.header.game]
            level = _level(entry, level_room)
            cells.append((title, level, _when(entry), clock_text(entry.length_ms), state))
        heading, *rows = aligned(cells, (3,), room, spare=(3, 2, 4))
        self.heading = "".join(heading) if rows else ""
        self.items = []
        for entry, (_, style), row in zip(self._entries, states, rows, strict=True):
            *plain_cells, last_cell = row
            text: Text = ["".join(plain_cells), (last_cell, style)]
            self.items.append(Item(text, partial(self.choose, entry), self.about(entry)))
        if self._filter == self._first_filter:
            self.items += [self._unreadable_item(path) for path in self._found.unreadable]

    def _unreadable_item(self, path: Path) -> Item:
        text = [("Cannot be read: ", "orange"), (path.name, "dim")]
        return Item(text, partial(watch, self.app, path.absolute), "Enter says why.")

    # Input

    @property
    def _entry(self) -> Entry | None:
        """The recording in the selected row."""
        return self._entries[self.selected] if self.selected < len(self._entries) else None

    def more_hints(self) -> Legend:
        hints = []
        if len(self._found.lists) > 1:
            hints.append(("←→", "filter"))
        if self._entries:
            hints.append(("d", "delete"))
        return hints

    def help_page(self) -> Scene:
        """The help names the chosen row's file, which the command line needs."""
        self.help = self.explanation
        if self._entry:
            self.help += f"\nThe chosen game is in {self._entry.path.name}"
        return super().help_page()

    def other_key(self, key: Key) -> None:
        if key.name in SIDEWAYS and self._found.lists:
            self._step_filter(SIDEWAYS[key.name])
        elif key.name in ("d", "delete") and self._entry:
            self._ask_to_delete(self._entry)

    def _step_filter(self, direction: int) -> None:
        names = list(self._found.lists)
        number = (names.index(self._filter) + direction) % len(names)
        self.selected = 0
        self._show(names[number])

    def _ask_to_delete(self, entry: Entry) -> None:
        """A recording that cannot be deleted is refused at once, with no question."""

        def delete() -> None:
            self.jobs.load(partial(self.arcade.delete, entry), self._changed)

        def ask(_: None) -> None:
            self.app.push(Question(self.app, self.question_before_deleting(entry), delete))

        self.jobs.load(partial(self.arcade.check_deletable, entry), ask)

    def _changed(self, _: None) -> None:
        self.open()


class Unfinished(_Recordings):
    """The games that can be continued. It opens on the latest of each, and any daily try."""

    subject = "Unfinished games"
    sign = "Continue"
    empty = "No game is unfinished."
    legend = (("↑↓", "move"), ("enter", "continue"))
    explanation = (
        "A game that you leave is kept, and goes on from where it stood. "
        'The latest of each game is listed, and the others are under "all".'
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._statuses: dict[Path, str] = {}

    def find(self) -> Iterable[Entry]:
        return self.arcade.unfinished()

    def filtered(self, games: list[Entry], titles: Mapping[str, str]) -> dict[str, list[Entry]]:
        latest: dict[tuple[str, bool], Entry] = {}
        for entry in games:
            header = entry.header
            if not header.autopilot:
                latest.setdefault((header.game, header.first_try), entry)
        if len(latest) == len(games):
            return {"all": games}
        return {"latest": list(latest.values()), "all": games}

    def state(self, entry: Entry) -> Span:
        if status := self._statuses.get(entry.path):
            return status, ""
        return _state(entry) if entry.last_result else ("", "")

    def _show(self, name: str) -> None:
        super()._show(name)
        first_rows = self._entries[:MOST_DESCRIBED]
        undescribed = [entry for entry in first_rows if entry.path not in self._statuses]
        self.jobs.read(partial(self._read_statuses, undescribed), self._show_statuses)

    def _read_statuses(self, entries: Sequence[Entry]) -> dict[Path, str]:
        """The status line of each match. Only the game knows its names and its score."""
        statuses = {}
        for entry in entries:
            game = self.arcade.catalogue.load(entry.header.game)
            if game.rounds:
                statuses[entry.path] = _status_of(entry.recording, game)
        return statuses

    def _show_statuses(self, statuses: Future[dict[Path, str]]) -> None:
        if not statuses.exception():
            self._statuses.update(statuses.result())
            self.lay_out_again()

    def choose(self, entry: Entry) -> None:
        resume(self.app, entry)

    def question_before_deleting(self, entry: Entry) -> str:
        return f"Delete this game of {self._found.titles[entry.header.game]} for good?"


def _is_won(entry: Entry) -> bool:
    note = entry.last_result
    return bool(note and note.result.of(entry.header.seat).outcome is Outcome.WON)


def _is_brief(entry: Entry) -> bool:
    """Whether the game was over within moments, and nothing came of it."""
    is_notable = entry.is_starred or entry.header.first_try or not entry.own or _is_won(entry)
    has_rounds = bool(entry.last_result and entry.last_result.number)
    return entry.ended and entry.length_ms < BRIEF_MS and not (is_notable or has_rounds)


class Replays(_Recordings):
    """Every recording, to watch, keep or delete."""

    subject = "Replays"
    sign = "Replays"
    empty = "Every game is recorded as you play it. There are none yet."
    last_heading = "result"
    legend = (("enter", "watch"),)
    explanation = (
        "Old replays are deleted in time, but not those in a top ten, and not those that you keep "
        f"(★). Games that were lost or given up within {BRIEF_MS // 1000} seconds are under "
        '"short". Deleting a replay leaves its result in the scores.'
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.explanation = f"{self.explanation}\n{app.routes.features.about_replays}".strip()

    def find(self) -> Iterable[Entry]:
        return self.arcade.library.entries()

    def filtered(self, games: list[Entry], titles: Mapping[str, str]) -> dict[str, list[Entry]]:
        """Brief games are only under `short`."""
        worthy = [entry for entry in games if not _is_brief(entry)]
        played_out = [entry for entry in worthy if entry.ended and not entry.header.autopilot]
        lists = {
            "all": worthy,
            "kept": [entry for entry in worthy if entry.is_starred],
            "won": [entry for entry in played_out if _is_won(entry)],
        }
        for title in sorted(set(titles.values())):
            # The space keeps a game that is called `won` apart from that filter.
            lists[f"{title} "] = [entry for entry in worthy if titles[entry.header.game] == title]
        lists["short"] = [entry for entry in games if _is_brief(entry)]
        return lists

    def _show(self, name: str) -> None:
        super()._show(name)
        if name == "all" and "short" in self._found.lists:
            self.title += f' and {len(self._found.lists["short"])} under "short"'

    def state(self, entry: Entry) -> Span:
        return _state(entry)

    def more_hints(self) -> Legend:
        hints = super().more_hints()
        return [("s", "keep"), *hints] if self._entries else hints

    def choose(self, entry: Entry) -> None:
        watch(self.app, lambda: entry.path)

    def other_key(self, key: Key) -> None:
        if key.name == "s" and self._entry:
            self.jobs.load(partial(_toggle_star, self._entry), self._changed)
        else:
            super().other_key(key)

    def question_before_deleting(self, entry: Entry) -> str:
        what = "kept replay" if entry.is_starred else "replay"
        return f"Delete this {what} for good?"

    def about(self, entry: Entry) -> str:
        if entry.last_result and entry.last_result.code:
            return f"Challenge code {entry.last_result.code}"
        return ""


def _toggle_star(entry: Entry) -> None:
    try:
        entry.toggle_star()
    except OSError as error:
        raise BadInput(f"Cannot mark that replay: {cause(error)}") from None
