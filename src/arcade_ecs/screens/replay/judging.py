"""Goes through a recording in the background, and gathers the game's remark on each move."""

from typing import Any

from arcade_ecs.contract.results import Remark, Review
from arcade_ecs.session.playback import Disagreement, Playback
from arcade_ecs.terminal.jobs import Jobs

SLICE_STEPS = 500


class Judging:
    """Plays a copy of the recording, so that the player may seek in theirs meanwhile."""

    def __init__(self, playback: Playback, review: type[Review[Any]], jobs: Jobs) -> None:
        self._playback = Playback(playback.recording, playback.game)
        self._review = review
        self._jobs = jobs
        self._before_move = playback.before_move
        self.move_count = playback.move_count
        """The moves to judge. This drops if the recording stops agreeing with the game."""
        self.remarks: list[Remark] = []
        """A remark for each move that has been judged so far."""
        jobs.after(0, self._go_on)

    @property
    def marked(self) -> list[int]:
        """The numbers of the moves that have a fault."""
        return [number for number, remark in enumerate(self.remarks) if remark.marks]

    def close(self) -> None:
        self._playback.close()

    def _go_on(self) -> None:
        number = len(self.remarks)
        playback = self._playback
        if number == self.move_count:
            return
        moment = self._before_move(number)
        try:
            arrived = playback.approach(moment, SLICE_STEPS)
        except Disagreement:
            self.move_count = number
            return
        if not arrived:
            self._jobs.after(0, self._go_on)
            return
        pause_ms = moment.time_ms - self._before_move(number - 1).time_ms if number else 0
        work = self._review(playback.world).judge(playback.next_action, pause_ms)
        self._jobs.compute(work, self._take)

    def _take(self, remark: Remark) -> None:
        self.remarks.append(remark)
        self._jobs.after(0, self._go_on)
