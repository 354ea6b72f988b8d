"""The pages of the daily games and of challenges."""

from calendar import Calendar
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import zip_longest

from arcade_ecs.engine.events import Outcome
from arcade_ecs.screens.menu.listing import SIDEWAYS, Item, Listing
from arcade_ecs.screens.menu.text_field import Asking
from arcade_ecs.sharing import codes, days
from arcade_ecs.sharing.copying import Copier
from arcade_ecs.sharing.day_timer import DayTimer
from arcade_ecs.sharing.ready import start
from arcade_ecs.sharing.shared_games import Day, SharedGames
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.columns import aligned
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.jobs import Jobs
from arcade_ecs.terminal.routes import Page
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.stage import Legend
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import Span, Text, text_width

ABOUT = "The same games for everybody, new each day. Only your first try counts."
ABOUT_CODES = "Type or paste the code from a friend's end screen."
_CALENDAR_COLUMNS = 21
_CALENDAR_LINES = 8
_MONTHS = "January February March April May June July August September October November December"
"""Spelt out, since the calendar module would follow the locale."""


class CodePage(Asking):
    """Asks for a challenge's code. Of a whole result that is pasted, only the code is taken."""

    def __init__(self, app: App, pasted: str = "") -> None:
        super().__init__(app, "Challenge", ABOUT_CODES, codes.found_in(pasted), self._begin)

    def _begin(self, text: str) -> None:
        start(self.app, SharedGames(self.arcade).challenge(text))

    def hints(self) -> Legend:
        return [("enter", "play"), ("esc", "back")]

    def key(self, key: Key) -> None:
        if key.name == "paste":
            key = replace(key, text=codes.found_in(key.text))
        super().key(key)


def state_of(day: Day, name: str) -> Span:
    """How the first try at one of the day's games stands."""
    tried = day.tries.get(name)
    if tried is None:
        is_offered = days.offers_first_try(day.date)
        return ("to play", "green bold") if is_offered else ("not played", "dim")
    result = tried.result
    if result is None:
        return ("unfinished", "orange") if tried.unfinished else ("no result", "")
    if result.words or result.outcome is Outcome.WON:
        return result.words or "won", "cyan bold"
    return "lost", ""


def _game_rows(day: Day) -> list[list[Span]]:
    """The title and the state of each of the day's games, in two columns."""
    titles = aligned([(game.title, "") for game in day.games.values()])
    return [
        [("".join(title), ""), state_of(day, name)]
        for name, title in zip(day.games, titles, strict=True)
    ]


def streak_words(day: Day) -> list[Span]:
    if not day.streak:
        return [("Finish a game to begin a streak", "dim")]
    length = "1 day" if day.streak == 1 else f"{day.streak} days"
    return [("Streak ", "dim"), (length, "yellow bold")]


def calendar(day: Day) -> list[list[Span]]:
    """The lines of the day's month."""
    year = day.date.year
    month = day.date.month
    heading = f"{_MONTHS.split()[month - 1]} {year}".center(_CALENDAR_COLUMNS)
    lines = [[(heading, "bold")], [("Mo Tu We Th Fr Sa Su ", "dim")]]
    today = days.today()
    for week in Calendar().monthdatescalendar(year, month):
        lines.append([span for when in week for span in _calendar_cell(day, when, today)])
    return lines


def _calendar_cell(day: Day, when: date, today: date) -> list[Span]:
    """A date with a finished game has a star, so that this shows without colour too."""
    if when.month != day.date.month:
        return [("   ", "")]
    style = ""
    star = " "
    if when > today:
        style = "faint"
    elif str(when) in day.streak_days:
        style = "green bold"
        star = "*"
    number_style = f"{style} reverse" if when == day.date else style
    return [(f"{when.day:2}", number_style), (star, style)]


def summary(day: Day) -> list[Text]:
    """For the menu's first page: the games and the streak, beside the calendar."""
    day = day.as_of_today()
    streak = streak_words(day) if day.streak else []
    left_lines = [[], *_game_rows(day), [], streak]
    left_columns = max(map(text_width, left_lines)) + 3
    blank: list[Span] = []
    return [
        [*left, " " * (left_columns - text_width(left)), *right]
        for left, right in zip_longest(left_lines, calendar(day), fillvalue=blank)
    ]


