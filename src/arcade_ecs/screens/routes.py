"""The way to every scene. Most are imported when asked for, so that a named game starts sooner."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from arcade_ecs.contract.game import Game
from arcade_ecs.screens.play.controller import Solo
from arcade_ecs.screens.play.scene import Play
from arcade_ecs.session.playback import Moment, Playback
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.scene import Page, Scene, Setting


class LocalRoutes:
    """A host subclasses this to add its own pages."""

    can_clip = True

    def __init__(self, app: App) -> None:
        self.app = app

    def home(self) -> Scene:
        from arcade_ecs.screens.menu.home import Home

        return Home(self.app)

    def pages(self) -> Sequence[Page]:
        """Those that the menu lists between the games and its own."""
        return ()

    def daily_pages(self, day: date) -> Sequence[Page]:
        """Those that the page of daily games lists under that day's."""
        return ()

    def settings(self) -> Sequence[Setting]:
        return ()

    def play(self, session: Session, again: bool = False) -> Scene:
        return Play(self.app, Solo(self.app, session, again))

    def replay(self, playback: Playback, at: Moment | None = None) -> Scene:
        from arcade_ecs.screens.replay.scene import Replay

        return Replay(self.app, playback, at, paused=at is not None)

    def review(self, playback: Playback, at: Moment) -> Scene:
        from arcade_ecs.screens.replay.reviewing import Reviewing

        return Reviewing(self.app, playback, at)

    def take_back(self, playback: Playback) -> Scene:
        from arcade_ecs.screens.replay.scene import TakingBack

        return TakingBack(self.app, playback, playback.before_move(-1), paused=True)

    def clip(self, recording: Path, until_ms: int | None = None) -> Scene:
        """A dialog to push. It saves the half minute up to that game time, or up to the end."""
        from arcade_ecs.export.clip import Clip

        return Clip(self.app, recording, until_ms)

    def check_room_for(self, game: Game) -> None:
        """Raise BadInput if the host cannot take on another game like this just now."""
