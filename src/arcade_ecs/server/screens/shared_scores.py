"""The pages of a server's lists: those that name the leaders, and those of one list."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.screens.menu.history import watch
from arcade_ecs.screens.menu.home_page import POSTER_COLUMNS
from arcade_ecs.screens.menu.listing import Item, Listing
from arcade_ecs.screens.menu.score_table import local_time
from arcade_ecs.screens.menu.scores import PODIUM
from arcade_ecs.server.lists.claims import Level
from arcade_ecs.server.lists.places import Place
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.server import Server
from arcade_ecs.sharing import days
from arcade_ecs.sharing.days import DAILY
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.columns import aligned
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import Text

LOOK_AGAIN_S = 1
_SUMMARY_LEVELS = 10
_HELP = (
    "Each player has one place on each standard level. A game counts if it was played in real "
    "time, without help and without a pause, and one for two if both players had keys.\n"
    "In Minesweeper you may pause, and that time counts.\n"
    "In a sum of rounds, a round with help keeps its loss and gains nothing. A round that you "
    "leave open counts as the worst possible, until you finish it."
)
ABOUT_THE_MONTH = (
    "Each daily game gives 10 points for first place, 9 for second, and at least 1 for finishing."
)
_DAILY_HELP = (
    "A day's list shows everybody who finished their first try. A try that was paused or helped "
    "stands below the others, with 1 point. In Minesweeper you may pause, and that time counts.\n"
    + ABOUT_THE_MONTH
)


def title_of_day(day: date) -> str:
    return "Today's lists" if day == days.today() else f"The lists of {day}"


def title_of_month(day: date) -> str:
    is_this_month = day.replace(day=1) == days.today().replace(day=1)
    return "This month's list" if is_this_month else f"The list of {day:%Y-%m}"


def _leaders(levels: dict[Level, list[Place]], width: int) -> list[str]:
    """A heading, and a line with the leader of each level."""
    rows = [("game", "level", "leader", "best", "")]
    for (game, level), places in levels.items():
        leader = places[0]
        rows.append((game, level, leader.name, leader.feat, leader.why_demoted))
    lines = aligned(rows, (3,), width, (3,))
    return ["".join(line).rstrip() for line in lines]


def summary(server: Server) -> list[Text]:
    """The leaders, for the menu's first page."""
    heading, *lines = _leaders(server.top_tens.levels(_SUMMARY_LEVELS), POSTER_COLUMNS)
    return [[(heading, "dim")], *lines] if lines else []


class _LivePage(Listing):
    """A page that stays true while it is open, through results, strikes, new names and midnight."""

    help = _HELP

    def __init__(self, app: App, server: Server, player: OnlinePlayer) -> None:
        super().__init__(app)
        self._server = server
        self._top_tens = server.top_tens
        self._player = player
        self._version_read: object = None
        self._row_keys: Sequence[object] = ()

    def read(self) -> Sequence[object]:
        """Read what the page shows, and give a key for each row, by which the cursor follows it."""
        raise NotImplementedError

    def open(self) -> None:
        self._look_again()

    def draw(self, canvas: Canvas) -> None:
        self._catch_up()
        super().draw(canvas)

    def _look_again(self) -> None:
        self.jobs.after(LOOK_AGAIN_S, self._look_again)
        if self._catch_up():
            self.app.refresh()

    def _catch_up(self) -> bool:
        """Read the lists again if they may have changed, and say whether that was so."""
        version = (self._top_tens.revision, days.today())
        if version == self._version_read:
            return False
        self._version_read = version
        chosen = self._row_keys[self.selected] if self._row_keys else None
        self._row_keys = self.read()
        self.selected = self._row_keys.index(chosen) if chosen in self._row_keys else 0
        self.lay_out_again()
        return True


