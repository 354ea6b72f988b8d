"""The first page: the games, and the way to everything else."""

import contextlib
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from math import inf

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.screens.menu import home_page, score_table
from arcade_ecs.screens.menu.forms import SettingsForm, caption, shown
from arcade_ecs.screens.menu.game_forms import GameForm, StartForm, play
from arcade_ecs.screens.menu.history import Replays, Unfinished, played, resume
from arcade_ecs.screens.menu.home_page import POSTER_COLUMNS, Card
from arcade_ecs.screens.menu.listing import Item, Listing
from arcade_ecs.screens.menu.preview import Preview, Subject
from arcade_ecs.screens.menu.scores import ScoreBoard
from arcade_ecs.screens.menu.state import MenuState
from arcade_ecs.storage import score_pages
from arcade_ecs.storage.library import Entry
from arcade_ecs.storage.ranking import what_counts
from arcade_ecs.storage.results import KeptValues
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.columns import aligned
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.routes import Page
from arcade_ecs.terminal.scene import QUIT_AND_HELP, Scene
from arcade_ecs.terminal.stage import Legend
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.look_and_sound import LookAndSound
from arcade_ecs.view.text import Text, clock_text

POSTER_ROWS = 8
CONTINUE = "/continue"
"""The ids of the menu's own items cannot be a game's name."""


