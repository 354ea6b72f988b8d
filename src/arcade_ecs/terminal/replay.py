"""The scene that plays a recording back."""

import asyncio

from arcade_ecs.storage.playback import Disagreement, Playback
from arcade_ecs.terminal import dialogs
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.keys import Key
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.stage import Stage
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.keymap import Keymap
from arcade_ecs.view.text import clock_text

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
SEEK_MS = 5000
FRAME_S = 0.015


class Replay(Scene):
    """Wakes only when the recording has something new to show."""

    def __init__(self, app: App, playback: Playback, keymap: Keymap) -> None:
        self._app, self._playback, self._keymap = app, playback, keymap
        self._length_ms = playback.recording.length_ms
        self._speed: float = 1
        self._paused = self._helping = False
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._stage = self._new_stage()
        self._go_to(0)

    def _new_stage(self) -> Stage:
        game = self._playback.game
        return Stage(f"{game.title} · replay", game.view(self._playback.world, self._app.think))

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._playback.close()

    def pause(self) -> None:
        self._go_to(self._position_ms(), paused=True)

    def _position_ms(self) -> float:
        time_ms, at = self._anchor
        return time_ms + (0 if self._paused else (self._loop.time() - at) * 1000 * self._speed)

    def _go_to(self, time_ms: float, paused: bool | None = None) -> None:
        playback = self._playback
        self._paused = self._paused if paused is None else paused
        time_ms = min(max(time_ms, 0), self._length_ms)
        self._anchor = (time_ms, self._loop.time())
        try:
            playback.seek(int(time_ms))
        except Disagreement as error:
            self._length_ms = playback.world.now
            self._app.tell(f"This recording {error}")
        if playback.world is not self._stage.view.world:
            self._stage = self._new_stage()
        if self._timer:
            self._timer.cancel()
        if not self._paused and time_ms < self._length_ms:
            next_ms = min(playback.next_ms, self._length_ms, time_ms // 1000 * 1000 + 1000)
            wait_s = max((next_ms - time_ms) / 1000 / self._speed, FRAME_S)
            self._timer = self._loop.call_later(wait_s, self._tick)

    def _tick(self) -> None:
        self._go_to(self._position_ms())
        self._app.refresh()

    def key(self, key: Key) -> None:
        control = self._keymap.by_key.get(key.name)
        name, now_ms = control.name if control else key.name, self._position_ms()
        if key.phase == "repeat" and name in ("pause", "space", "help"):
            return
        if name == "quit":
            self._app.quit()
        elif self._helping:
            self._helping = False
        elif name == "menu":
            self._app.go_home()
        elif name == "help":
            self._helping = True
            self.pause()
        elif name in ("pause", "space"):
            self._go_to(now_ms, paused=not self._paused)
        elif name in ("up", "+", "=", "down", "-"):
            index = SPEEDS.index(self._speed) + (-1 if name in ("down", "-") else 1)
            self._speed = SPEEDS[min(max(index, 0), len(SPEEDS) - 1)]
            self._go_to(now_ms)
        elif name in ("left", "right"):
            self._go_to(min(now_ms, self._length_ms) + (SEEK_MS if name == "right" else -SEEK_MS))
        elif name in ("home", "end"):
            self._go_to(0 if name == "home" else self._length_ms)
        elif name in "0123456789":
            self._go_to(self._length_ms * int(name) / 10)

    def takes(self, key: Key) -> bool:
        return key.name in self._keymap.by_key

    def draw(self, canvas: Canvas) -> None:
        position = f"{clock_text(self._playback.world.now)}/{clock_text(self._length_ms)}"
        state = "PAUSED" if self._paused else f"×{self._speed:g}"
        keys = [
            ("←→", "seek"),
            ("↑↓", "speed"),
            *self._keymap.legend(("pause", "help", "menu", "quit")),
        ]
        self._stage.draw(canvas, [(state, position), *keys], self._app.notice)
        if self._stage.needed:
            self.pause()
            dialogs.draw_too_small(canvas, self._stage.needed)
        elif self._helping:
            keys += [("0-9", "jump to a tenth"), ("home/end", "either end")]
            dialogs.draw_help(canvas, dialogs.help_lines(canvas.width, "Replay", "", keys), 0)
