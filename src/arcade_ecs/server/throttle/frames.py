"""The queue of frames, and when a window joins it.

Frames that answer no key wait in one queue. The loop draws one of them each time round, and reads
keys in between. So frames can have all the time that keys leave over, and hold no key up for long.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from time import perf_counter

from arcade_ecs.engine.scheduler import Scheduler, Timer
from arcade_ecs.server.throttle.budget import FULL_BUDGET_S, CpuBudget
from arcade_ecs.server.throttle.load import LoadMeter
from arcade_ecs.terminal.host import Pace
from arcade_ecs.view.frame import FRAME_S

ARRIVAL_S = 0.02
"""About what one step of an arrival takes: making its application, or its first paint."""
KEY_FRAME_GAP_S = 1 / 100
"""The least time from one frame to the next, if that answers a key."""
FRAME_GAP_S = 0.9 * FRAME_S
REPAINT_GAP_S = 6 * FRAME_S
"""A full paint takes tens of milliseconds, so two stand at least this far apart."""
KEY_RESERVE_S = FULL_BUDGET_S / 2
"""Frames that answer no key leave this much of a budget for keys and the game's timers."""
_SHORTEST_TIMER_S = 0.001

Draw = Callable[[], None]


class FrameQueue:
    """A fair queue: the next frame is that of the player whose frames have had the least time."""

    def __init__(self, load: LoadMeter) -> None:
        self._load = load
        self._loop = asyncio.get_running_loop()
        self._waiting: dict[CpuBudget, dict[Draw, float]] = {}
        """For each player, their windows' frames, each with the time at which it was added."""
        self._newcomers = CpuBudget(load)
        self._least_drawing_s = 0.0

    def add(self, budget: CpuBudget, draw: Draw) -> None:
        if not self._waiting:
            self._loop.call_later(0, self._draw_next)
        if budget not in self._waiting:
            # Nobody saves up turns by staying away.
            budget.drawing_s = max(budget.drawing_s, self._least_drawing_s)
            self._waiting[budget] = {}
        self._waiting[budget].setdefault(draw, perf_counter())

    async def wait_as_newcomer(self) -> None:
        """All who arrive wait as if they were one player, so a rush of them holds up no game."""
        turn = asyncio.Event()
        self.add(self._newcomers, turn.set)
        await turn.wait()
        self._newcomers.drawing_s += ARRIVAL_S

    def _draw_next(self) -> None:
        """A timer calls this, since the loop runs timers after it has read its sockets."""
        began_at = perf_counter()
        budget = min(self._waiting, key=attrgetter("drawing_s"))
        frames = self._waiting[budget]
        draw = next(iter(frames))
        added_at = frames.pop(draw)
        if not frames:
            del self._waiting[budget]
        if budget is not self._newcomers:
            self._load.note_frame_wait(began_at - added_at)
        self._least_drawing_s = budget.drawing_s
        if self._waiting:
            self._loop.call_later(0, self._draw_next)
        draw()
        budget.drawing_s += perf_counter() - began_at


class FramePacer(Pace):
    """Decides when one window is drawn: at once for a key, and otherwise through the queue.

    A frame that is put off is drawn once, from the state of that later moment.
    """

    def __init__(
        self,
        queue: FrameQueue,
        budget: CpuBudget,
        scheduler: Scheduler,
        client_is_behind: Callable[[], bool],
    ) -> None:
        self._queue = queue
        self._budget = budget
        self._scheduler = scheduler
        self._client_is_behind = client_is_behind
        self._owed_paint: Draw | None = None
        self._owed_repaint: Draw | None = None
        self._timer: Timer | None = None
        self._answers_a_key = False
        self._is_queued = False
        self._painted_at = 0.0
        self._repainted_at = 0.0

    def paint(self, paint: Callable[[], None], urgent: bool) -> None:
        self._owed_paint = paint
        if urgent and not self._answers_a_key:
            self._answers_a_key = True
            self.draw_when_due()
        elif not (self._timer or self._is_queued):
            self.draw_when_due()

    def repaint(self, repaint: Callable[[], None]) -> None:
        self._owed_repaint = repaint
        self.draw_when_due()

    def painted_in_full(self, seconds: float) -> None:
        self._budget.charge(seconds)
        self._repainted_at = perf_counter()

    def close(self) -> None:
        """Let go of the application, since asyncio's cancelled timers keep this alive a while."""
        self._owed_paint = None
        self._owed_repaint = None

    def draw_when_due(self, *, has_turn: bool = False) -> None:
        """Draw what is owed, or else wait for its time and its turn."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        draw = self._owed_repaint or self._owed_paint
        if not draw or self._client_is_behind():
            return
        skips_the_queue = self._answers_a_key and not self._owed_repaint
        wait_s = self._wait_s()
        if wait_s > _SHORTEST_TIMER_S:
            self._timer = self._scheduler.call_later(wait_s, self.draw_when_due)
        elif has_turn or skips_the_queue:
            self._painted_at = perf_counter()
            if self._owed_repaint:
                self._repainted_at = self._painted_at
            self._owed_paint = None
            self._owed_repaint = None
            self._answers_a_key = False
            self._budget.load.note_frame()
            draw()
        elif not self._is_queued:
            self._is_queued = True
            self._queue.add(self._budget, self._take_turn)

    def _take_turn(self) -> None:
        self._is_queued = False
        self._scheduler.guard(partial(self.draw_when_due, has_turn=True))

    def _wait_s(self) -> float:
        if self._owed_repaint:
            due_at = self._repainted_at + REPAINT_GAP_S
            reserve_s = KEY_RESERVE_S
        elif self._answers_a_key:
            due_at = self._painted_at + KEY_FRAME_GAP_S
            reserve_s = 0
        else:
            due_at = self._painted_at + FRAME_GAP_S
            reserve_s = KEY_RESERVE_S
        return max(due_at - perf_counter(), self._budget.wait_s(reserve_s))
