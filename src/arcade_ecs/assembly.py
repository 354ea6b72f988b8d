"""Puts the whole arcade together: the core, and the features that the core does not know.

Screens are imported when they are asked for, so that a named game starts without the menu, and a
command that shows no screen starts without prompt_toolkit.
"""

from collections.abc import Sequence
from datetime import date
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
from arcade_ecs.terminal.routes import Page
from arcade_ecs.terminal.scene import Scene

if TYPE_CHECKING:
    from arcade_ecs.screens.menu.state import MenuState
    from arcade_ecs.terminal.app import App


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
    is_shared: bool = False,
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
        is_shared=is_shared,
    )


class ArcadeRoutes(CoreRoutes):
    """Adds the menu, daily games, challenges and clips. A server's subclass adds its own pages."""

    _menu: "MenuState | None" = None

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

        return DailyPage(self.app, day, self.pages_of_day)

    def pages_of_day(self, day: date) -> Sequence[Page]:
        """The entries that the page of daily games lists under that day's games."""
        return ()

    def note_left(self, session: Session) -> None:
        self.menu.note_left(session)
        if session.header.daily:
            self.menu.item = f"/{DAILY}"

    def close(self) -> None:
        if self._menu:
            self._menu.mention_unsaved()


def show_daily_page(app: "App", day: date) -> None:
    """The first scene of the command `daily`."""
    assert isinstance(app.routes, ArcadeRoutes)
    app.show(app.routes.daily_page(day))
