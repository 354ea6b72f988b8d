"""Goes through a recording in the background, and gathers the game's remark on each move."""

from collections.abc import Callable
from typing import Any

from arcade_ecs.contract.review import Remark, Review
from arcade_ecs.engine.scheduler import Scheduler
from arcade_ecs.session.playback import Disagreement, Playback

SLICE_STEPS = 500


class Judging:
    def __init__(
        self,
        playback: Playback,
        review: type[Review[Any]],
        scheduler: Scheduler,
        changed: Callable[[], None],
    ) -> None:
        """It plays a copy of its own, so the player may seek meanwhile."""
        self._playback = Playback(playback.recording, playback.game)
        self._review, self._scheduler, self._changed = review, scheduler, changed
        self._moves, self.move_count = playback.before_move, playback.move_count
        self.remarks: list[Remark] = []
        self._open = True
        scheduler.call_later(0, self._go_on)

    @property
    def marked(self) -> list[int]:
        return [number for number, remark in enumerate(self.remarks) if remark.marks]

    def close(self) -> None:
        self._open = False
        self._playback.close()

    def _go_on(self) -> None:
        number, playback = len(self.remarks), self._playback
        if not self._open or number == self.move_count:
            return
        moment = self._moves(number)
        try:
            arrived = playback.approach(moment, SLICE_STEPS)
        except Disagreement:
            self.move_count = number
            return
        if not arrived:
            self._scheduler.call_later(0, self._go_on)
            return
        pause_ms = moment.time_ms - self._moves(number - 1).time_ms if number else 0
        work = self._review(playback.world).judge(playback.next_action, pause_ms)
        self._scheduler.think(work, self._take)

    def _take(self, remark: Remark) -> None:
        if self._open:
            self.remarks.append(remark)
            self._scheduler.call_later(0, self._go_on)
            self._changed()
