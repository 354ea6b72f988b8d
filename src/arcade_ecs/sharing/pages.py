"""The pages of the daily games and of challenges."""

from calendar import Calendar
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from datetime import date
from functools import partial

from arcade_ecs.engine.events import Outcome
from arcade_ecs.screens.menu.listing import SIDEWAYS, Item, Listing
from arcade_ecs.screens.menu.text_field import Asking
from arcade_ecs.screens.play.controller import open_game
from arcade_ecs.session.request import Request
from arcade_ecs.sharing import codes, days
from arcade_ecs.sharing.day_timer import DayTimer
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
_CALENDAR_COLUMNS, _CALENDAR_LINES = 21, 8


def start(app: App, request: Request) -> None:
    open_game(app, request.game, partial(SharedGames(app.arcade).start, request))


class CodePage(Asking):
    """Of a whole result that is pasted, it takes the code."""

    def __init__(self, app: App, pasted: str = "") -> None:
        super().__init__(app, "Challenge", ABOUT_CODES, codes.found_in(pasted), self._begin)

    def _begin(self, text: str) -> None:
        start(self.app, SharedGames(self.arcade).challenge(text))

    def hints(self) -> Legend:
        return [("enter", "play"), ("esc", "back")]

    def key(self, key: Key) -> None:
        super().key(replace(key, text=codes.found_in(key.text)) if key.name == "paste" else key)


def state_of(day: Day, name: str) -> Span:
    if (tried := day.tries.get(name)) is None:
        return ("to play", "green bold") if day.date == days.today() else ("not played", "dim")
    if tried.unfinished and not tried.result:
        return "unfinished", "orange"
    if (row := tried.result) is None or not (row.words or row.outcome is Outcome.WON):
        return "lost" if row else "given up", ""
    return row.words or "won", "cyan bold"


def streak_words(day: Day) -> list[Span]:
    if not day.streak:
        return [("Finish a game to begin a streak", "dim")]
    return [("Streak ", "dim"), (f"{day.streak} day{'s' * (day.streak > 1)}", "yellow bold")]


def calendar(day: Day) -> list[list[Span]]:
    """Its month. A day with a finished game has a star, so that it shows without colour too."""
    today, shown = days.today(), day.date
    months = "January February March April May June July August September October November December"
    heading = f"{months.split()[shown.month - 1]} {shown.year}".center(_CALENDAR_COLUMNS)
    lines = [[(heading, "bold")], [("Mo Tu We Th Fr Sa Su ", "dim")]]
    for week in Calendar().monthdatescalendar(shown.year, shown.month):
        lines.append([])
        for one in week:
            done = str(one) in day.finished and one <= today
            style = "green bold" if done else "faint" if one > today else ""
            number = f"{one.day:2}" if one.month == shown.month else "  "
            star = "*" if done and one.month == shown.month else " "
            lines[-1] += [(number, f"{style} reverse" if one == shown else style), (star, style)]
    return lines


def summary(day: Day) -> list[Text]:
    """For the menu's first page: the games and the streak, beside the calendar."""
    day = day.as_of_today()
    states = [state_of(day, name) for name in day.games]
    rows = aligned([(game.title, "") for game in day.games.values()])
    left: list[list[Span]] = [
        [("".join(row), ""), state] for row, state in zip(rows, states, strict=True)
    ]
    left = [[], *left, [], streak_words(day) if day.streak else []]
    width, month = max(map(text_width, left)) + 3, calendar(day)
    left += [[]] * (len(month) - len(left))
    month += [[]] * (len(left) - len(month))
    return [[*a, " " * (width - text_width(a)), *b] for a, b in zip(left, month, strict=True)]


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
        return f"Today, {day.date}"
    if any(tried.unfinished for tried in day.tries.values()):
        return f"{day.date}, with an open try"
    return f"{day.date}, for practice"


class DailyPage(Listing):
    title = "Daily"
    empty = "Looking..."
    legend = (("↑↓", "move"), ("enter", "play"), ("←→", "day"))
    help = (
        "Each day has one game of each kind, the same for everybody. A day begins at midnight UTC. "
        "Only your first try counts, from the moment that it shows. If you leave, it waits for "
        "you. Later tries and earlier days are practice.\n"
        "A streak is the days in a row on which you finished a daily game, won or lost. "
        "The calendar marks those days with a star."
    )

    def __init__(
        self, app: App, day: date | None, more_pages: Callable[[date], Sequence[Page]]
    ) -> None:
        super().__init__(app)
        self._more_pages = more_pages
        self._shared, self._date = SharedGames(app.arcade), day or days.today()
        self._day: Day | None = None
        self._today = days.today()
        """As the page last showed it."""
        self._timer = DayTimer(app, self.jobs, self._catch_up)

    def open(self) -> None:
        self._timer.start()
        self._read()

    def _read(self) -> None:
        self.jobs.read(partial(self._shared.day, self._date), self._fill)

    def _catch_up(self) -> None:
        self._follow_the_clock()
        self._read()

    def _follow_the_clock(self) -> None:
        """A page that shows today goes on to the new day."""
        today = days.today()
        if today != self._today:
            self._date = today if self._date == self._today else min(self._date, today)
            self._today = today
            if self._day and self._date == today:
                self._day = self._day.as_of_today()
        self.lay_out_again()

    def draw(self, canvas: Canvas) -> None:
        if self._today != days.today():
            self._follow_the_clock()
        super().draw(canvas)

    def _fill(self, found: Future[Day]) -> None:
        if (day := found.result()).date == self._date:
            self._day = day
            self.lay_out_again()

    def lay_out(self, room: int) -> None:
        if not (day := self._day):
            return
        self.heading = _heading(day)
        titles = aligned([(game.title, "") for game in day.games.values()])
        self.items = []
        for name, title in zip(day.games, titles, strict=True):
            text: Text = ["".join(title), state_of(day, name)]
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
        if self._date != days.today():
            return "You can play it for practice."
        if tried:
            return f"You can play it for practice. New games come {days.time_left()}."
        return "Only your first try counts, from the moment that it shows."

    def _play(self, name: str) -> None:
        """The day may have turned since the last frame, and "to play" must still be true."""
        assert self._day
        offers_first_try = self._date == self._today and name not in self._day.tries
        start(self.app, self._shared.daily(name, days.today() if offers_first_try else self._date))

    def _results(self) -> Sequence[str]:
        return [*filter(None, map(self._day.share, self._day.games))] if self._day else []

    def other_key(self, key: Key) -> None:
        if key.name in SIDEWAYS:
            wanted = self._date + SIDEWAYS[key.name] * days.ONE_DAY
            self._date = max(min(wanted, days.today()), days.FIRST_DAY)
            self._read()
        elif key.name == "c" and (texts := self._results()):
            self.app.share(str(self._date), "\n\n".join(texts))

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
