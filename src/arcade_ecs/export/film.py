"""A recording with no keys and no timers. Whoever films it says when the next picture comes."""

from collections.abc import Iterator

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session.playback import KEYFRAME_STEPS, Moment, Playback
from arcade_ecs.terminal.stage import Stage
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.view import ViewContext

IDLE_MS = 30_000
"""After this long without a move, pictures come further and further apart."""
CLOSING_MS = 5000
"""The most that animations may run on after the recording's end."""
HOLD_MS = 2000
"""How long the last picture of a recording stays."""


class Film:
    """A recording from one game time to another, or to its end.

    A film needs no application, so it can be drawn on any thread.
    """

    def __init__(self, playback: Playback, from_ms: int = 0, to_ms: int | None = None) -> None:
        self.playback = playback
        end_ms = playback.end.time_ms
        self._from_ms = from_ms
        self._now_ms = from_ms
        self._to_ms = end_ms if to_ms is None else min(to_ms, end_ms)
        self._is_cut_short = self._to_ms < end_ms
        lines = playback.recording.lines()
        self._moves_ms = (line.time_ms for line in lines if line.kind in ("act", "result"))
        self._last_move_ms = 0
        self._next_move_ms = 0
        self._is_animating = False
        self._stage = self._new_stage()

    def _new_stage(self) -> Stage:
        game = self.playback.game
        self.world = self.playback.world
        stage = Stage.of(game, self.world, ViewContext(bot_plays=True), lambda: self._now_ms / 1000)
        stage.seat = self.playback.header.seat
        return stage

    @property
    def time_ms(self) -> int:
        """The time since the first picture."""
        return self._now_ms - self._from_ms

    @property
    def length_ms(self) -> int:
        """The whole running time, which is known only after the last picture."""
        return self.time_ms if self._is_cut_short else self.time_ms + HOLD_MS

    @property
    def progress(self) -> float:
        return min(self.time_ms / max(self._to_ms - self._from_ms, 1), 1)

    def size_from(self, columns: int, lines: int) -> tuple[int, int]:
        """The given size, or the least above it in which the game fits."""
        width, height = self._stage.view.fit(columns, lines - 1)
        return max(width, columns), max(height + 1, lines)

    def check_fit(self, columns: int, lines: int) -> None:
        least_columns, least_lines = self.size_from(columns, lines)
        if (least_columns, least_lines) != (columns, lines):
            raise BadInput(
                f"{columns}x{lines} is too small for this game; "
                f"give --size {least_columns}x{least_lines} or more"
            )

    def wind(self) -> Iterator[None]:
        """Go to the first picture, a little at a time."""
        while not self.playback.approach(Moment(self._from_ms), KEYFRAME_STEPS):
            yield
        self._go_to(self._from_ms)

    def advance(self, frame_ms: int) -> bool:
        """Go on by this much or more, to a moment that may look different. False at the end."""
        if self._now_ms >= self._to_ms:
            return self._run_on(frame_ms)
        while self._next_move_ms <= self._now_ms:
            self._last_move_ms = self._next_move_ms
            self._next_move_ms = next(self._moves_ms, self._to_ms)
        next_ms = max(self._next_change_ms(), self._now_ms + frame_ms)
        self._go_to(min(next_ms, self._to_ms))
        return True

    def _run_on(self, frame_ms: int) -> bool:
        """Let the animations at the end of the recording finish. False once they have."""
        is_out_of_time = self._now_ms >= self._to_ms + CLOSING_MS
        if self._is_cut_short or not self._is_animating or is_out_of_time:
            return False
        self._now_ms += frame_ms
        return True

    def _next_change_ms(self) -> int:
        """The next moment that is worth a picture. No move is ever passed over."""
        now_ms = self._now_ms
        if self._is_animating:
            change_ms = now_ms
        else:
            next_second_ms = now_ms // 1000 * 1000 + 1000  # A clock on the screen ticks then.
            change_ms = min(self.playback.next_ms, next_second_ms)
        idle_ms = now_ms - max(self._last_move_ms, self._from_ms) - IDLE_MS
        change_ms = max(change_ms, now_ms + idle_ms // 10)
        return min(change_ms, self._next_move_ms)

    def _go_to(self, time_ms: int) -> None:
        self._now_ms = time_ms
        self.playback.seek(time_ms)
        if self.playback.world is not self.world:
            self._stage = self._new_stage()

    def draw(self, canvas: Canvas) -> None:
        self._stage.draw(canvas, ())
        self._is_animating = canvas.frame.moving
        if self._stage.size_to_ask_for:
            self.check_fit(canvas.width, canvas.height)
