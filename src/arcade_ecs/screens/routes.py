"""The way to the scenes of the core: a game, and its replay. There is no menu here."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from arcade_ecs.contract.game import Game
from arcade_ecs.session.session import Session
from arcade_ecs.storage.folders import save_exports
from arcade_ecs.terminal.routes import Features, Page, Setting
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.view.canvas import Canvas

if TYPE_CHECKING:
    from arcade_ecs.session.playback import Moment, Playback
    from arcade_ecs.terminal.app import App


class CoreRoutes:
    """A subclass adds a menu and features. Each scene is imported when it is first asked for."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.features = Features()

    def home(self) -> Scene:
        """Where leaving the last scene leads."""
        return _Exit(self.app)

    def pages(self) -> Sequence[Page]:
        """The entries that a menu lists between the games and its own pages."""
        return ()

    def settings(self) -> Sequence[Setting]:
        """The rows that a menu adds to its page of settings."""
        return ()

    def play(self, session: Session, *, is_retake: bool = False) -> Scene:
        """A retake, as after a move that was taken back, starts without a pause."""
        from arcade_ecs.screens.play.controller import Solo
        from arcade_ecs.screens.play.scene import Play

        return Play(self.app, Solo(self.app, session, is_retake=is_retake))

    def replay(self, playback: "Playback", at: "Moment | None" = None) -> Scene:
        """A replay runs from the start, or stands paused at the given moment."""
        from arcade_ecs.screens.replay.scene import Replay

        return Replay(self.app, playback, at, paused=at is not None)

    def review(self, playback: "Playback", at: "Moment") -> Scene:
        from arcade_ecs.screens.replay.reviewing import Reviewing

        return Reviewing(self.app, playback, at)

    def take_back(self, playback: "Playback") -> Scene:
        """The scene that leads to a new game from before the recording's last move."""
        from arcade_ecs.screens.replay.scene import TakingBack

        return TakingBack(self.app, playback, playback.before_move(-1), paused=True)

    def save_files(self, game: str, files: Mapping[str, bytes]) -> str:
        """Hand the player files for other programs, by suffix, and say how that went."""
        return save_exports(self.app.arcade.folders.exports, game, files)

    def check_room_for(self, game: Game) -> None:
        """Raise BadInput if the host cannot take on another game like this just now."""

    def note_left(self, session: Session) -> None:
        """The player has left this game."""

    def close(self) -> None:
        """The application has ended. Notices that are given here are printed."""


class _Exit(Scene):
    """Quits, since there is no menu to go back to."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._app = app

    def open(self) -> None:
        self.jobs.after(0, self._app.quit)

    def draw(self, canvas: Canvas) -> None:
        """The screen stays blank."""
