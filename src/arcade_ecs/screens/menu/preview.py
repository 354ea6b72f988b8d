"""The menu's screen: a game that plays itself, or an unfinished one as it was left."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import NamedTuple

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.clock import Clock
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.scheduler import Timer
from arcade_ecs.engine.watchdog import Stuck
from arcade_ecs.engine.world import World
from arcade_ecs.screens.menu.inset import Inset
from arcade_ecs.session.saved_game import restore
from arcade_ecs.storage.library import Entry
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.stage import Stage
from arcade_ecs.view.animation import FRAME_S
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import text_width

REST_S = 20
SETTLE_S = 0.08
"""A game that the cursor only passes over is never started."""
AGAIN_S = 2.5
STILL_MS = 6000
"""Where the player wants no motion, the picture is of this moment of the bot's game."""


class Subject(NamedTuple):
    game: Game
    saved: Entry | None = None
    moves: bool = False


class Preview:
    """Silent and unrecorded. Whatever the game raises ends its preview, and nothing else."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._timers: dict[str, Timer] = {}
        self._subject: Subject | None = None
        self._stage: Stage | None = None
        self._clock: Clock | None = None
        self._inset = Inset()
        self._showing = ExitStack()
        self._turn = 0
        """Goes up as each showing ends, so that what it still had under way is ignored."""
        self.resting = self.failed = False

    @property
    def playing(self) -> bool:
        return self._clock is not None

    def choose(self, subject: Subject | None) -> None:
        if subject != self._subject:
            self._stop()
            self._subject, self.failed = subject, False
            if subject:
                self._after("load", SETTLE_S, self._load)

    def wake(self) -> None:
        """The player has done something."""
        self.resting = False
        self._after("rest", REST_S, self.rest)
        self._guard(self._run)

    def rest(self) -> None:
        self.resting = True
        self._cancel("rest", "again", "frame")
        if self._clock:
            self._guard(self._clock.pause)
            self._app.refresh()

    def close(self) -> None:
        self.choose(None)
        self._cancel("rest")

    def draw(self, canvas: Canvas) -> None:
        if self._stage:
            self._guard(partial(self._draw_view, canvas, self._stage))
        elif self._subject and _has_only_a_picture(self._subject) and not self.failed:
            self._guard(partial(self._draw_picture, canvas, self._subject.game))

    def _draw_view(self, canvas: Canvas, stage: Stage) -> None:
        view = stage.view
        hidden = bool(self._subject and self._subject.saved) and view.hides_in_pause
        paused = self.resting or not self._clock
        size = view.fit(canvas.width, canvas.height)
        draw = partial(stage.draw_view, paused=paused, hidden=hidden)
        self._inset.draw(canvas, size, draw, view.window_colour)

    def _draw_picture(self, canvas: Canvas, game: Game) -> None:
        picture = game.view.picture

        def draw(inside: Canvas) -> None:
            for y, line in enumerate(picture):
                inside.put(0, y, line)

        self._inset.draw(canvas, (max(map(text_width, picture)), len(picture)), draw)

    # Starting and stopping

    def _load(self) -> None:
        subject, turn = self._subject, self._turn
        if subject and not _has_only_a_picture(subject):
            loaded = partial(self._loaded, subject, turn)
            self._app.scheduler.fetch(partial(_world_of, subject), loaded)

    def _loaded(self, subject: Subject, turn: int, world: World | None) -> None:
        if turn != self._turn:
            if world:
                world.close()
        elif world:
            self._stop()
            self._showing.callback(world.close)
            self._guard(partial(self._begin, subject, world))
        else:
            self._fail(turn)
        self._app.refresh()

    def _begin(self, subject: Subject, world: World) -> None:
        game, turn = subject.game, self._turn
        scheduler = self._app.arcade.new_scheduler(partial(self._step_failed, turn))

        def think(job: Callable[[], object], then: Callable[[object], None]) -> None:
            def finish(value: object) -> None:
                if turn == self._turn:
                    then(value)
                    self._app.refresh()

            scheduler.think(job, finish)

        view = game.view(world, think)
        view.bot_plays = True  # Nobody here has the game's keys.
        self._stage = Stage(game.title, view, scheduler.time)
        if subject.moves and game.autopilot and not subject.saved:
            self._clock = Clock(world, self._stepped, self._run, scheduler)
            self._showing.callback(self._clock.close)
            self._run()

    def _run(self) -> None:
        if self._subject and self._clock and not self.resting:
            try:
                self._app.routes.check_room_for(self._subject.game)
            except BadInput:
                self.rest()
                return
            self._clock.resume()
            if self._clock.world.over and "again" not in self._timers:
                self._after("again", AGAIN_S, self._load)

    def _stepped(self) -> None:
        """However fast the game goes, it is drawn at the pace of an animation."""
        self._run()
        if "frame" not in self._timers and not self._app.display.frame.moving:
            self._after("frame", FRAME_S, self._app.refresh)

    def _stop(self) -> None:
        self._turn += 1
        self._cancel("load", "again", "frame")
        self._stage = self._clock = None
        self._inset = Inset()
        self._showing.close()

    def _guard(self, step: Callable[[], None]) -> None:
        try:
            step()
        except Exception:
            self._fail(self._turn)

    def _step_failed(self, turn: int, error: Exception) -> None:
        """An endless loop has held up the whole process, so the host must hear of that."""
        self._fail(turn)
        if isinstance(error, Stuck):
            self._app.fail(error)

    def _fail(self, turn: int) -> None:
        if turn == self._turn:
            self._stop()
            self.failed = True
            self._after("frame", 0, self._app.refresh)

    def _after(self, name: str, wait_s: float, step: Callable[[], None]) -> None:
        def fire() -> None:
            del self._timers[name]
            step()

        self._cancel(name)
        self._timers[name] = self._app.scheduler.call_later(wait_s, fire)

    def _cancel(self, *names: str) -> None:
        for name in names:
            if timer := self._timers.pop(name, None):
                timer.cancel()


def _has_only_a_picture(subject: Subject) -> bool:
    return bool(subject.game.view.picture) and not (subject.game.autopilot or subject.saved)


def _world_of(subject: Subject) -> World | None:
    """This may be slow, so it runs on a thread."""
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
