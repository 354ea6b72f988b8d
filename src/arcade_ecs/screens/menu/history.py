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
from arcade_ecs.screens.play.controller import open_game, open_replay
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
from arcade_ecs.view.text import Span, clock_text, grouped, spans

_COLOURS = {"won": "green", "lost": "red", "draw": "yellow"}
MOST_DESCRIBED, BRIEF_MS = 20, 10_000
_HEADINGS = ("played", "", "game", "level", "length", "result")


def played(entry: Entry) -> str:
    seconds = entry.played_at or entry.recording.played_at
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def resume(app: App, entry: Entry) -> None:
    open_game(
        app,
        app.arcade.catalogue.load(entry.header.game),
        partial(opening.resume, app.arcade, entry),
    )


def watch(app: App, find: Callable[[], Path]) -> None:
    """It is found and read off the loop."""

    def show(playback: Playback) -> None:
        try:
            app.routes.check_room_for(playback.game)
        except BadInput:
            playback.close()
            raise
        app.push(app.routes.replay(playback))

    open_replay(app, find, show)


def _state(entry: Entry) -> Span:
    if not (note := entry.last_result):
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
        (view := game.view(world)).fit(80, 23)
        return re.sub(r"\s\s+", ", ", "".join(text for text, _ in spans(view.status(40))).strip())
    return ""


def _kind(entry: Entry) -> str:
    """What sets it apart from the player's own games on that level."""
    header = entry.header
    if not entry.own:
        return " (not counted)"
    if header.autopilot:
        return " (bot)"
    if header.first_try:
        return ""
    return " (challenge)" if header.challenge else " (practice)" if header.daily else ""


def _cells(entry: Entry, state: Span) -> tuple[str, ...]:
    header, whose = entry.header, _kind(entry) + " ★" * entry.is_starred
    length = clock_text(entry.length_ms)
    return (*played(entry).split(), header.game, header.level + whose, length, state[0])


class _Recordings(Listing):
    """Those that cannot be read are named after the others."""

    def __init__(self, app: App, find: Callable[[], Sequence[Entry]]) -> None:
        super().__init__(app)
        self._find = find
        self._entries: Sequence[Entry] = ()
        self._states: list[Span] = []
        self._unreadable: list[Path] = []

    def open(self) -> None:
        self.jobs.load(lambda: (self._find(), self.arcade.library.unreadable()), self._fill)

    def _fill(self, found: tuple[Sequence[Entry], list[Path]]) -> None:
        self._entries, self._unreadable = found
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
        self.items = [
            Item(
                ["".join(row[:-1]), (row[-1], state[1])],
                partial(self.choose, entry),
                self.about(entry),
            )
            for entry, state, row in zip(self._entries, self._states, rows, strict=True)
        ]
        for path in self._unreadable:
            text = [("Cannot be read: ", "orange"), (path.name, "dim")]
            self.items.append(
                Item(text, partial(watch, self.app, path.absolute), "Enter says why.")
            )


class Unfinished(_Recordings):
    title, sign = "Unfinished games", "Continue"
    legend = (("↑↓", "move"), ("enter", "continue"))
    help = "A game that you leave is kept, and goes on from where it stood."

    def __init__(self, app: App) -> None:
        super().__init__(app, app.arcade.unfinished)

    def _fill(self, found: tuple[Sequence[Entry], list[Path]]) -> None:
        """A match is known by its names and its score, which only the game can give."""

        def read() -> dict[int, str]:
            games = map(self.arcade.catalogue.load, (e.header.game for e in entries))
            pairs = enumerate(zip(entries, games, strict=True))
            return {n: _status_of(one.recording, game) for n, (one, game) in pairs if game.rounds}

        def show(future: Future[dict[int, str]]) -> None:
            for number, status in ({} if future.exception() else future.result()).items():
                self._states[number] = (status or self._states[number][0], "")
            self.lay_out_again()

        super()._fill(found)
        entries = self._entries[:MOST_DESCRIBED]
        self.jobs.read(read, show)

    def choose(self, entry: Entry) -> None:
        resume(self.app, entry)


def _is_won(entry: Entry) -> bool:
    note = entry.last_result
    return bool(note and note.result.of(entry.header.seat).outcome is Outcome.WON)


def _is_brief(entry: Entry) -> bool:
    """Over within moments, and nothing came of it."""
    is_notable = entry.is_starred or entry.header.first_try or not entry.own or _is_won(entry)
    has_rounds = bool(entry.last_result and entry.last_result.number)
    return entry.ended and entry.length_ms < BRIEF_MS and not (is_notable or has_rounds)


class Replays(_Recordings):
    title = sign = "Replays"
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
        self._lists: dict[str, Sequence[Entry]] = {}

    def _fill(self, found: tuple[Sequence[Entry], list[Path]]) -> None:
        entries, self._all_unreadable = found
        brief = {entry.path for entry in entries if _is_brief(entry)}
        worthy = [entry for entry in entries if entry.path not in brief]
        lists = {"all": worthy, "kept": [entry for entry in worthy if entry.is_starred]}
        lists["won"] = [e for e in worthy if _is_won(e) and not e.header.autopilot and e.ended]
        for game in sorted({entry.header.game for entry in worthy}):
            lists[f"{game} "] = [entry for entry in worthy if entry.header.game == game]
        lists["short"] = [entry for entry in entries if entry.path in brief]
        self._lists = {name: listed for name, listed in lists.items() if listed}
        self._show(self._filter if self._filter in self._lists else next(iter(self._lists), ""))

    def _show(self, name: str) -> None:
        self._filter, count = name, len(self._lists.get(name, ()))
        self.title = f"Replays ◂ {name.strip()} ({count}) ▸" if len(self._lists) > 1 else "Replays"
        if name == "all" and (short := self._lists.get("short")):
            self.title += f' and {len(short)} under "short"'
        is_first = name == next(iter(self._lists), "")
        super()._fill((self._lists.get(name, ()), self._all_unreadable if is_first else []))
        self.selected = max(min(self.selected, len(self.items) - 1), 0)

    def more_hints(self) -> Legend:
        filters = [("←→", "filter")] if len(self._lists) > 1 else []
        return [*filters, ("s", "keep"), ("d", "delete")] if self._entries else []

    def choose(self, entry: Entry) -> None:
        watch(self.app, lambda: entry.path)

    def other_key(self, key: Key) -> None:
        names, chosen = list(self._lists), self._entries[self.selected : self.selected + 1]
        if key.name in SIDEWAYS and names:
            self.selected = 0
            self._show(names[(names.index(self._filter) + SIDEWAYS[key.name]) % len(names)])
        elif key.name == "s" and chosen:
            self.jobs.load(partial(_toggle_star, chosen[0]), self._changed)
        elif key.name in ("d", "delete") and chosen:
            question = f"Delete this {'kept ' * chosen[0].is_starred}replay for good?"
            delete = partial(self.jobs.load, partial(self.arcade.delete, chosen[0]), self._changed)
            self.app.push(Question(self.app, question, delete))

    def _changed(self, _: None) -> None:
        self.open()

    def about(self, entry: Entry) -> str:
        if entry.counts.bests and not entry.ended:
            return "Unfinished. Watching a hidden board, or playing on, unranks the game."
        code = entry.last_result and entry.last_result.code
        return entry.path.name + (f", with the challenge code {code}" if code else "")


def _toggle_star(entry: Entry) -> None:
    try:
        entry.toggle_star()
    except OSError as error:
        raise BadInput(f"Cannot mark that replay: {cause(error)}") from None
