"""The first page: the games, and the way to everything else."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from arcade_ecs.arcade import Arcade
from arcade_ecs.catalogue import game_names, load_game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.game import Game
from arcade_ecs.session import Plan
from arcade_ecs.storage.library import Entry
from arcade_ecs.storage.scores import Standing, standings
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.keys import Key
from arcade_ecs.terminal.menus.forms import GameForm, PreferencesForm, play
from arcade_ecs.terminal.menus.history import Replays, ScoreBoard, played
from arcade_ecs.terminal.menus.listing import Item, Listing
from arcade_ecs.terminal.play import Play
from arcade_ecs.view.canvas import BLANK, Canvas, Frame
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
    plan: Plan | None = None
    unfinished: Entry | None = None


class Home(Listing):
    def __init__(self, app: App, arcade: Arcade) -> None:
        super().__init__(app, arcade)
        app.prefer(arcade.preferences())
        self._cards: list[Card] = []
        self._standings: list[Standing] = []
        try:
            self._standings = standings(arcade.results())
        except BadInput as error:
            arcade.warn(f"Scores are not saved: {error}")
        if entry := arcade.latest_unfinished():
            self._add_continue(entry)
        for name in sorted(game_names(), key=_place):
            self._add_game(name)
        for title, page, words in (
            ("Replays", Replays, "Watch any recent game again, at any speed."),
            ("Scores", ScoreBoard, "Best results, win rates and streaks."),
            ("Settings", PreferencesForm, "The theme and the sound."),
        ):
            self._add(Card(title, [words]), partial(self._open, page))
        self._add(Card("Quit", ["A game in progress is kept for next time."]), app.quit)
        titles = [card.title for card in self._cards]
        self.selected = titles.index(arcade.bookmark) if arcade.bookmark in titles else 0

    def _add(self, card: Card, choose: Callable[[], None], style: str = "") -> None:
        self._cards.append(card)
        text = [(card.title, style)]
        if card.plan:
            text = [(card.title.ljust(LIST_COLUMNS - 7), style), (" … ", "dim @o")]
        self.items.append(Item(text, choose))

    def _add_continue(self, entry: Entry) -> None:
        with contextlib.suppress(BadInput):
            game = load_game(entry.header.game)
            where = f"{game.title}, {entry.header.level}, {clock_text(entry.length_ms)} in."
            words: list[Text] = [where, [(f"Last played {played(entry)}", "dim")]]
            self._add(
                Card("Continue", words, _picture(game)), partial(self._resume, entry), "green bold"
            )

    def _add_game(self, name: str) -> None:
        try:
            game = load_game(name)
            plan = Plan(name, game, self.arcade.choices.get(name, {}))
            level = game.options(**self.arcade.options(plan)).category()
        except Exception as error:  # A broken plug-in must not take the menu down.
            self._add(Card(name, [[(str(error), "red")]]), lambda: None, "faint")
            return
        record = level
        for standing in self._standings:
            if (standing.game, standing.level) == (name, level) and standing.played:
                record += f" · won {standing.won} of {standing.played}"
                record += f" · best {standing.best.label}" if standing.best else ""
        unfinished = None if game.carry else self.arcade.latest_unfinished(name)
        card = Card(game.title, [game.summary, [(record, "dim")]], _picture(game), plan, unfinished)
        self._add(card, partial(play, self.app, self.arcade, plan), "bold")

    def _resume(self, entry: Entry) -> None:
        self.arcade.settings.of(
            name := entry.header.game, load_game(name)
        )  # Fail before, not after.
        self.app.show(Play(self.app, self.arcade, self.arcade.resume(entry)))

    def _open(self, page: Callable[[App, Arcade], Listing]) -> None:
        self.app.show(page(self.app, self.arcade))

    def close(self) -> None:
        self.arcade.bookmark = self._cards[self.selected].title

    def back(self) -> None:
        """This is the top."""

    def other_key(self, key: Key) -> None:
        if key.name in ("right", "l", "o") and (plan := self._cards[self.selected].plan):
            self.attempt(partial(self._open, partial(GameForm, plan=plan)))
        elif key.name == "c" and (entry := self._cards[self.selected].unfinished):
            self.attempt(partial(self._resume, entry))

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
        keys = [("enter", "play"), ("o", "options")] if card.plan else [("enter", "choose")]
        keys += [("c", "continue")] if card.unfinished else []
        self.draw_hints(page, [("↑↓", "move"), *keys])


def _place(name: str) -> float:
    try:
        return load_game(name).menu_place
    except BadInput:
        return inf


def _draw_card(canvas: Canvas, card: Card) -> None:
    canvas.box(0, 0, canvas.width, canvas.height)
    canvas.put(2, 0, f" {card.title} ", "bold")
    inside = canvas.region(2, 1, canvas.width - 4, canvas.height - 2)
    words = [line for text in card.words for line in wrap(text, inside.width)]
    if card.plan:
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
            view.draw(frame.canvas())
    except Exception:  # A broken plug-in must not take the menu down.
        return ()
    cells = frame.cells()
    columns, lines = min(frame.columns, PICTURE_COLUMNS), min(frame.lines, PICTURE_LINES)
    corner = (frame.lines - lines) // 2 * frame.columns + (frame.columns - columns) // 2
    return [
        [cells.get(corner + y * frame.columns + x, BLANK) for x in range(columns)]
        for y in range(lines)
    ]
