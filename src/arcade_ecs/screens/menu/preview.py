"""The picture beside the list: a game that plays itself, or an unfinished one as it was left."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import NamedTuple

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.clock import Clock
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.watchdog import Stuck
from arcade_ecs.engine.world import World
from arcade_ecs.screens.menu.inset import Inset
from arcade_ecs.session.saved_game import restore
from arcade_ecs.storage.library import Entry
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.jobs import Jobs
from arcade_ecs.terminal.stage import Stage
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.frame import FRAME_S
from arcade_ecs.view.text import text_width

REST_S = 20
"""After this long without input, the demo stands still."""
SETTLE_S = 0.08
"""A game that the cursor only passes over is never started."""
AGAIN_S = 2.5
"""The wait between the end of one demo and the next."""
STILL_MS = 6000
"""Where the player wants no motion, the picture is of this moment of the bot's game."""


class Subject(NamedTuple):
    """What is to be previewed: a saved game, or else a demo, which may be a still picture."""

    game: Game
    saved: Entry | None = None
    moves: bool = False


class Preview:
    """Shows one subject after another, and rests when the player has been idle for a while."""

    def __init__(self, app: App, jobs: Jobs) -> None:
        """`jobs` are those of the page that shows the preview."""
        self._app = app
        self._jobs = jobs
        self._showing: _Showing | None = None
        self.resting = False

    @property
    def playing(self) -> bool:
        return bool(self._showing and self._showing.clock)

    @property
    def failed(self) -> bool:
        return bool(self._showing and self._showing.failed)

    def choose(self, subject: Subject | None) -> None:
        showing = self._showing
        if subject == (showing.subject if showing else None):
            return
        if showing:
            showing.stop()
        self._showing = _Showing(self._app, self, subject) if subject else None

    def wake(self) -> None:
        """The player has done something."""
        self.resting = False
        self._jobs.after(REST_S, self.rest)
        if self._showing:
            self._showing.wake()

    def rest(self) -> None:
        self.resting = True
        self._jobs.cancel(self.rest)
        if self._showing:
            self._showing.rest()

    def close(self) -> None:
        self.choose(None)
        self._jobs.cancel(self.rest)

    def draw(self, canvas: Canvas) -> None:
        if self._showing:
            self._showing.draw(canvas)


class _Showing:
    """The silent, unrecorded run of one subject. An error in the game ends nothing but this."""

    def __init__(self, app: App, preview: Preview, subject: Subject) -> None:
        self._app = app
        self._preview = preview
        self.subject = subject
        self.clock: Clock | None = None
        self.failed = False
        self._scheduler = app.arcade.new_scheduler(self._step_failed)
        self._jobs = Jobs(app, self._scheduler)
        self._stage: Stage | None = None
        self._inset = Inset()
        self._to_close = ExitStack()
        self._jobs.after(SETTLE_S, self._load)

    def wake(self) -> None:
        self._guard(self._run)

    def rest(self) -> None:
        if self.clock:
            self._jobs.cancel(self._load, self._app.refresh)
            self._guard(self.clock.pause)
            self._app.refresh()

    def stop(self) -> None:
        self._jobs.cancel_all()
        self._stage = None
        self.clock = None
        self._inset = Inset()
        self._to_close.close()

    def draw(self, canvas: Canvas) -> None:
        if self._stage:
            self._guard(partial(self._draw_view, canvas, self._stage))
        elif _has_only_a_picture(self.subject) and not self.failed:
            self._guard(partial(self._draw_picture, canvas))

    def _draw_view(self, canvas: Canvas, stage: Stage) -> None:
        view = stage.view
        hidden = bool(self.subject.saved) and view.hides_in_pause
        paused = self._preview.resting or not self.clock
        size = view.fit(canvas.width, canvas.height)
        draw = partial(stage.draw_view, paused=paused, hidden=hidden)
        self._inset.draw(canvas, size, draw, view.window_colour)

    def _draw_picture(self, canvas: Canvas) -> None:
        picture = self.subject.game.view.picture

        def draw(inside: Canvas) -> None:
            for y, line in enumerate(picture):
                inside.put(0, y, line)

        self._inset.draw(canvas, (max(map(text_width, picture)), len(picture)), draw)

    def _load(self) -> None:
        if not _has_only_a_picture(self.subject):
            self._jobs.compute(partial(_world_of, self.subject), self._begin, in_this_process=True)

    def _begin(self, world: World | None) -> None:
        if world is None:
            self._fail()
            return
        self.stop()
        self._to_close.callback(world.close)
        self._guard(partial(self._show, world))

    def _show(self, world: World) -> None:
        game = self.subject.game
        self._stage = self._app.stage(self._jobs, game, world)
        if self.subject.moves and game.autopilot and not self.subject.saved:
            self.clock = Clock(world, self._stepped, self._run, self._scheduler)
            self._to_close.callback(self.clock.close)
            self._run()

    def _run(self) -> None:
        """Let the demo go on if the host has room for it, and plan the next once it is over."""
        if not self.clock or self._preview.resting:
            return
        try:
            self._app.routes.check_room_for(self.subject.game)
        except BadInput:
            self._preview.rest()
            return
        self.clock.resume()
        if self.clock.world.over and not self._jobs.is_scheduled(self._load):
            self._jobs.after(AGAIN_S, self._load)

    def _stepped(self) -> None:
        """However fast the game goes, it is drawn at the pace of an animation."""
        self._run()
        if not (self._jobs.is_scheduled(self._app.refresh) or self._app.display.frame.moving):
            self._jobs.after(FRAME_S, self._app.refresh)

    def _guard(self, step: Callable[[], None]) -> None:
        try:
            step()
        except Exception:
            self._fail()

    def _step_failed(self, error: Exception) -> None:
        """An endless loop has held up the whole process, so the host must hear of that."""
        self._fail()
        if isinstance(error, Stuck):
            self._app.fail(error)

    def _fail(self) -> None:
        """The failure may come in the middle of a frame, so the next frame is drawn later."""
        self.stop()
        self.failed = True
        self._app.scheduler.call_later(0, self._app.refresh)


def _has_only_a_picture(subject: Subject) -> bool:
    return bool(subject.game.view.picture) and not (subject.game.autopilot or subject.saved)


def _world_of(subject: Subject) -> World | None:
    """The world to show, or None if the game fails. Making it may be slow, so a thread does."""
    game, saved, moves = subject
    with suppress(Exception, SystemExit), ExitStack() as undo:
        if saved:
            return restore(saved.recording, game)[0].world
        has_bot = game.autopilot is not None
        world = game.start(seed=None if moves else 1, autopilot=has_bot, **game.demo_options)
        undo.callback(world.close)
        if has_bot and not moves:
            world.run(STILL_MS, results=1)
        undo.pop_all()
        return world
    return None
