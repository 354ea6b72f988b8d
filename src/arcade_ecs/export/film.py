"""A recording with no keys and no timers. Whoever films it says when the next picture comes."""

from collections.abc import Iterator

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session.playback import KEYFRAME_STEPS, Moment, Playback
from arcade_ecs.terminal.stage import Stage
from arcade_ecs.view.canvas import Canvas

IDLE_MS = 30_000
"""After this long without a move, pictures come further and further apart."""
CLOSING_MS = 5000
"""The most that animations may run on after the recording's end."""
HOLD_MS = 2000
"""How long the last picture of a recording stays."""


class Film:
    """From one game time to another, or to the end. It needs no application, nor its thread."""

    def __init__(self, playback: Playback, from_ms: int = 0, to_ms: int | None = None) -> None:
        self.playback, self._from_ms, self._now_ms = playback, from_ms, from_ms
        self._is_cut_short = to_ms is not None and to_ms < playback.end.time_ms
        self._to_ms = to_ms if to_ms is not None and self._is_cut_short else playback.end.time_ms
        lines = playback.recording.lines()
        self._moves_ms = (line.time_ms for line in lines if line.kind in ("act", "result"))
        self._last_move_ms = self._next_move_ms = 0
        self._moving = False
        self._stage = self._new_stage()

    def _new_stage(self) -> Stage:
        self.world, game = self.playback.world, self.playback.game
        view = game.view(self.world)
        view.bot_plays = True
        stage = Stage(game.title, view, lambda: self._now_ms / 1000)
        stage.seat = self.playback.header.seat
        return stage

    @property
    def time_ms(self) -> int:
        """Since its first picture."""
        return self._now_ms - self._from_ms

    @property
    def length_ms(self) -> int:
        """Ask it after the last picture."""
        return self.time_ms + (0 if self._is_cut_short else HOLD_MS)

    @property
    def progress(self) -> float:
        return min(self.time_ms / max(self._to_ms - self._from_ms, 1), 1)

    def size_from(self, columns: int, lines: int) -> tuple[int, int]:
        """That size, or the least above it in which the game fits."""
        width, height = self._stage.view.fit(columns, lines - 1)
        return max(width, columns), max(height + 1, lines)

    def check_fit(self, columns: int, lines: int) -> None:
        if (least := self.size_from(columns, lines)) != (columns, lines):
            raise BadInput(
                f"{columns}x{lines} is too small for this game; "
                f"give --size {least[0]}x{least[1]} or more"
            )

    def wind(self) -> Iterator[None]:
        """Go to the first picture, a little at a time."""
        while not self.playback.approach(Moment(self._from_ms), KEYFRAME_STEPS):
            yield
        self._go_to(self._from_ms)

    def advance(self, frame_ms: int) -> bool:
        """Go on by this much or more, to a moment that may look different. False at the end."""
        now = self._now_ms
        if now >= self._to_ms:
            if self._is_cut_short or not self._moving or now >= self._to_ms + CLOSING_MS:
                return False
            self._now_ms += frame_ms
            return True
        while self._next_move_ms <= now:
            self._last_move_ms = self._next_move_ms
            self._next_move_ms = next(self._moves_ms, self._to_ms)
        next_ms = now if self._moving else min(self.playback.next_ms, now // 1000 * 1000 + 1000)
        idle_ms = now - max(self._last_move_ms, self._from_ms) - IDLE_MS
        next_ms = min(max(next_ms, now + idle_ms // 10), self._next_move_ms)
        self._go_to(min(max(next_ms, now + frame_ms), self._to_ms))
        return True

    def _go_to(self, time_ms: int) -> None:
        self._now_ms = time_ms
        self.playback.seek(time_ms)
        if self.playback.world is not self.world:
            self._stage = self._new_stage()

    def draw(self, canvas: Canvas) -> None:
        self._stage.draw(canvas, ())
        self._moving = canvas.frame.moving
        if self._stage.needed:
            self.check_fit(canvas.width, canvas.height)
