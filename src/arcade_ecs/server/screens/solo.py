"""A game played alone on a server: others may watch, and no pause gives free thinking time."""

from arcade_ecs.screens.play.controller import Company, Solo
from arcade_ecs.server.lists.fair_play import FairPlay
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.screens.spectating import Audience
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.app import App


class ServedSolo(Solo):
    saves_files = False

    def __init__(self, app: App, session: Session, is_retake: bool, player: OnlinePlayer) -> None:
        super().__init__(app, session, is_retake=is_retake)
        self._player = player
        self._audience = Audience(app, player)
        self._fair_play = FairPlay(session, app.scheduler.wall_time)

    def open(self) -> None:
        super().open()
        self._player.show(self.session)
        self._player.on_result()  # A try has begun, or an open round goes on.
        self._audience.open()

    def close(self) -> None:
        self._audience.close()
        self._player.show(None)
        self._fair_play.end_pause()
        super().close()
        self._player.on_result()  # A try may have been given up, or a round left open.

    def look_away(self) -> None:
        super().look_away()
        self._fair_play.begin_pause()
        self.pause_heading = (
            "PAUSED, but the time counts" if self._fair_play.is_timing else "PAUSED"
        )

    def look_back(self) -> None:
        if self._player.session is not self.session:  # Another game has stood over it.
            self._player.show(self.session)
        self._fair_play.end_pause()
        super().look_back()

    def company(self) -> Company:
        return Company(audience=self._audience.words())
