"""Whether end screens show their statistics, their code and all their keys."""

from concurrent.futures import Future
from contextlib import suppress

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.screens.play.context import PlayContext

_EVERY_GAME = ""
"""Stands in the place of a game's name, among the kept values."""
_KEPT_NAME = "shows details"


class DetailsToggle:
    """Tells the view of the player's choice, which is stored for all later games."""

    def __init__(self, context: PlayContext) -> None:
        self._context = context
        self._arcade = context.app.arcade
        self._was_toggled = False

    @property
    def are_open(self) -> bool:
        return self._context.view_context.shows_details

    def look_up(self) -> None:
        self._context.jobs.read(self._read, self._take, holds_input=False)

    def _read(self) -> bool:
        if not self._arcade.may_have_scores():
            return False
        return self._arcade.scores.kept().get(_EVERY_GAME, {}).get(_KEPT_NAME) is True

    def _take(self, found: Future[bool]) -> None:
        if not self._was_toggled:
            with suppress(BadInput):  # The player has been told that there are no scores.
                self._context.view_context.shows_details = found.result()

    def toggle(self) -> None:
        arcade = self._arcade
        wanted = not self.are_open
        self._was_toggled = True
        self._context.view_context.shows_details = wanted
        arcade.worker.submit(lambda: arcade.scores.keep(_EVERY_GAME, _KEPT_NAME, wanted))
