"""What the arcade shows around a running game: its hints, and where it stands in the scores."""

from concurrent.futures import Future
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action
from arcade_ecs.screens import panels
from arcade_ecs.screens.dialogs import Help, leading_back
from arcade_ecs.screens.play.controller import Controller
from arcade_ecs.terminal.jobs import Jobs
from arcade_ecs.terminal.stage import Legend
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.keymap import Hint, Keymap
from arcade_ecs.view.text import Text
from arcade_ecs.view.view import View

if TYPE_CHECKING:
    from arcade_ecs.screens.play.ending import Ending
    from arcade_ecs.sharing.codes import Challenge
    from arcade_ecs.sharing.day_timer import DayTimer
    from arcade_ecs.sharing.shared_games import Day
    from arcade_ecs.storage.score_pages import Placing

_HINTS_BEFORE_STANDING = 3
_AT_THE_END = {"watch": "wey", "copy": "cyk", "clip": "giz"}
"""Each takes the first of its keys that does nothing else once a game is over."""


class _Scores(NamedTuple):
    placing: "Placing"
    today: "Day | None" = None


class PlayPage:
    def __init__(self, jobs: Jobs, controller: Controller, view: View[Any], keymap: Keymap) -> None:
        self._jobs = jobs
        self._controller, self._view, self._keymap = controller, view, keymap
        self._app, self._session = controller.app, controller.session
        self._hints_for = lru_cache(64)(keymap.legend)
        self.leads_back = False
        """Whether the menu's key leads to the scene that this game was opened from."""
        self._is_best, self._first_count = False, self._session.world.result_count
        self._first_result = self._session.world.result
        self._announced: set[str] = set()
        """The names of medals. One result can be looked up again, as a winner plays on."""
        self._day_timer: DayTimer | None = None

    def _legend(self, names: tuple[str, ...], every_key: bool = False) -> list[Hint]:
        hints = self._hints_for(names, every_key)
        return leading_back(hints) if self.leads_back else hints

    @cached_property
    def _challenge(self) -> "Challenge | None":
        if code := self._session.header.challenge:
            from arcade_ecs.sharing.codes import decode

            with suppress(BadInput):  # The game has been upgraded since it was begun.
                return decode(code, self._app.arcade.catalogue)
        return None

    @cached_property
    def _ending(self) -> "Ending":
        from arcade_ecs.screens.play.ending import Ending  # Not needed for the first frame.

        return Ending(self._session, self._view.seat, self._challenge)

    def look_up_scores(self) -> None:
        """In the background. The view is then told of the best, and of the last result's place."""
        app, session, world = self._app, self._session, self._session.world
        count, over, header = world.result_count, world.over, session.header

        def ask() -> _Scores:
            found = _Scores(
                app.arcade.scores.placing(header, count - 1, session.game, is_over=over)
            )
            if not (count and header.first_try):
                return found
            from arcade_ecs.sharing.shared_games import SharedGames

            return found._replace(today=SharedGames(app.arcade).day())

        def show(future: Future[_Scores]) -> None:
            if session.is_open and count == world.result_count:
                with suppress(BadInput):
                    self._take(future.result(), is_old)

        is_old = count == self._first_count and world.result in (None, self._first_result)
        self._is_best = False
        self._jobs.read(ask, show, holds_input=False)

    def _take(self, found: _Scores, is_old: bool) -> None:
        app, session, placing = self._app, self._session, found.placing
        self._is_best, self._view.standing = placing.is_best, placing.standing
        for row in () if session.header.daily else placing.top[:1]:
            self._view.best_so_far = row.score or 0, row.words
        has_daily_result = session.header.first_try and session.world.result
        if session.world.over or has_daily_result:
            self._ending.placing = placing
            self._ending.today = found.today
        if has_daily_result and session.world.over and not self._day_timer:
            from arcade_ecs.sharing.day_timer import DayTimer

            self._day_timer = DayTimer(app, self._jobs, app.refresh)
            self._day_timer.start()
        if has_daily_result:
            app.to_print[session.header.id] = self._ending.text()
        medals = [medal for medal in placing.new_medals if medal.name not in self._announced]
        self._announced |= {medal.name for medal in medals}
        if medals and not (is_old or session.world.over):
            from arcade_ecs.screens.play.ending import medal_words

            app.tell(f"★ {medal_words(medals)}")

    def remark(self) -> tuple[str, str] | None:
        """What the game does not count for, and why."""
        counts, header = self._session.counts(self._view.seat), self._session.header
        if self._challenge and not self._session.world.over:
            from arcade_ecs.screens.play.ending import to_beat

            kind = "daily" if counts.bests else "unranked"
            return f"{kind} · {to_beat(self._challenge, self._session)}", ""
        if not counts.bests:
            why = "second try" if self._controller.again else counts.why
            return "unranked", "" if self._challenge else why
        if header.own_level:
            return "own level", header.level.partition(", ")[2]
        if counts.why:
            return "no top ten", counts.why
        return ("daily", "") if header.first_try and not self._session.world.over else None

    def hints(self) -> Legend:
        is_best = self._is_best and self._session.world.result and self._view.ranked
        standing = [("★", "best yet")] if is_best else []
        standing += [("●", aside)] if (aside := self._controller.aside()) else []
        if self._session.world.over:
            (new, *after), more = self._last_keys()
            return [*standing, new, *more, *after]
        pauses = self._controller.can_pause or self._session.game.needs_pause
        common = self._legend(("help", "quit", *["pause"] * pauses, "menu"))
        if self._session.header.autopilot:
            return [("bot" if self._session.header.bot else "autopilot", "plays"), *common]
        hints = self._legend(tuple(self._view.hints()))
        return [
            *hints[:_HINTS_BEFORE_STANDING],
            *standing,
            *hints[_HINTS_BEFORE_STANDING:],
            *common,
        ]

    def pause_keys(self) -> Legend:
        return [(self._keymap.label("pause"), "go on"), *self._legend(("menu", "quit"))]

    def draw_pause(self, canvas: Canvas) -> None:
        panels.draw_question(canvas, self._controller.pause_heading, self.pause_keys())

    def help(self) -> Help:
        title, keys = self._session.game.title, self._legend(tuple(self._keymap.controls), True)
        if remark := self.remark():
            title += f" ({': '.join(filter(None, remark))})"
        keys = [*keys, *(self._last_keys()[0][1:] if self._session.world.over else ())]
        words = self._view.help, self._view.mouse_help * self._view.has_mouse
        return Help(self._app, title, "\n\n".join(filter(None, words)), keys, self._keymap)

    # Once the game is over

    @cached_property
    def end_keys(self) -> dict[str, str]:
        """What each key does. One that moved or fired in the game is free by now."""
        controller, found = self._controller, dict[str, str]()
        taken = {key for key, c in self._keymap.by_key.items() if not isinstance(c.action, Action)}
        offered = {"watch": controller.has_recording, "copy": True}
        offered["clip"] = controller.has_recording and self._app.routes.can_clip
        for name in filter(offered.get, _AT_THE_END):
            for key in [key for key in _AT_THE_END[name] if key not in (*taken, *found)][:1]:
                found[key] = name
        return found

    def _last_keys(self) -> tuple[list[Hint], list[Hint]]:
        """The arcade's own, and then the game's and the ways out."""
        controls, new = self._keymap.controls, self._legend(("new",))[0]
        if self._session.header.daily:
            new = new._replace(caption="practise")
        elif self._session.header.challenge:
            new = new._replace(caption="try again")
        commands = [name for name in self._view.hints() if controls[name].action is None]
        more = tuple(name for name in dict.fromkeys((*commands, "menu", "quit")) if name != "new")
        return [new, *(Hint(*entry) for entry in self.end_keys.items())], self._legend(more)

    def feet(self, columns: int, lines: int) -> list[list[Text]]:
        if not self._session.world.over:
            return []
        return self._ending.feet((columns, lines), self.remark(), *self._last_keys())

    def copy(self) -> None:
        self._app.share(self._session.header.id, self._ending.text())
