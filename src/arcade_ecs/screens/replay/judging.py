"""Goes through a recording in the background, and gathers the game's remark on each move."""

from typing import Any

from arcade_ecs.contract.results import Remark, Review
from arcade_ecs.session.playback import Disagreement, Playback
from arcade_ecs.terminal.jobs import Jobs

SLICE_STEPS = 500


class Judging:
    def __init__(
        self,
        playback: Playback,
        review: type[Review[Any]],
        jobs: Jobs,
    ) -> None:
        """It plays a copy of its own, so the player may seek meanwhile."""
        self._playback = Playback(playback.recording, playback.game)
        self._review = review
        self._jobs = jobs
        self._moves, self.move_count = playback.before_move, playback.move_count
        self.remarks: list[Remark] = []
        jobs.after(0, self._go_on)

    @property
    def marked(self) -> list[int]:
        return [number for number, remark in enumerate(self.remarks) if remark.marks]

    def close(self) -> None:
        self._playback.close()

    def _go_on(self) -> None:
        number, playback = len(self.remarks), self._playback
        if number == self.move_count:
            return
        moment = self._moves(number)
        try:
            arrived = playback.approach(moment, SLICE_STEPS)
        except Disagreement:
            self.move_count = number
            return
        if not arrived:
            self._jobs.after(0, self._go_on)
            return
        pause_ms = moment.time_ms - self._moves(number - 1).time_ms if number else 0
        work = self._review(playback.world).judge(playback.next_action, pause_ms)
        self._jobs.compute(work, self._take)

    def _take(self, remark: Remark) -> None:
        self.remarks.append(remark)
        self._jobs.after(0, self._go_on)
