"""Puts the whole arcade together: the core, and the features that the core does not know.

Screens are imported when they are asked for, so that a named game starts without the menu, and a
command that shows no screen starts without prompt_toolkit.
"""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.scheduler import NewScheduler, Scheduler
from arcade_ecs.screens.routes import CoreRoutes
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.policy import Policy
from arcade_ecs.session.session import Session
from arcade_ecs.sharing.days import DAILY
from arcade_ecs.sharing.policy import SharingPolicy
from arcade_ecs.storage.folders import Folders
from arcade_ecs.storage.recording import LARGEST_BYTES
from arcade_ecs.terminal.jobs import Jobs
from arcade_ecs.terminal.routes import Additions, ExtraKey, Features, Page
from arcade_ecs.terminal.scene import Scene

if TYPE_CHECKING:
    from arcade_ecs.screens.menu.state import MenuState
    from arcade_ecs.sharing.copying import Copier
    from arcade_ecs.storage.results import Row
    from arcade_ecs.terminal.app import App


_ABOUT_EXPORT = (
    "To share a game, `arcade-ecs replay --export game.gif` writes it as an animated picture."
)


def new_policy() -> Policy:
    """The policy for a player on their own machine, for a host that makes its own `Arcade`."""
    return SharingPolicy()


def new_arcade(
    folders: Folders,
    new_scheduler: NewScheduler = Scheduler,
    *,
    threaded: bool = True,
    catalogue: Catalogue | None = None,
    recording_bytes: int = LARGEST_BYTES,
    is_on_a_server: bool = False,
    daily_secret: bytes | None = b"",
) -> Arcade:
    """An arcade with daily games and challenges. `Arcade` and `SharingPolicy` explain the rest."""
    return Arcade(
        folders,
        new_scheduler,
        policy=SharingPolicy(daily_secret),
        threaded=threaded,
        catalogue=catalogue,
        recording_bytes=recording_bytes,
        is_on_a_server=is_on_a_server,
    )


class _AllFeatures(Features):
    """What sharing and export add to a game and to a replay."""

    def __init__(self, app: "App", *, can_clip: bool) -> None:
        self._app = app
        self._can_clip = can_clip
        self._copier: Copier | None = None
        if can_clip:
            self.about_replays = _ABOUT_EXPORT

    def copier(self) -> "Copier":
        from arcade_ecs.sharing.copying import Copier

        self._copier = self._copier or Copier(self._app)
        return self._copier

    def additions(self, session: Session, seat: int | None, jobs: Jobs) -> Additions:
        if not self._app.arcade.policy.is_fixed(session.header):
            return Additions()
        from arcade_ecs.sharing.additions import SharingAdditions

        return SharingAdditions(self._app, self.copier(), session, seat, jobs)

    def another_go(self, session: Session) -> Callable[[], Session] | None:
        if not self._app.arcade.policy.is_fixed(session.header):
            return None
        from arcade_ecs.sharing.additions import another_go

        return another_go(self._app.arcade, session)

    def end_keys(
        self, session: Session, row: "Callable[[], Row]", recording: Callable[[], Path] | None
    ) -> Sequence[ExtraKey]:
        def copy() -> None:
            self.copier().copy_result(session, row())

        is_for_comparing = bool(session.header.first_try or session.header.challenge)
        keys = [ExtraKey("copy", "c y k ctrl-y f6", copy, is_next_step=is_for_comparing)]
        if recording and self._can_clip:
            keys.append(
                ExtraKey("clip", "g i z ctrl-k f7", lambda: self._save_clip(recording(), None))
            )
        return keys

    def replay_keys(self, recording: Path, position_ms: Callable[[], int]) -> Sequence[ExtraKey]:
        if not self._can_clip:
            return ()
        return [ExtraKey("clip", "g", lambda: self._save_clip(recording, position_ms()))]

    def _save_clip(self, recording: Path, until_ms: int | None) -> None:
        from arcade_ecs.export.clip import Clip

        self._app.push(Clip(self._app, recording, until_ms))

    def close(self) -> None:
        if self._copier:
            self._copier.print_latest()


class ArcadeRoutes(CoreRoutes):
    """Adds the menu, daily games, challenges and clips. A server's subclass adds its own pages."""

    can_clip = True
    """Whether to offer clips. A server's player could not fetch the file."""
    remembers_options = True
    """Whether the menu will offer the present game's options again, as the player's own choice."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._all_features = _AllFeatures(app, can_clip=self.can_clip)
        self.features = self._all_features
        self._menu: MenuState | None = None

    @property
    def menu(self) -> "MenuState":
        from arcade_ecs.screens.menu.state import MenuState

        self._menu = self._menu or MenuState(self.app.arcade)
        return self._menu

    def home(self) -> Scene:
        from arcade_ecs.screens.menu.home import Home

        return Home(self.app, self.menu)

    def pages(self) -> Sequence[Page]:
        from arcade_ecs.sharing.pages import menu_entries

        return menu_entries(self.app, self.daily_page)

    def daily_page(self, day: date | None = None) -> Scene:
        from arcade_ecs.sharing.pages import DailyPage

        return DailyPage(self.app, day, self.pages_of_day, self._all_features.copier())

    def pages_of_day(self, day: date) -> Sequence[Page]:
        """The entries that the page of daily games lists under that day's games."""
        return ()

    def note_left(self, session: Session) -> None:
        self.menu.note_left(session, remembers_options=self.remembers_options)
        if session.header.daily:
            self.menu.item = f"/{DAILY}"

    def close(self) -> None:
        if self._menu:
            self._menu.mention_unsaved()
        self._all_features.close()


def show_daily_page(app: "App", day: date) -> None:
    """The first scene of the command `daily`."""
    assert isinstance(app.routes, ArcadeRoutes)
    app.show(app.routes.daily_page(day))