class _Today:
    """Today's games, as the menu's first page shows them."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._day: Day | None = None

    def start_jobs(self, jobs: Jobs) -> None:
        jobs.read(SharedGames(self._app.arcade).day, self._take)
        DayTimer(self._app, jobs, self._app.refresh).start()

    def _take(self, found: Future[Day]) -> None:
        self._day = found.result()

    def lines(self) -> list[Text]:
        return summary(self._day) if self._day else []

    def badge(self) -> str:
        count = len(self._day.as_of_today().to_play) if self._day else 0
        return f"{count} to play" if count else ""


def menu_entries(app: App, daily_page: Callable[[], Scene]) -> list[Page]:
    """Daily and Challenge, if any installed game can be shared."""
    if not SharedGames(app.arcade).games:
        return []
    today = _Today(app)
    code_page = partial(CodePage, app)
    return [
        Page(
            days.DAILY,
            "Daily",
            ABOUT,
            daily_page,
            today.lines,
            badge=today.badge,
            start_jobs=today.start_jobs,
        ),
        Page("challenge", "Challenge", ABOUT_CODES, code_page, scene_for_paste=code_page),
    ]


def _heading(day: Day) -> str:
    if day.date == days.today():
        return f"Today, {day.date}, ends {days.time_left()}"
    if any(tried.unfinished for tried in day.tries.values()):
        return f"{day.date}, with an open try"
    return f"{day.date}, for practice"


class DailyPage(Listing):
    """The games of one day, beside a calendar. Left and Right turn to another day."""

    title = "Daily"
    empty = "Looking..."
    legend = (("↑↓", "move"), ("enter", "play"), ("←→", "day"))
    help = (
        "Each day has one game of each kind, the same for everybody. A day begins at midnight UTC. "
        "Only your first try counts, and it begins when you are ready. If you leave, it waits for "
        "you. Later tries and earlier days are practice.\n"
        "A streak is the days in a row for which you finished a first try, won or lost. "
        "The calendar marks those days with a star."
    )

    def __init__(
        self,
        app: App,
        day: date | None,
        more_pages: Callable[[date], Sequence[Page]],
        copier: Copier,
    ) -> None:
        super().__init__(app)
        self._copier = copier
        self._more_pages = more_pages
        self._shared = SharedGames(app.arcade)
        self._date = day or days.today()
        self._day: Day | None = None
        self._last_known_today = days.today()
        """The date that was today when the page last looked at the clock."""
        self._timer = DayTimer(app, self.jobs, self._catch_up)

    def open(self) -> None:
        self._timer.start()
        self._read()

    def uncover(self) -> None:
        super().uncover()
        self._catch_up()

    def _read(self) -> None:
        self.jobs.read(partial(self._shared.day, self._date), self._fill)

    def _catch_up(self) -> None:
        self._follow_the_clock()
        self._read()

    def _follow_the_clock(self) -> None:
        today = days.today()
        if today != self._last_known_today:
            self._turn_to_new_day(today)
        self.lay_out_again()

    def _turn_to_new_day(self, today: date) -> None:
        """A page that showed today shows the new day. One of an earlier day stays."""
        showed_today = self._date == self._last_known_today
        is_in_the_future = self._date > today  # The clock has been set back.
        self._last_known_today = today
        if showed_today or is_in_the_future:
            self._date = today
        if self._day and self._date == today:
            self._day = self._day.as_of_today()

    def draw(self, canvas: Canvas) -> None:
        if self._last_known_today != days.today():
            self._follow_the_clock()
        super().draw(canvas)

    def _fill(self, found: Future[Day]) -> None:
        day = found.result()
        if day.date == self._date:
            self._day = day
            self.lay_out_again()

    def lay_out(self, room: int) -> None:
        day = self._day
        if not day:
            return
        self.heading = _heading(day)
        self.items = []
        for name, text in zip(day.games, _game_rows(day), strict=True):
            self.items.append(Item(text, partial(self._play, name), self._about(name)))
        for page in self._more_pages(day.date):
            self.items.append(Item(page.title, partial(self._open, page.scene), page.about))

    def _open(self, scene: Callable[[], Scene]) -> None:
        self.app.push(scene())

    def _about(self, name: str) -> str:
        assert self._day
        tried = self._day.tries.get(name)
        if tried and tried.unfinished:
            return "Your first try is waiting where you left it."
        if tried or not days.offers_first_try(self._date):
            return "You can play it for practice."
        sharing = self._day.games[name].sharing
        if sharing and self._date.weekday() in sharing.hard_days:
            return "Today's game is a hard one. Only your first try counts."
        return "Only your first try counts. It waits until you are ready."

    def _play(self, name: str) -> None:
        """If midnight has passed since the page showed an untried game, start the new day's."""
        assert self._day
        showed_today = self._date == self._last_known_today
        is_untried = name not in self._day.tries
        when = days.today() if showed_today and is_untried else self._date
        start(self.app, self._shared.daily(name, when))

    def _results(self) -> Sequence[str]:
        """The text to share for each of the day's games that has one."""
        if not self._day:
            return []
        texts = [self._day.share(name) for name in self._day.games]
        return [text for text in texts if text]

    def other_key(self, key: Key) -> None:
        if key.name in SIDEWAYS:
            wanted = self._date + SIDEWAYS[key.name] * days.ONE_DAY
            self._date = max(min(wanted, days.today()), days.FIRST_DAY)
            self._read()
        elif key.name == "c" and self._results():
            self._copier.copy(str(self._date), "\n\n".join(self._results()))

    def more_hints(self) -> Legend:
        return [("c", "copy results")] if self._results() else []

    def wanted_size(self, canvas: Canvas) -> tuple[int, int]:
        columns, lines = super().wanted_size(canvas)
        return columns, max(lines + 2, _CALENDAR_LINES + 5)

    def draw_body(self, canvas: Canvas) -> None:
        left = canvas.width - _CALENDAR_COLUMNS
        if self._day and left >= self._widest + 4:
            for y, line in enumerate(calendar(self._day)):
                canvas.put(left, y, line)
            canvas = canvas.region(0, 0, left - 2, canvas.height)
        super().draw_body(canvas)
        if self._day:
            canvas.put(2, len(self.items) + 2, streak_words(self._day))
