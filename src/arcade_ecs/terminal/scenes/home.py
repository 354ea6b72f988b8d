"""The first page: the games, and the way to everything else."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Any, NamedTuple

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.games.contract import Game
from arcade_ecs.player.request import Request
from arcade_ecs.storage import kept, results
from arcade_ecs.storage.library import Entry
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.scenes.forms import GameForm, SettingsForm, play
from arcade_ecs.terminal.scenes.history import Replays, ScoreBoard, Unfinished, played, resume
from arcade_ecs.terminal.scenes.listing import Item, Listing
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.cells import BLANK
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.text import Text, clock_text, text_width, wrap

LIST_COLUMNS, PICTURE_COLUMNS, PICTURE_LINES = 24, 44, 9
_LETTERS = {
    "A": ("▄▀▀▀▄", "█▄▄▄█", "█   █"),
    "R": ("█▀▀▀▄", "█▄▄▄▀", "█  ▀▄"),
    "C": ("▄▀▀▀▀", "█    ", "▀▄▄▄▄"),
    "D": ("█▀▀▀▄", "█   █", "█▄▄▄▀"),
    "E": ("█▀▀▀▀", "█▀▀▀ ", "█▄▄▄▄"),
}
_SIGN = tuple(zip("ARCADE", ("red", "orange", "yellow", "green", "cyan", "magenta"), strict=True))


class Card(NamedTuple):
    """What shows beside an item."""

    title: str
    words: Sequence[Text]
    picture: Sequence[Text] = ()
    request: Request | None = None
    unfinished: Entry | None = None


class Home(Listing):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.prefer(self.arcade.look_and_sound())
        self._cards: list[Card] = []
        self._standings: list[results.Standing] = []
        names = self.arcade.catalogue.names()
        self._stored = self.arcade.bookkeeper.read(
            lambda database: (
                results.standings(database),
                [kept.values(database, n) for n in names],
            )
        )
        self._kept: dict[str, dict[str, Any]] = {}
        self._unfinished = self.arcade.unfinished()
        app.when_read(self._stored, self._take_stored)
        if not self._cards:
            self._build()

    def _take_stored(self) -> None:
        try:
            self._standings, values = self._stored.result()
            self._kept = dict(zip(self.arcade.catalogue.names(), values, strict=True))
        except BadInput as error:
            self.arcade.news.warn("Scores are not saved", error)
        if self._cards:
            self.close()
        self._build()

    def _build(self) -> None:
        app, self._cards, self.items = self.app, [], []
        if self._unfinished:
            self._add_continue(self._unfinished[0])
        for name in sorted(self.arcade.catalogue.names(), key=self._place):
            self._add_game(name)
        for title, page, words in (
            ("Replays", Replays, "Watch any recent game again, at any speed."),
            ("Scores", ScoreBoard, "Best results, win rates and streaks."),
            ("Settings", SettingsForm, "The theme and the sound."),
        ):
            self._add(Card(title, [words]), partial(self._open, page))
        self._add(Card("Quit", ["A game in progress is kept for next time."]), app.quit)
        titles = [card.title for card in self._cards]
        self.selected = titles.index(app.menu_item) if app.menu_item in titles else 0

    def _add(self, card: Card, choose: Callable[[], None], style: str = "") -> None:
        self._cards.append(card)
        text = [(card.title, style)]
        if card.request:
            text = [(card.title.ljust(LIST_COLUMNS - 7), style), (" … ", "dim @o")]
        self.items.append(Item(text, choose))

    def _add_continue(self, entry: Entry) -> None:
        with contextlib.suppress(BadInput):
            game = self.arcade.catalogue.load(entry.header.game)
            where = f"{game.title}, {entry.header.level}, {clock_text(entry.length_ms)} in."
            words: list[Text] = [where, [(f"Last played {played(entry)}", "dim")]]
            self._add(
                Card("Continue", words, _picture(game)),
                partial(resume, self.app, entry),
                "green bold",
            )

    def _add_game(self, name: str) -> None:
        try:
            game = self.arcade.catalogue.load(name)
            request = Request(name, game, {})
            if name in self._kept and name not in self.app.menu_choices:
                self.app.menu_choices[name] = self.arcade.remembered(request, self._kept[name])
            request = Request(name, game, self.app.menu_choices.get(name, {}))
            level = game.options(**self.arcade.options(request)).category()
        except Exception as error:  # A broken plug-in must not take the menu down.
            self._add(Card(name, [[(str(error), "red")]]), lambda: None, "faint")
            return
        record = level
        for standing in self._standings:
            if (standing.game, standing.level) == (name, level) and standing.counts.played:
                record += f" · won {standing.counts.won} of {standing.counts.played}"
                record += f" · best {standing.best.label}" if standing.best else ""
        unfinished = next((e for e in self._unfinished if e.header.game == name), None)
        card = Card(
            game.title, [game.summary, [(record, "dim")]], _picture(game), request, unfinished
        )
        self._add(card, partial(play, self.app, request), "bold")

    def _place(self, name: str) -> float:
        try:
            return self.arcade.catalogue.load(name).menu_place
        except BadInput:
            return inf

    def _open(self, page: Callable[[App], Listing]) -> None:
        self.app.show(page(self.app))

    def close(self) -> None:
        self.app.menu_item = self._cards[self.selected].title

    def back(self) -> None:
        """This is the top."""

    def other_key(self, key: Key) -> None:
        if key.name in ("right", "l", "o") and (request := self._cards[self.selected].request):
            self.attempt(partial(self._open, partial(GameForm, request=request)))
        elif key.name in ("right", "l", "o") and self._unfinished and not self.selected:
            self._open(Unfinished)
        elif key.name == "c" and (entry := self._cards[self.selected].unfinished):
            self.attempt(partial(resume, self.app, entry))

    def draw(self, canvas: Canvas) -> None:
        page, card = self.page(canvas), self._cards[self.selected]
        top = 1
        if page.height >= 22 and page.width >= 44 and not page.ascii:
            top = 5
            for row in range(3):
                page.centre(row + 1, [(f" {_LETTERS[letter][row]} ", ink) for letter, ink in _SIGN])
        else:
            page.centre(0, [(f" {letter} ", f"{ink} bold") for letter, ink in _SIGN])
        body = page.region(1, top, page.width - 2, page.height - top - 2)
        if body.width >= LIST_COLUMNS + PICTURE_COLUMNS + 6:
            self.draw_items(body.region(0, 1, LIST_COLUMNS - 2, body.height - 1))
            _draw_card(body.region(LIST_COLUMNS, 0, body.width, body.height), card)
        else:
            self.draw_items(body)
        page.centre(page.height - 2, self.app.notice, "orange")
        keys = [("enter", "play"), ("o", "options")] if card.request else [("enter", "choose")]
        keys += [("o", "all unfinished games")] if self._unfinished and not self.selected else []
        keys += [("c", "continue")] if card.unfinished else []
        self.draw_hints(page, [("↑↓", "move"), *keys])


def _draw_card(canvas: Canvas, card: Card) -> None:
    canvas.box(0, 0, canvas.width, canvas.height)
    canvas.put(2, 0, f" {card.title} ", "bold")
    inside = canvas.region(2, 1, canvas.width - 4, canvas.height - 2)
    words = [line for text in card.words for line in wrap(text, inside.width)]
    if card.request:
        words += [
            [],
            [(" Play ", "ink on-safe bold @enter"), ("   ", ""), (" Options ", "reverse @o")],
        ]
        words[-1] += [("   ", ""), (" Continue ", "reverse @c")] if card.unfinished else []
    room = inside.height - len(words) - 1
    picture = card.picture if len(card.picture) <= room else ()
    left = (inside.width - max(map(text_width, picture), default=0)) // 2
    for y, line in enumerate(picture, (room - len(picture) + 1) // 2):
        inside.put(left, y, line)
    for y, line in enumerate(words, room + 1 if picture else room // 2):
        inside.centre(y, line)


def _picture(game: Game) -> Sequence[Text]:
    """The game's own picture, or else the middle of a new game."""
    if game.view.picture:
        return game.view.picture
    try:
        with game.start(seed=0) as world:
            view = game.view(world)
            frame = Frame(*view.fit(80, 23))
            view.draw(Canvas.over(frame))
    except Exception:  # A broken plug-in must not take the menu down.
        return ()
    cells = frame.cells()
    columns, lines = min(frame.columns, PICTURE_COLUMNS), min(frame.lines, PICTURE_LINES)
    corner = (frame.lines - lines) // 2 * frame.columns + (frame.columns - columns) // 2
    return [
        [
            (c[0], c[1])
            for x in range(columns)
            if (c := cells.get(corner + y * frame.columns + x, BLANK))
        ]
        for y in range(lines)
    ]