class TopTens(_LivePage):
    """The leader of each level."""

    title = "Top tens"
    empty = "Nobody has a ranked result yet."
    legend = (("↑↓", "move"), ("enter", "top ten"))

    def levels(self) -> dict[Level, list[Place]]:
        return self._top_tens.levels()

    def page_for(self, level: Level) -> Listing:
        def places() -> list[Place]:
            return self.levels().get(level, [])

        return _OneList(self.app, self._server, self._player, " · ".join(level), places)

    def read(self) -> Sequence[object]:
        self._levels = self.levels()
        return list(self._levels)

    def lay_out(self, room: int) -> None:
        heading, *lines = _leaders(self._levels, room)
        self.heading = heading if lines else ""
        self.items = [
            Item(line, partial(self._open, level))
            for line, level in zip(lines, self._levels, strict=True)
        ]

    def _open(self, level: Level) -> None:
        self.app.push(self.page_for(level))


class DayLists(TopTens):
    """The leader of each game of one day. Past midnight it keeps to that day, and says so."""

    sign = "Daily"
    help = _DAILY_HELP
    legend = (("↑↓", "move"), ("enter", "whole list"))

    def __init__(self, app: App, server: Server, player: OnlinePlayer, day: date) -> None:
        super().__init__(app, server, player)
        self._day = day

    def levels(self) -> dict[Level, list[Place]]:
        lists = self._top_tens.dailies.of_day(self._day)
        return {(game, DAILY): places for game, places in lists.items()}

    def page_for(self, level: Level) -> Listing:
        page = super().page_for(level)
        page.title += f" {self._day}"
        page.sign = self.sign
        page.help = self.help
        return page

    def read(self) -> Sequence[object]:
        self.title = title_of_day(self._day)
        if self._day == days.today():
            self.empty = "Nobody has finished one of today's games yet."
        else:
            self.empty = "Nobody finished one of that day's games."
        return super().read()


class _OneList(_LivePage):
    """The places of one list, as `find` gives them at the moment."""

    sign = "Top ten"
    empty = "Nobody has a place yet."

    def __init__(
        self,
        app: App,
        server: Server,
        player: OnlinePlayer,
        title: str,
        find: Callable[[], list[Place]],
    ) -> None:
        super().__init__(app, server, player)
        self.title = title
        self._find = find
        self._places: list[Place] = []

    def read(self) -> Sequence[object]:
        self._places = self._find()
        self.legend = [("↑↓", "move")]
        if any(map(self._top_tens.has_replay, self._places)):
            self.legend.append(("enter", "watch"))
        return [place.identities for place in self._places]

    def _cells(self, number: int, place: Place) -> tuple[str, ...]:
        key = place.profile.key if len(place.players) == 1 else ""
        day = local_time(place.best)[0] if place.best else ""
        is_own = bool(self._player.identity) and self._player.identity in place.identities
        return (
            f"{number}.",
            place.name,
            key,
            place.feat,
            place.why_demoted,
            day,
            "you" if is_own else "",
        )

    def lay_out(self, room: int) -> None:
        cells = [self._cells(number, place) for number, place in enumerate(self._places, 1)]
        key = "key" if any(row[2] for row in cells) else ""
        if any(place.best for place in self._places):
            headings = ("", "player", key, "best", "", "date", "")
        else:
            headings = ("", "player", key, "total", "", "", "")
        table = aligned([headings, *cells], (0, 3), room, (5, 2, 6))
        heading, *lines = ("".join(row) for row in table)
        self.heading = heading if lines else ""
        self.items = []
        for number, (place, line) in enumerate(zip(self._places, lines, strict=True)):
            style = PODIUM[number] if number < len(PODIUM) and not place.why_demoted else ""
            self.items.append(Item([(line, style)], partial(self._watch, place)))

    def _watch(self, place: Place) -> None:
        if not (place.best and self._top_tens.has_replay(place)):
            raise BadInput("This list has no replays")
        if reason := self._top_tens.dailies.why_hidden(self._player.identity, place.best):
            raise BadInput(reason)
        watch(self.app, partial(self._top_tens.recording, place))


class MonthList(_OneList):
    """The points of one month. Past its end it keeps to that month, and says so."""

    sign = "Month"
    help = _DAILY_HELP

    def __init__(self, app: App, server: Server, player: OnlinePlayer, day: date) -> None:
        super().__init__(app, server, player, "", partial(server.top_tens.dailies.of_month, day))
        self._day = day

    def read(self) -> Sequence[object]:
        self.title = title_of_month(self._day)
        return super().read()
