"""One running game: its systems, its event queue and its time."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar, cast

from arcade_ecs.engine.copying import copy_into
from arcade_ecs.engine.entities import Entities
from arcade_ecs.engine.errors import not_an_instance
from arcade_ecs.engine.events import Action, Event, Forfeit
from arcade_ecs.engine.options import Options
from arcade_ecs.engine.results import Results
from arcade_ecs.engine.streams import Stream
from arcade_ecs.engine.system import (
    PARKED,
    STEPPING,
    Question,
    System,
    actions_of,
    handlers,
    whole_ms,
)

E = TypeVar("E", bound=Event)

_NO_TIMERS = (PARKED,)
_DAY_MS = 24 * 3600 * 1000


class EndlessRun(RuntimeError):
    """`World.run` was given no time, and a day of game time has brought it no nearer its end."""


class World(Entities, Results):
    """One game. The same seed and the same timed actions always give the same world.

    Close a world, or use `with`, to free it.
    """

    def __init__(
        self,
        systems: Sequence[type[System[Any]]],
        options: Options,
        seed: int,
        revision: int = 1,
        seats: int = 1,
        *,
        lower_is_better: bool = False,
    ) -> None:
        Entities.__init__(self)
        Results.__init__(self, seats, lower_is_better=lower_is_better)
        self.options: Any = options
        self.seed = seed
        self.revision = revision
        self.now = 0
        """Game time in milliseconds."""
        self.steps = 0
        """Timer steps and actions so far: a measure of what a replay would cost."""
        self.deadlines: list[int] = []
        """For each system, the time of its next step, or PARKED."""
        self.idle_until = 0
        """No step is due before this time, so an action need not search the deadlines."""
        self._systems: list[System[Any]] = []
        self._systems_with_questions: list[System[Any]] = []
        self._has_timekeepers = False
        self._queue: deque[Event] = deque()
        self._handlers: dict[type[Event], list[Callable[[Any], None]]] = {}
        self._listeners_of_systems: list[tuple[type[Event], Callable[[Any], None]]] = []
        """What systems gave to `listen` as they started. A copy of the world needs its own."""
        self._checked_actions: set[type[Action]] = set()
        """The types that `act` has found to be actions which some system handles."""
        self._is_starting = False
        self._streams: dict[str, Stream] = {}
        self.listen(Forfeit, self._forfeit)
        self.add(*systems)

    def add(self, *kinds: type[System[Any]]) -> None:
        """Start more systems, which run after those already here."""
        systems = [self._install(kind) for kind in kinds]
        was_starting = self._is_starting  # A system's `start` may itself add systems.
        self._is_starting = True
        try:
            for system in systems:
                system.start()
        finally:
            self._is_starting = was_starting
        self._deliver()

    def _install(self, kind: type[System[Any]]) -> System[Any]:
        """Make a system, with a parked timer, and connect its handlers."""
        system = kind(self, len(self._systems))
        self._systems.append(system)
        self.deadlines.append(PARKED)
        if kind.only_keeps_time:
            self._has_timekeepers = True
        is_needed = system.is_needed()
        if is_needed and kind.question is not System.question:
            self._systems_with_questions.append(system)
        for event, method_name in handlers(cast(type, kind)):
            listeners = self._handlers.setdefault(event, [])
            if is_needed:
                listeners.append(getattr(system, method_name))
        return system

    def stream(self, name: str) -> Stream:
        if name not in self._streams:
            self._streams[name] = Stream(self.seed, name)
        return self._streams[name]

    def copy(self) -> "World":
        """Another world at the same moment, which plays on by itself and hides nothing.

        The copy has the same systems, timers and streams, and none of the listeners from outside.
        """
        twin = World((), self.options, seed=0)
        copy_into(twin, self)
        return twin

    def close(self) -> None:
        """Let go of the systems and listeners too, which refer back to the world.

        The world's memory is then freed at once, and does not wait for the garbage collector.
        """
        Entities.close(self)
        self._park_all_timers()
        self.deadlines = []
        self._systems = []
        self._systems_with_questions = []
        self._listeners_of_systems = []
        self._handlers = {kind: [] for kind in self._handlers}

    def __reduce__(self) -> NoReturn:
        raise TypeError("a world cannot be pickled, and is copied with world.copy()")

    # Events

    def emit(self, event: Event) -> None:
        """Queue an event. It is delivered after the current step, first in, first out."""
        if not isinstance(event, Event):
            raise not_an_instance(event, "an event")
        self._queue.append(event)

    def listen(self, kind: type[E], listener: Callable[[E], None]) -> None:
        """Hear events of one type after the systems have.

        A listener for `Action` is different: it hears every action, before the systems do.
        """
        self._handlers.setdefault(kind, []).append(listener)
        if self._is_starting:
            self._listeners_of_systems.append((kind, listener))

    def stop_listening(self, kind: type[E], listener: Callable[[E], None]) -> None:
        self._handlers[kind] = [other for other in self._handlers[kind] if other != listener]
        if self._is_starting and (kind, listener) in self._listeners_of_systems:
            self._listeners_of_systems.remove((kind, listener))

    def act(self, action: Action, seat: int | None = None) -> None:
        """Apply input at the present game time. A game that is over takes none."""
        if type(action) not in self._checked_actions:
            self._check_is_handled(action)
        if self.idle_until <= self.now:  # Steps that are due now come before the action.
            self.advance(self.now)
        if self.over:
            return
        self.steps += 1
        self.seat = seat
        for listener in self._handlers.get(Action, ()):
            listener(action)
        self._queue.append(action)
        self._deliver()
        self.seat = None
        if self.idle_until <= self.now:  # The action has woken a system with no delay.
            self.advance(self.now)

    def _check_is_handled(self, action: Action) -> None:
        if not isinstance(action, Action):
            raise not_an_instance(action, "an action")
        kind = type(action)
        if kind not in self._handlers and kind not in actions_of(list(map(type, self._systems))):
            name = kind.__name__
            raise TypeError(f"no system handles {name}; give one a method with @on({name})")
        self._checked_actions.add(kind)

    def _deliver(self) -> None:
        queue = self._queue
        handlers_by_type = self._handlers
        while queue:
            event = queue.popleft()
            for handler in handlers_by_type.get(type(event), ()):
                handler(event)

    # Time

    def advance(self, until_ms: int) -> None:
        """Run every step that is due by then, ordered by deadline and then by system."""
        if self.idle_until <= until_ms:
            due = min(self.deadlines or _NO_TIMERS)
            self.idle_until = due
            if due <= until_ms:
                self._step_until(until_ms, due)
        if until_ms > self.now:
            self.now = until_ms

    def _step_until(self, until_ms: int, due: int) -> int:
        """Run the steps that are due by then. `due` is the earliest deadline. Returns the next."""
        deadlines = self.deadlines
        while due <= until_ms:
            order = deadlines.index(due)
            system = self._systems[order]
            self.now = due
            self.steps += 1
            deadlines[order] = STEPPING
            system.process()
            if self._queue:
                self._deliver()
            if deadlines[order] == STEPPING:  # The step has not parked or set the timer itself.
                period = system.period()
                if type(period) is not int:
                    period = whole_ms(system, period)
                deadlines[order] = due + (period if period > 0 else 1)
            due = min(deadlines)
            self.idle_until = due
        return due

    def question(self) -> Question | None:
        """The first piece of slow work that a system is waiting for."""
        if self.over:
            return None
        for system in self._systems_with_questions:
            if question := system.question():
                return question
        return None

    def run(self, time_ms: int | None = None, *, results: int | None = None) -> None:
        """Play on virtual time, as fast as the machine goes, answering questions on the spot.

        Stops after that much game time, or at that many results in all, or else when nothing
        more will happen without input. With no time given, raises RuntimeError for a game that
        goes on for a day without coming nearer to that.
        """
        end = self.now + (_DAY_MS if time_ms is None else time_ms)
        if time_ms and results is None and not self._systems_with_questions:
            self.advance(end)  # Nothing needs a look between two steps.
            return
        results_a_day_ago = self.result_count
        may_rest_with_timers = time_ms is None and self._has_timekeepers
        due = min(self.deadlines or _NO_TIMERS)
        while results is None or self.result_count < results:
            question = self.question() if self._systems_with_questions else None
            if question:
                for action in question():
                    self.act(action)
                due = min(self.deadlines)
                continue
            if may_rest_with_timers and (due >= STEPPING or self.at_rest):
                return
            if due <= end:
                due = self._step_until(due, due)
            elif time_ms is not None:
                self.now = end
                return
            elif due >= STEPPING:  # Every timer is parked.
                return
            elif results is not None and self.result_count > results_a_day_ago:
                end += _DAY_MS
                results_a_day_ago = self.result_count
            else:
                raise EndlessRun(
                    f"{', '.join(self._busy_systems())} still steps after a day of game time; "
                    "give run a time in milliseconds"
                )

    def timers(self) -> list[tuple[System[Any], int | None]]:
        """Each system, with the time of its next step if it is awake."""
        pairs = zip(self._systems, self.deadlines, strict=True)
        return [(system, None if due >= STEPPING else due) for system, due in pairs]

    @property
    def at_rest(self) -> bool:
        """Whether no timer runs, but for those that only keep time."""
        for order, due in enumerate(self.deadlines):
            if due < STEPPING and not self._systems[order].only_keeps_time:
                return False
        return True

    def _busy_systems(self) -> list[str]:
        return [
            type(system).__name__
            for system, due in zip(self._systems, self.deadlines, strict=True)
            if due < STEPPING and not system.only_keeps_time
        ]

    def _park_all_timers(self) -> None:
        self.deadlines[:] = [PARKED] * len(self.deadlines)
