"""What `Play` shares with its helpers and its overlays."""

from math import inf

from arcade_ecs.screens.play.controller import Controller
from arcade_ecs.terminal.jobs import Jobs
from arcade_ecs.terminal.stage import key_labels
from arcade_ecs.view.view import ViewContext

STRAY_INPUT_S = 1
"""After a shot, or the end of a game, input may still be meant for the game for this long."""


class PlayContext:
    """A player's game, with its keys and its view."""

    def __init__(self, controller: Controller, jobs: Jobs) -> None:
        app = controller.app
        session = controller.session
        self.app = app
        self.jobs = jobs
        self.controller = controller
        self.session = session
        self.is_lesson = session.game.is_lesson(session.world.options)
        self.keymap = app.arcade.settings.of(session.request.name, session.game).keymap
        self.view_context = ViewContext(
            keys=key_labels(self.keymap),
            seat=controller.seat,
            bot_plays=session.header.autopilot,
            shows_details=False,
        )
        self.stage = app.stage(jobs, session.game, session.world, self.view_context)
        self.view = self.stage.view
        self.additions = app.routes.features.additions(session, controller.seat, jobs)
        self.leads_back = False
        """Whether the menu's key leads to the scene that this game was opened from."""
        self._last_shot_or_result_s = -inf

    def note_shot_or_result(self) -> None:
        self._last_shot_or_result_s = self.app.scheduler.time()

    def is_just_after_shot_or_result(self) -> bool:
        return self.app.scheduler.time() - self._last_shot_or_result_s < STRAY_INPUT_S

    def is_in_a_volley(self) -> bool:
        """Whether the next click or Enter is likely to be one more shot."""
        return self.session.game.is_action and self.is_just_after_shot_or_result()
