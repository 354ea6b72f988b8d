"""Copies results for friends. No terminal says whether it allows that, so they are printed too."""

from arcade_ecs.session.session import Session
from arcade_ecs.sharing import days
from arcade_ecs.sharing.shared_games import SharedGames
from arcade_ecs.sharing.sharing_text import sharing_text
from arcade_ecs.storage.results import Row
from arcade_ecs.terminal.app import App

MOST_PRINTED = 5


class Copier:
    """There is one for each application. It holds the results that are printed on quitting."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.to_print: dict[str, str] = {}
        """The texts, by the game or the day that they are about."""
        self._streaks: dict[str, int] = {}
        """The days in a row that each first try has brought, by the id of its game."""

    def copy(self, subject: str, text: str) -> None:
        app = self._app
        also_printed = ". It is also printed when you quit" if app.arcade.can_quit else ""

        def confirm() -> None:
            app.tell(f"Copied{also_printed}")

        self.to_print.pop(subject, None)  # So that it becomes the latest.
        self.to_print[subject] = text
        app.tell(f"Copied, if your terminal allows it{also_printed}")
        app.copy_to_clipboard(text, confirm)

    def copy_result(self, session: Session, row: Row) -> None:
        self.copy(session.header.id, self._text_of(session, row))

    def keep_first_try(self, session: Session, row: Row, streak: int) -> None:
        """The result of a first try is printed even if the player does not copy it."""
        self._streaks[session.header.id] = streak
        self.to_print[session.header.id] = self._text_of(session, row)

    def print_latest(self) -> None:
        """A day's text holds several results, and each result is printed once."""
        results = [result for text in self.to_print.values() for result in text.split("\n\n")]
        for result in list(dict.fromkeys(results))[-MOST_PRINTED:]:
            self._app.arcade.notices.tell(f"{result}\n")

    def _text_of(self, session: Session, row: Row) -> str:
        header = session.header
        return sharing_text(
            row,
            session.game,
            self._streaks.get(header.id, 0),
            by_bot=header.autopilot,
            is_server_daily=days.is_server_daily(header),
            site=SharedGames(self._app.arcade).site,
        )
