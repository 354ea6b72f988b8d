"""The first page: the games, and the way to everything else."""

import contextlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from math import inf

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.screens.menu import home_page, score_table
from arcade_ecs.screens.menu.forms import SettingsForm, caption, shown
from arcade_ecs.screens.menu.game_forms import GameForm, start
from arcade_ecs.screens.menu.history import Replays, Unfinished, distinction, played, resume
from arcade_ecs.screens.menu.home_page import POSTER_COLUMNS, Card
from arcade_ecs.screens.menu.listing import Item, Listing
from arcade_ecs.screens.menu.preview import Preview, Subject
from arcade_ecs.screens.menu.scores import ScoreBoard
from arcade_ecs.screens.menu.state import MenuState
from arcade_ecs.storage import score_pages
from arcade_ecs.storage.library import Entry
from arcade_ecs.storage.ranking import what_counts
from arcade_ecs.storage.recording import Header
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
"""The id of an item that is not a game begins with a slash, which no game's name can."""
_LEAST_WORD_LINES = 3
_MOST_WORD_LINES = 5
_OPTION_KEYS = ("right", "l", "o")


class Home(Listing):
    """A list in which each item has a `Card`, which shows beside the list while it is selected."""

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

    # Coming and going

    def open(self) -> None:
        self._kept = {}  # A page that stood over this one may have changed them.
        self._reload_settings()
        self.jobs.load(self._read_unfinished, self._take_unfinished)
        self._preview.wake()
        for page in self._pages:
            if page.listeners is not None:
                listener = partial(self._page_changed, page)
                page.listeners.append(listener)
                self._listening.callback(page.listeners.remove, listener)

    def close(self) -> None:
        self._preview.close()
        self._listening.close()
        self.jobs.cancel_all()  # They end in `cover` too.
        if self._cards:
            self._state.item = self._card.id

    def cover(self) -> None:
        super().cover()
        self.close()

    def uncover(self) -> None:
        super().uncover()
        self.open()

    def pause(self) -> None:
        self._preview.rest()

    def _reload_settings(self) -> None:
        self.arcade.reload_settings()
        self.app.prefer(self.arcade.resolver.look_and_sound())

    def _page_changed(self, page: Page) -> None:
        if self._cards and self._card.id == _id_of(page):
            self.app.refresh()

    # Reading the disk: first the unfinished games, and then the scores, which may be slow

    def _read_unfinished(self) -> list[Entry]:
        entries = self.arcade.unfinished()
        return [entry for entry in entries if not self.arcade.is_lesson(entry.header)]

    def _take_unfinished(self, entries: list[Entry]) -> None:
        """The game that has just been left comes first, so that Enter goes back into it."""
        left_game = self._state.left_game
        self._state.left_game = ""
        self._unfinished = sorted(entries, key=lambda entry: entry.header.id != left_game)
        if any(entry.header.id == left_game and not entry.header.autopilot for entry in entries):
            self._state.item = CONTINUE
        for page in self._pages:
            if page.start_jobs:
                page.start_jobs(self.jobs)
        self._read_scores()
        if not self._cards:
            self._build()

    def _read_scores(self) -> None:
        scores = self.arcade.scores

        def read() -> tuple[list[score_pages.Page], KeptValues]:
            kinds = score_pages.kinds_in(self.arcade.catalogue)
            pages = scores.pages(kinds, hurry=True)
            return score_pages.for_players(pages, self.arcade.catalogue), scores.kept()

        self.jobs.read(read, self._take_scores)

    def _take_scores(self, future: Future[tuple[list[score_pages.Page], KeptValues]]) -> None:
        try:
            self._levels, self._kept = future.result()
        except BadInput as error:
            self.arcade.notices.warn("Scores are not saved", error)
        self._build()

    # The items

    @property
    def _card(self) -> Card:
        """The card of the selected item."""
        return self._cards[self.selected]

    def _build(self) -> None:
        """Make all the items afresh. The cursor stays on its item, wherever that now stands."""
        selected_id = self._card.id if self._cards else self._state.item
        self._cards = []
        self.items = []
        self._badges = self._current_badges()

        names = sorted(self.arcade.catalogue.names(), key=self._menu_place)
        courses = [name for name in names if self._is_course(name)]
        games = [name for name in names if name not in courses]

        if self._unfinished:
            self._add_continue(self._unfinished[0])
        for group in (games, courses):
            with self._group():
                for name in group:
                    self._add_game(name)
        with self._group():
            for page in [*self._pages, *self._own_pages()]:
                card = Card(_id_of(page), page.title, [page.about], lines=page.lines)
                self._add(card, partial(self._open, page.scene), page.style)
            if self.arcade.can_quit:
                quit_card = Card("/quit", "Quit", ["A game in progress is kept for next time."])
                self._add(quit_card, self.app.quit, "")

        ids = [card.id for card in self._cards]
        self.selected = ids.index(selected_id) if selected_id in ids else 0

    @contextlib.contextmanager
    def _group(self) -> Iterator[None]:
        """The items that are added within this block stand apart from those above them."""
        first = len(self.items)
        yield
        if 0 < first < len(self.items):
            self.items[first] = self.items[first]._replace(starts_group=True)

    def _is_course(self, name: str) -> bool:
        """Whether a game is a lesson even with no option set."""
        with contextlib.suppress(Exception):  # A broken plug-in must not take the menu down.
            game = self.arcade.catalogue.load(name)
            return game.is_lesson(game.options())
        return False

    def _add(self, card: Card, choose: Callable[[], None], style: str) -> None:
        self._cards.append(card)
        text = [(card.title, style)]
        if badge := self._badges.get(card.id):
            text.append((f"  {badge}", "green"))
        self.items.append(Item(text, choose))

    def _current_badges(self) -> dict[str, str]:
        return {_id_of(page): page.badge() for page in self._pages}

    def _add_continue(self, entry: Entry) -> None:
        with contextlib.suppress(BadInput):
            game = self.arcade.catalogue.load(entry.header.game)
            level = entry.header.level + distinction(entry)
            where = f"{game.title}, {level}, {clock_text(entry.length_ms)} so far."
            words: list[Text] = [where, [(f"Last played {played(entry)}", "dim")]]
            card = Card(CONTINUE, "Continue", words, game, unfinished=entry)
            self._add(card, partial(resume, self.app, entry), "green bold")

    def _add_game(self, name: str) -> None:
        choices = self._state.choices
        try:
            game = self.arcade.catalogue.load(name)
            if name in self._kept:
                choices.take_kept(name, game, self._kept[name])
            request = choices.request(name, game)
            options = choices.options(request)
            header = request.header(options, self.arcade.resolver.start_options(request))
        except Exception as error:  # A broken plug-in must not take the menu down.
            self._add(Card(name, name, [[(str(error), "red")]]), lambda: None, "faint")
            return
        words: list[Text] = [game.summary]
        if not self.arcade.is_lesson(header):
            words.append([(self._level_and_record(header), "dim")])
        elif not self._is_course(name):
            words.append([(header.level, "dim")])
        unfinished = next((entry for entry in self._unfinished if entry.header.game == name), None)
        card = Card(name, game.title, words, game, request, unfinished)
        self._add(card, partial(start, self.app, self._state, request), "bold")

    def _level_and_record(self, header: Header) -> str:
        """A line about the game that Enter would start."""
        parts = [header.level]
        if not what_counts(header).ranked:
            parts.append("practice")
        for scores in self._levels:
            if scores.standing.game == header.game and scores.standing.level == header.level:
                parts += score_table.record(scores)
        return " · ".join(parts)

    def _menu_place(self, name: str) -> float:
        try:
            return self.arcade.catalogue.load(name).menu_place
        except BadInput:
            return inf

    def _own_pages(self) -> list[Page]:
        """The pages that every menu has, after those that the routes supply."""
        replays = partial(Replays, self.app)
        scores = partial(ScoreBoard, self.app)
        settings = partial(SettingsForm, self.app, self._state)
        return [
            Page("replays", "Replays", "Watch any recent game again, at any speed.", replays),
            Page("scores", "Scores", "Your top tens, trends and medals.", scores, self._bests),
            Page("settings", "Settings", "The look, the sound and the keys.", settings, self._look),
        ]

    def _bests(self) -> list[Text]:
        lines = score_table.poster(self._levels, POSTER_COLUMNS, POSTER_ROWS)
        return [[game, (level, "dim"), (best, "yellow bold")] for game, level, best in lines]

    def _look(self) -> list[Text]:
        values = self.arcade.resolver.look_and_sound().values()
        options = LookAndSound.settable()
        rows = [(caption(option), shown(option, values[option.name])) for option in options]
        return [[(name, "dim"), (value, "cyan")] for name, value in aligned(rows)]

    # Input

    def before_key(self) -> None:
        if self.arcade.settings.is_out_of_date():
            self._reload_settings()
            self._build()
        self._preview.wake()

    def mouse(self, mouse: Mouse) -> None:
        self._preview.wake()
        super().mouse(mouse)

    def back(self) -> None:
        """No page lies behind the first one."""

    def other_key(self, key: Key) -> None:
        card = self._card
        if key.name in _OPTION_KEYS and card.request:
            form = partial(GameForm, self.app, self._state, card.request)
            self.attempt(partial(self._open, form))
        elif key.name in _OPTION_KEYS and card.unfinished:
            self.app.push(Unfinished(self.app))
        elif key.name == "c" and card.unfinished:
            self.attempt(partial(resume, self.app, card.unfinished))
        elif key.name == "paste":
            self._paste(key.text)

    def _open(self, new_page: Callable[[], Scene]) -> None:
        self.app.push(new_page())

    def _paste(self, text: str) -> None:
        for page in self._pages:
            if page.scene_for_paste:
                self.app.push(page.scene_for_paste(text))
                return

    def hints(self) -> Legend:
        card = self._card
        keys = [("enter", "choose")]
        if card.request:
            keys = [("enter", "play"), ("o", "options")]
            if card.unfinished:
                keys.append(("c", "continue"))
        elif card.unfinished:
            keys.append(("o", "all unfinished games"))
        return [("↑↓", "move"), *keys, *self.arcade.settings.keymap.legend(["help", "quit"])]

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        if self._badges != self._current_badges():
            self._build()
        self._preview.choose(self._preview_subject(canvas))
        super().draw(canvas)

    def _preview_subject(self, canvas: Canvas) -> Subject | None:
        card = self._card
        if not card.game or self._covered:
            return None
        page = canvas.region(0, 0, canvas.width, canvas.height - 1)
        if not home_page.split(page).card_side:
            return None
        saved = None if card.request else card.unfinished
        return Subject(card.game, saved, moves=canvas.frame.look.motion)

    def draw_page(self, canvas: Canvas) -> None:
        notice = self.app.notice
        list_side, card_side, sign_size = home_page.split(canvas)
        word_lines = 0 if card_side else self._lines_under_the_list(canvas.height)
        rows, pitch = home_page.draw_side(list_side, sign_size, self.items, word_lines)
        self.draw_items(rows, pitch)
        if card_side:
            home_page.draw_card(card_side, self._card, self._preview, notice)
        elif word_lines >= _LEAST_WORD_LINES:
            bottom = canvas.region(0, canvas.height - word_lines, canvas.width, word_lines)
            home_page.draw_words(bottom, [[(notice, "orange")]] if notice else self._card.words)

    def _lines_under_the_list(self, height: int) -> int:
        """The room for a card's words where no card fits. A notice always gets enough."""
        spare = height - len(self.items) - 5
        least = _LEAST_WORD_LINES if self.app.notice else 0
        return min(max(spare, least), _MOST_WORD_LINES)


def _id_of(page: Page) -> str:
    return f"/{page.id}"
