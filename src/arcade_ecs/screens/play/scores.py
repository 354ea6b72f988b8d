"""Looks up, in the background, the player's best and where their latest result stands."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.screens.play.context import PlayContext

if TYPE_CHECKING:
    from arcade_ecs.contract.results import Medal
    from arcade_ecs.storage.score_pages import Placing


def medal_words(medals: "Sequence[Medal]") -> str:
    """Names the hardest of some new medals, with what earned it, and counts the others."""
    *others, hardest = medals
    words = f"★ New medal: {hardest.name} ({hardest.feat})"
    return f"{words} and {len(others)} more" if others else words


class Scores:
    """Tells the view what was found, and the player of medals that come before the game's end."""

    def __init__(self, context: PlayContext) -> None:
        self._context = context
        self.is_best = False
        """Whether the latest result is the player's best."""
        self.final_placing: Placing | None = None
        """Where the result of a game that is over stands, once that is known."""
        self._count_at_opening = context.session.world.result_count
        self._result_at_opening = context.session.world.result
        self._announced_medals: set[str] = set()
        """By name. One result can be looked up again, as a winner plays on."""

    def look_up(self) -> None:
        context = self._context
        session = context.session
        count = session.world.result_count
        is_over = session.world.over

        def read() -> "Placing | None":
            arcade = context.app.arcade
            if not arcade.may_have_scores():
                return None
            return arcade.scores.placing(session.header, count - 1, session.game, is_over=is_over)

        self.is_best = False
        context.additions.look_up()
        take = partial(self._take, count, is_news=self._has_a_new_result())
        context.jobs.read(read, take, holds_input=False)

    def _has_a_new_result(self) -> bool:
        """A game that was resumed may have brought a result with it."""
        world = self._context.session.world
        if world.result_count != self._count_at_opening:
            return True
        return world.result not in (None, self._result_at_opening)

    def _take(self, count: int, found: "Future[Placing | None]", *, is_news: bool) -> None:
        session = self._context.session
        if session.is_open and count == session.world.result_count:
            with suppress(BadInput):  # The player has been told that there are no scores.
                if placing := found.result():
                    self._show(placing, is_news=is_news)

    def _show(self, placing: "Placing", *, is_news: bool) -> None:
        context = self._context
        world = context.session.world
        if context.is_lesson:  # A lesson has no place among results, but may earn a medal.
            placing = structs.replace(
                placing, top=(), place=None, row=None, standing_words="", open_medals=()
            )
        self.is_best = placing.is_best and world.result is not None
        context.view_context.standing = placing.standing_words
        if placing.top and context.additions.shows_best:
            best = placing.top[0]
            context.view_context.best_so_far = (best.games_score or 0, best.words)
        if world.over:
            self.final_placing = placing
        medals = [one for one in placing.new_medals if one.name not in self._announced_medals]
        self._announced_medals.update(medal.name for medal in medals)
        if medals and is_news and not world.over:
            context.app.tell(medal_words(medals))