class Home(Listing):
    title = "Arcade"
    common_keys = QUIT_AND_HELP
    help = (
        "Choose a game, and it plays itself beside the list.\n"
        "A game that you leave is kept, and Continue goes on with it."
    )

    def __init__(self, app: App, state: MenuState) -> None:
        super().__init__(app)
        self._state = state
        self._cards: list[Card] = []
        self._preview = Preview(app, self.jobs)
        self._levels: list[score_pages.Page] = []
        self._kept: KeptValues = {}
        self._unfinished: list[Entry] = []
        self._badges: dict[str, str] = {}
        self._pages = app.routes.pages()
        self._listening = contextlib.ExitStack()

    def _take_unfinished(self, entries: list[Entry]) -> None:
        """The game that has just been left comes first, so that Enter goes back into it."""
        scores = self.arcade.scores
        self._unfinished = sorted(
            entries, key=lambda entry: entry.header.id != self._state.left_game
        )
        if any(e.header.id == self._state.left_game and not e.header.autopilot for e in entries):
            self._state.item = CONTINUE
        self._state.left_game = ""
        for page in self._pages:
            if page.start_jobs:
                page.start_jobs(self.jobs)
        kinds = partial(score_pages.kinds_in, self.arcade.catalogue)
        self.jobs.read(
            lambda: (scores.pages(kinds(), hurry=True), scores.kept()), self._take_stored
        )
        if not self._cards:
            self._build()

    def _take_stored(self, future: Future[tuple[list[score_pages.Page], KeptValues]]) -> None:
        try:
            self._levels, self._kept = future.result()
        except BadInput as error:
            self.arcade.notices.warn("Scores are not saved", error)
        self._build()

    def _build(self) -> None:
        chosen = self._cards[self.selected].id if self._cards else self._state.item
        app, self._cards, self.items = self.app, [], []
        self._badges = self._current_badges()
        if self._unfinished:
            self._add_continue(self._unfinished[0])
        for name in sorted(self.arcade.catalogue.names(), key=self._place):
            self._add_game(name)
        replays = "Watch any recent game again, at any speed."
        for page in (
            *self._pages,
            Page("replays", "Replays", replays, partial(Replays, app)),
            Page(
                "scores",
                "Scores",
                "Your top tens, trends and medals.",
                partial(ScoreBoard, app),
                self._bests,
            ),
            Page(
                "settings",
                "Settings",
                "The look, the sound and the keys.",
                partial(SettingsForm, app, self._state),
                self._looks,
            ),
        ):
            card = Card(f"/{page.id}", page.title, [page.about], lines=page.lines)
            self._add(card, partial(self._open, page.scene), page.style or "bold")
        self._add(
            Card("/quit", "Quit", ["A game in progress is kept for next time."]), app.quit, "bold"
        )
        ids = [card.id for card in self._cards]
        self.selected = ids.index(chosen) if chosen in ids else 0

    def _page_changed(self, page: Page) -> None:
        if self._cards and self._cards[self.selected].id == f"/{page.id}":
            self.app.refresh()

    def _bests(self) -> list[Text]:
        lines = score_table.poster(self._levels, POSTER_COLUMNS, POSTER_ROWS)
        return [[game, (level, "dim"), (best, "yellow bold")] for game, level, best in lines]

    def _looks(self) -> list[Text]:
        values = self.arcade.resolver.look_and_sound().values()
        rows = aligned([(caption(o), shown(o, values[o.name])) for o in LookAndSound.settable()])
        return [[(name, "dim"), (value, "cyan")] for name, value in rows]

    def _add(self, card: Card, choose: Callable[[], None], style: str) -> None:
        self._cards.append(card)
        text = [(card.title, style)]
        if badge := self._badges.get(card.id):
            text.append((f"  {badge}", "green"))
        self.items.append(Item(text, choose))

    def _current_badges(self) -> dict[str, str]:
        return {f"/{page.id}": page.badge() for page in self._pages}

    def _add_continue(self, entry: Entry) -> None:
        with contextlib.suppress(BadInput):
            game = self.arcade.catalogue.load(entry.header.game)
            where = f"{game.title}, {entry.header.level}, {clock_text(entry.length_ms)} so far."
            words: list[Text] = [where, [(f"Last played {played(entry)}", "dim")]]
            words += [] if entry.counts.bests else [[(f"unranked: {entry.counts.why}", "orange")]]
            self._add(
                Card(CONTINUE, "Continue", words, game, unfinished=entry),
                partial(resume, self.app, entry),
                "green bold",
            )

    def _add_game(self, name: str) -> None:
        try:
            game = self.arcade.catalogue.load(name)
            if name in self._kept:
                self._state.choices.take_kept(name, game, self._kept[name])
            request = self._state.choices.request(name, game)
            options = self._state.choices.options(request)
            header = request.header(options, self.arcade.resolver.start_options(request))
        except Exception as error:  # A broken plug-in must not take the menu down.
            self._add(Card(name, name, [[(str(error), "red")]]), lambda: None, "faint")
            return
        record = level = header.level
        if not (counts := what_counts(header)).bests:
            record += f" · unranked: {counts.why}"
        for scored in self._levels:
            if scored.standing[:2] == (name, level):
                record = " · ".join([record, *score_table.record(scored)])
        unfinished = next((e for e in self._unfinished if e.header.game == name), None)
        card = Card(name, game.title, [game.summary, [(record, "dim")]], game, request, unfinished)
        page = partial(self._open, partial(StartForm, self.app, self._state, request))
        self._add(
            card, page if game.asks else partial(play, self.app, self._state, request), "bold"
        )

    def _place(self, name: str) -> float:
        try:
            return self.arcade.catalogue.load(name).menu_place
        except BadInput:
            return inf

    def _open(self, page: Callable[[], Scene]) -> None:
        self.app.push(page())

    def _follow_settings(self) -> None:
        if self.arcade.settings.is_out_of_date():
            self.arcade.reload_settings()
            self.app.prefer(self.arcade.resolver.look_and_sound())
            self._build()

    def open(self) -> None:
        self._kept = {}  # A page that stood over this one may have changed them.
        self.arcade.reload_settings()
        self.app.prefer(self.arcade.resolver.look_and_sound())
        self.jobs.load(self.arcade.unfinished, self._take_unfinished)
        self._preview.wake()
        for page in self._pages:
            if page.listeners is not None:
                page.listeners.append(listener := partial(self._page_changed, page))
                self._listening.callback(page.listeners.remove, listener)

    def close(self) -> None:
        self._preview.close()
        self._listening.close()
        self.jobs.cancel_all()  # They end in `cover` too.
        if self._cards:
            self._state.item = self._cards[self.selected].id

    def cover(self) -> None:
        super().cover()
        self.close()

    def uncover(self) -> None:
        super().uncover()
        self.open()

    def pause(self) -> None:
        self._preview.rest()

    def before_key(self) -> None:
        self._follow_settings()
        self._preview.wake()

    def mouse(self, mouse: Mouse) -> None:
        self._preview.wake()
        super().mouse(mouse)

    def back(self) -> None:
        """This is the top."""

    def other_key(self, key: Key) -> None:
        if key.name in ("right", "l", "o") and (request := self._cards[self.selected].request):
            self.attempt(partial(self._open, partial(GameForm, self.app, self._state, request)))
        elif key.name in ("right", "l", "o") and self._cards[self.selected].unfinished:
            self._open(partial(Unfinished, self.app))
        elif key.name == "c" and (entry := self._cards[self.selected].unfinished):
            self.attempt(partial(resume, self.app, entry))
        elif key.name == "paste":
            self._paste(key.text)

    def _paste(self, text: str) -> None:
        for page in self._pages:
            if page.scene_for_paste:
                self.app.push(page.scene_for_paste(text))
                return

    def hints(self) -> Legend:
        card = self._cards[self.selected]
        keys = [("enter", "choose")]
        if card.request:
            keys = [("enter", "play"), ("o", "options")]
            keys += [("c", "continue")] if card.unfinished else []
        elif card.unfinished:
            keys.append(("o", "all unfinished games"))
        return [("↑↓", "move"), *keys, *self.arcade.settings.keymap.legend(["help", "quit"])]

    def draw(self, canvas: Canvas) -> None:
        if self._badges != self._current_badges():
            self._build()
        card, subject = self._cards[self.selected], None
        if (
            card.game
            and not self._covered
            and home_page.split(canvas.region(0, 1, canvas.width, canvas.height))[1]
        ):
            saved = None if card.request else card.unfinished
            subject = Subject(card.game, saved, canvas.frame.look.motion)
        self._preview.choose(subject)
        super().draw(canvas)

    def draw_page(self, canvas: Canvas) -> None:
        card, notice = self._cards[self.selected], self.app.notice
        side, beside, size = home_page.split(canvas)
        below = 0
        if not beside:
            below = min(max(canvas.height - len(self.items) - 5, 3 if notice else 0), 5)
        self.draw_items(*home_page.draw_side(side, size, len(self.items), below))
        if beside:
            home_page.draw_card(beside, card, self._preview, notice)
        elif notice or below >= 3:
            words = canvas.region(0, canvas.height - below, canvas.width, below)
            home_page.draw_words(words, [[(notice, "orange")]] if notice else card.words)
