"""Adds the server's pages to the menu."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from arcade_ecs.assembly import ArcadeRoutes
from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.screens.play.scene import Play
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.screens import identity, lobby, shared_scores
from arcade_ecs.server.screens.solo import ServedSolo
from arcade_ecs.server.server import Server
from arcade_ecs.session.session import Session
from arcade_ecs.sharing import days
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.routes import Page, Setting
from arcade_ecs.terminal.scene import Scene


class ServerRoutes(ArcadeRoutes):
    """The whole arcade's routes, with Friends, the lists and a player's name and keys."""

    can_clip = False

    def __init__(
        self, server: Server, player: OnlinePlayer, is_full: Callable[[], bool], app: App
    ) -> None:
        super().__init__(app)
        self._server = server
        self._player = player
        self._is_full = is_full

    def pages(self) -> Sequence[Page]:
        return (
            *super().pages(),
            Page(
                "friends",
                "Friends",
                "See who is here, play with a friend, or watch any game.",
                partial(lobby.Lobby, self.app, self._server, self._player, self.menu.choices),
                partial(lobby.summary, self._server, self._player),
                "yellow bold",
                self._server.listeners,
            ),
            Page(
                "top-tens",
                "Top tens",
                "The best of everybody here, with replays.",
                partial(shared_scores.TopTens, self.app, self._server, self._player),
                partial(shared_scores.summary, self._server),
            ),
        )

    def pages_of_day(self, day: date) -> Sequence[Page]:
        pages = [self._lists_of(day, shared_scores.title_of_day(day))]
        if day == days.today():
            pages.append(self._lists_of(day - days.ONE_DAY, "Yesterday's lists"))
        month = Page(
            "month",
            shared_scores.title_of_month(day),
            shared_scores.ABOUT_THE_MONTH,
            partial(shared_scores.MonthList, self.app, self._server, self._player, day),
        )
        return [*pages, month]

    def _lists_of(self, day: date, title: str) -> Page:
        return Page(
            str(day),
            title,
            "Who leads each of the day's games, and everybody who finished.",
            partial(shared_scores.DayLists, self.app, self._server, self._player, day),
        )

    def settings(self) -> Sequence[Setting]:
        privacy = lobby.privacy_setting(self._server, self._player)
        return [privacy, *identity.settings(self.app, self._server, self._player)]

    def check_room_for(self, game: Game) -> None:
        if game.is_action and self._is_full():
            raise BadInput("The server is too busy for another action game. Try again soon")

    def note_left(self, session: Session) -> None:
        if session.is_in_a_room:
            self.menu.item = "/friends"
        else:
            super().note_left(session)

    def play(self, session: Session, *, is_retake: bool = False) -> Scene:
        return Play(self.app, ServedSolo(self.app, session, is_retake, self._player))
