"""Each player's budget of processor time, and the timers that wait for it.

Whoever has spent their budget waits until it has refilled, and nobody else does.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from time import perf_counter

from arcade_ecs.engine import watchdog
from arcade_ecs.engine.guard import guarded
from arcade_ecs.engine.scheduler import Args, Scheduler, T, Timer, WatchedScheduler
from arcade_ecs.server.solvers.pool import SolverPool
from arcade_ecs.server.throttle.load import LoadMeter

FULL_BUDGET_S = 0.2
"""The most processor time that a player can save up."""
LONGEST_WAIT_S = 2.0
"""A debt is forgiven as far as it would take longer than this to pay off."""


class CpuBudget:
    """A token bucket of processor time, which refills at the share that the load allows.

    A player has one for all their connections. A room, a guest and a connection that is still
    logging in each have their own.
    """

    def __init__(self, load: LoadMeter) -> None:
        self.load = load
        self.is_playing = False
        """Whether what is spent counts as play in the load, which logging in does not."""
        self.drawing_s = 0.0
        """The time that the player's frames have taken, by which the queue of frames is ordered."""
        self._balance_s = FULL_BUDGET_S
        self._refilled_at = perf_counter()
        self._is_spending = False

    def wait_s(self, reserve_s: float = 0) -> float:
        """How long until the budget holds more than the reserve."""
        if self._balance_s > reserve_s:
            return 0
        self.charge(0)  # Brings the balance up to date.
        return max((reserve_s - self._balance_s) / self.load.share, 0)

    def charge(self, seconds: float) -> None:
        now = perf_counter()
        share = self.load.share
        refilled_s = min(self._balance_s + (now - self._refilled_at) * share, FULL_BUDGET_S)
        self._balance_s = max(refilled_s - seconds, -LONGEST_WAIT_S * share)
        self._refilled_at = now

    def spend(self, work: Callable[[*Args], object], *args: *Args) -> None:
        """Do the work now, and charge its time. Work within other work is charged once."""
        if self._is_spending:
            work(*args)
            return
        self._is_spending = True
        began_at = perf_counter()
        try:
            work(*args)
        finally:
            self._is_spending = False
            seconds = perf_counter() - began_at
            self.charge(seconds)
            if self.is_playing:
                self.load.note_play(self, seconds)


class SchedulerGroup:
    """Makes the schedulers of one SSH session or one room, which all stop when it is closed."""

    def __init__(self, budget: CpuBudget, solvers: SolverPool) -> None:
        self.budget = budget
        self.solvers = solvers
        self.is_closed = False
        budget.is_playing = True

    def new_scheduler(self, on_error: Callable[[Exception], None]) -> Scheduler:
        return _BudgetedScheduler(self, on_error)

    def close(self) -> None:
        self.is_closed = True
        self.solvers.cancel_jobs_of(self)


class _BudgetedScheduler(WatchedScheduler):
    """Charges each callback to its group's budget, and gives jobs to the pool of solvers."""

    def __init__(self, group: SchedulerGroup, on_error: Callable[[Exception], None]) -> None:
        super().__init__(on_error)
        self._group = group
        self._budget = group.budget

    def call_at(self, when: float, callback: Callable[[*Args], object], *args: *Args) -> Timer:
        work = partial(self.guard, callback, *args)
        return _BudgetedTimer(self._loop, when + watchdog.lost_s(), self._budget, work)

    def stall_s(self, late_s: float) -> float:
        """A timer that has only waited for its budget is late by no fault of the machine."""
        return min(late_s, self._budget.load.stall_s())

    def think(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        self._submit(job, then, on_thread=False)

    def fetch(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        self._submit(partial(guarded, job), then, on_thread=True)

    def _submit(self, job: Callable[[], T], then: Callable[[T], None], *, on_thread: bool) -> None:
        group = self._group
        if group.is_closed:
            return
        future = group.solvers.submit(self._budget, job, owner=group, on_thread=on_thread)

        def deliver() -> None:
            then(future.result())

        self.when_done(future, partial(self.call_later, 0, deliver))  # A timer waits for budget.

    def guard(self, callback: Callable[[*Args], object], *args: *Args) -> None:
        if not self._group.is_closed:
            self._budget.spend(super().guard, callback, *args)


class _BudgetedTimer:
    """A timer that, once it is due, also waits until its budget has refilled."""

    __slots__ = ("__weakref__", "_budget", "_handle", "_loop", "_work")

    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        when: float,
        budget: CpuBudget,
        work: Callable[[], None],
    ) -> None:
        self._loop = loop
        self._budget = budget
        self._work = work
        self._handle: asyncio.TimerHandle | None = loop.call_at(when, self._fire)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()

    def _fire(self) -> None:
        if wait_s := self._budget.wait_s():
            self._handle = self._loop.call_later(wait_s, self._fire)
        else:
            self._handle = None
            self._work()
