"""The scene that plays a recording back."""

from bisect import bisect_left
from collections.abc import Callable

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.scheduler import Timer
from arcade_ecs.storage.playback import Disagreement, Moment, Playback
from arcade_ecs.terminal import dialogs
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.scenes.play import Play
from arcade_ecs.terminal.stage import Stage
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import clock_text

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
SEEK_MS = 5000
FRAME_S = 0.015
SLICE_STEPS = 2000
"""A long seek does this much at a time, and takes keys in between."""


class Replay(Scene):
    """Wakes only when the recording has something new to show. Esc calls `back`."""

    def __init__(
        self, app: App, playback: Playback, back: Callable[[], None] | None = None
    ) -> None:
        self._app, self._playback, self._back = app, playback, back or app.go_home
        self._keymap = app.arcade.settings.keymap
        self._end = Moment(len(playback.recording.lines), playback.recording.length_ms)
        self._target = playback.moment_at(0)
        self._speed: float = 1
        self._paused = self._helping = self._forked = False
        self._anchor = (0.0, 0.0)
        """A game time in milliseconds, and the scheduler's time at which it showed."""
        self._timer: Timer | None = None
        self._stage = self._new_stage()

    def _new_stage(self) -> Stage:
        game, self.world = self._playback.game, self._playback.world
        view = game.view(self.world, self._app.think)
        view.bot_plays = self._playback.recording.header.autopilot
        return Stage(f"{game.title} · replay", view, self._app.scheduler.time)

    def open(self) -> None:
        header = self._playback.recording.header
        spoils = header.ranked and self._playback.game.view.hides_in_pause
        if spoils and self._app.arcade.library.mark_seen(header):
            self._app.tell("This game is unfinished, so now it will not be ranked")
        self._go_to(self._target)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._forked:
            self._playback.close()

    def pause(self) -> None:
        """This also gives up a seek that is under way."""
        self._paused = True
        self._go_to(self._playback.moment)

    # Time

    def _seek(self, time_ms: float) -> None:
        self._go_to(min(self._playback.moment_at(max(int(time_ms), 0)), self._end))

    def _go_to(self, target: Moment) -> None:
        self._target = min(target, self._end)
        self._anchor = (self._target.time_ms, self._app.scheduler.time())
        self._work()

    def _work(self) -> None:
        playback, scheduler = self._playback, self._app.scheduler
        try:
            playback.approach(self._target, SLICE_STEPS)
        except Disagreement as error:
            self._target = self._end = playback.moment
            self._app.tell(f"This recording {error}")
        if playback.world is not self.world:
            self._stage = self._new_stage()
        if self._timer:
            self._timer.cancel()
        time_ms = playback.world.now
        if playback.moment != self._target:
            self._timer = scheduler.call_later(0, self._go_on_seeking)
        elif not self._paused and self._target < self._end:
            next_ms = min(playback.next_ms, self._end.time_ms, time_ms // 1000 * 1000 + 1000)
            wait_s = max((next_ms - time_ms) / 1000 / self._speed, FRAME_S)
            self._timer = scheduler.call_later(wait_s, self._tick)

    def _go_on_seeking(self) -> None:
        self._go_to(self._target)
        self._app.refresh()

    def _tick(self) -> None:
        time_ms, at = self._anchor
        now_ms = round(time_ms + (self._app.scheduler.time() - at) * 1000 * self._speed)
        self._target = min(self._playback.moment_at(now_ms), self._end)
        self._work()
        self._app.refresh()

    def _step(self, direction: int) -> None:
        """Stop just before a move, once the effects of the one before it have ended."""
        stops = self._playback.before_moves
        played = bisect_left(stops, Moment(self._target.lines, 0))
        wanted = max(played + direction, 0)
        self._paused = True
        self._go_to(stops[wanted] if wanted < len(stops) else self._end)

    def _play_on(self) -> None:
        if self._playback.world.over:
            raise BadInput("The game is over here. Step back with , first")
        header, arcade = self._playback.recording.header, self._app.arcade
        arcade.settings.of(header.game, self._playback.game)  # Fail before the world is given away.
        session, self._forked = arcade.fork(self._playback), True
        self._app.show(Play(self._app, session))

    # Input

    def takes(self, key: Key) -> bool:
        return key.name in self._keymap.by_key

    def key(self, key: Key) -> None:
        control = self._keymap.by_key.get(key.name)
        name, now_ms = control.name if control else key.name, self._target.time_ms
        if key.phase == "repeat" and name in ("pause", "space", "help", "enter"):
            return
        if name == "quit":
            self._app.quit()
        elif self._helping:
            self._helping = False
        elif name == "menu":
            self._back()
        elif name == "help":
            self._helping = True
            self.pause()
        elif name in ("pause", "space"):
            self._paused = not self._paused
            self._go_to(self._playback.moment)
        elif name in ("up", "+", "=", "down", "-"):
            index = SPEEDS.index(self._speed) + (-1 if name in ("down", "-") else 1)
            self._speed = SPEEDS[min(max(index, 0), len(SPEEDS) - 1)]
            self._go_to(self._target)
        elif name in ("left", "right"):
            self._seek(now_ms + (SEEK_MS if name == "right" else -SEEK_MS))
        elif name in (",", "."):
            self._step(1 if name == "." else -1)
        elif name in ("home", "end"):
            self._go_to(Moment(0, 0) if name == "home" else self._end)
        elif name in tuple("0123456789"):
            self._seek(self._end.time_ms * int(name) / 10)
        elif name == "enter" and self._playback.moment == self._target:
            try:
                self._play_on()
            except BadInput as error:
                self._app.tell(str(error))

    def draw(self, canvas: Canvas) -> None:
        position = f"{clock_text(self._playback.world.now)}/{clock_text(self._end.time_ms)}"
        state = "PAUSED" if self._paused else f"×{self._speed:g}"
        if self._playback.moment != self._target:
            state = "seeking"
        keys = [("←→", "seek"), (",.", "step"), ("enter", "play on"), ("↑↓", "speed")]
        keys += self._keymap.legend(("pause", "help", "menu", "quit"))
        self._stage.draw(canvas, [(state, position), *keys], self._app.notice, self._paused)
        if self._stage.needed:
            self.pause()
            dialogs.draw_too_small(canvas, self._stage.needed)
        elif self._helping:
            keys += [("0-9", "jump to a tenth"), ("home/end", "either end")]
            about = "Enter starts a new game from the moment that is showing. It is not ranked."
            dialogs.draw_help(canvas, dialogs.help_lines(canvas.width, "Replay", about, keys), 0)
