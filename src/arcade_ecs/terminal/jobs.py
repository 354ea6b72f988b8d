"""A scene's timers, and its three ways to have work done off the event loop.

load     for what the scene cannot go on without, such as a game that is being opened
read     for the scores, which a page can be drawn without
compute  for slow work that no key waits for

All of them end with the scene, so no callback has to ask whether its scene is still there.
"""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.scheduler import Scheduler, Timer
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.terminal.input.keys import InputEvent

T = TypeVar("T")

PATIENCE_S = 0.2
"""How long frames wait for the disk, so that a page is mostly drawn once, and complete."""
MOST_HELD_EVENTS = 1000


class Waiting:
    """Holds an application's input and frames back while its jobs read the disk."""

    def __init__(self, scheduler: Scheduler, dispatch: Callable[[list[InputEvent]], None]) -> None:
        self._scheduler = scheduler
        self._dispatch = dispatch
        self.holds_frames = False
        """True for the first `PATIENCE_S` of a job, in the hope that it ends by then."""
        self.is_loading = False
        """True during a job without which the scene can neither draw nor take input."""
        self.holds_input = False
        """True while either of those is."""
        self._young_jobs: set[Future[Any]] = set()
        self._loading_jobs: set[Future[Any]] = set()
        self._held_events: list[InputEvent] = []

    def hold(self, event: InputEvent) -> None:
        if len(self._held_events) < MOST_HELD_EVENTS:
            self._held_events.append(event)

    def wait(self, future: Future[Any], then: Callable[[], None], *, is_loading: bool) -> None:
        def release_input_and_draw() -> None:
            """Hand the held events on. While a job is still loading, they are held again."""
            self._young_jobs.discard(future)
            self._update()
            events = self._held_events
            self._held_events = []
            self._dispatch(events)

        def finish() -> None:
            timer.cancel()
            self._loading_jobs.discard(future)
            self._update()
            then()
            release_input_and_draw()

        if future.done():
            then()
            return
        self._young_jobs.add(future)
        if is_loading:
            self._loading_jobs.add(future)
        self._update()
        timer = self._scheduler.call_later(PATIENCE_S, release_input_and_draw)
        self._scheduler.when_done(future, finish)

    def _update(self) -> None:
        self.holds_frames = bool(self._young_jobs)
        self.is_loading = bool(self._loading_jobs)
        self.holds_input = self.holds_frames or self.is_loading

    def close(self) -> None:
        """The application has ended, so nobody will take what is still being opened."""
        for future in self._loading_jobs:
            future.add_done_callback(_close_result)


class JobHost(Protocol):
    """What jobs need from the application."""

    arcade: Arcade
    scheduler: Scheduler
    waiting: Waiting
    stopping: bool

    def refresh(self) -> None: ...
    def show_refusal(self, error: BadInput) -> None: ...


class Jobs:
    """The timers and background work of one owner, which is mostly a scene.

    A job that is cancelled still runs to its end. Its callback is not called, and if its result
    has a `close` method, the result is closed.
    """

    def __init__(self, app: JobHost, scheduler: Scheduler | None = None) -> None:
        """A scheduler of its own keeps the errors of the callbacks from ending the application."""
        self._app = app
        self._scheduler = scheduler or app.scheduler
        self._timers: dict[Callable[[], None], Timer] = {}
        self._wanted: set[object] = set()
        """A ticket for each job whose result is still wanted."""

    def cancel_all(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()
        self._wanted.clear()

    # Timers. A callback has one timer at most, and is the name of that timer.

    def after(self, wait_s: float, callback: Callable[[], None], *, is_poll: bool = False) -> None:
        """A poll looks at something outside, such as the date, and the owner counts as idle."""

        def fire() -> None:
            del self._timers[callback]
            callback()

        self.cancel(callback)
        start = self._scheduler.check_later if is_poll else self._scheduler.call_later
        self._timers[callback] = start(wait_s, fire)

    def is_scheduled(self, callback: Callable[[], None]) -> bool:
        return callback in self._timers

    def cancel(self, *callbacks: Callable[[], None]) -> None:
        for callback in callbacks:
            if callback in self._timers:
                self._timers.pop(callback).cancel()

    # Work off the loop

    def load(
        self,
        job: Callable[[], T] | Future[T],
        then: Callable[[T], None],
        if_refused: Callable[[BadInput], None] | None = None,
    ) -> None:
        """Start the job at once, or take one that is under way. Input waits until it is done.

        BadInput from the job or from `then` is shown as a notice, unless `if_refused` takes it.
        """
        app = self._app
        future = job if isinstance(job, Future) else app.arcade.worker.run_beside(job)
        ticket = self._new_ticket()

        def finish() -> None:
            if not self._redeem(ticket) or app.stopping:
                _close_result(future)
                return
            try:
                then(future.result())
            except BadInput as error:
                refuse = if_refused or app.show_refusal
                refuse(error)

        app.waiting.wait(future, finish, is_loading=True)

    def read(
        self, job: Callable[[], T], then: Callable[[Future[T]], None], *, holds_input: bool = True
    ) -> None:
        """Run the job after the player's earlier writes. `then` gets the finished future.

        With `holds_input`, keys and frames wait for a moment, so that they mostly find the answer.
        """
        app = self._app
        future = app.arcade.worker.submit(job, log_error=False)
        ticket = self._new_ticket()

        def finish() -> None:
            if self._redeem(ticket):
                then(future)

        def finish_and_draw() -> None:
            if self._redeem(ticket):
                then(future)
                app.refresh()

        if holds_input:
            app.waiting.wait(future, finish, is_loading=False)
        else:
            self._scheduler.when_done(future, finish_and_draw)

    def compute(
        self, job: Callable[[], T], then: Callable[[T], None], *, in_this_process: bool = False
    ) -> None:
        """A server may give the job to another process, unless it needs this one's memory."""
        ticket = self._new_ticket()

        def finish(value: T) -> None:
            if self._redeem(ticket) and not self._app.stopping:
                then(value)
                self._app.refresh()
            else:
                _close(value)

        start = self._scheduler.fetch if in_this_process else self._scheduler.think
        start(job, finish)

    def _new_ticket(self) -> object:
        ticket = object()
        self._wanted.add(ticket)
        return ticket

    def _redeem(self, ticket: object) -> bool:
        """Whether the result of the job with this ticket is still wanted."""
        is_wanted = ticket in self._wanted
        self._wanted.discard(ticket)
        return is_wanted


def _close_result(future: Future[Any]) -> None:
    if not future.exception():
        _close(future.result())


def _close(value: object) -> None:
    if hasattr(value, "close"):
        value.close()
