"""One running game: its entities, its event queue and its time."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import count
from operator import index, itemgetter
from typing import Any, Self, TypeVar, cast, overload

import esper

from arcade_ecs.engine.events import Action, Event, Finished, Outcome, Result
from arcade_ecs.engine.options import Options
from arcade_ecs.engine.streams import Stream
from arcade_ecs.engine.system import PARKED, Question, System, handlers

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
E = TypeVar("E", bound=Event)

_STEPPING = PARKED - 1  # Neither parked nor due.
_numbers = count(1)
_by_entity = itemgetter(0)


class World:
    """The same seed and the same timed actions always give the same world.

    esper keeps its current world in module globals. Every method here selects its own first, so
    any number of worlds can live on one thread. Close a world, or use `with`, to free it.
    """

    def __init__(self, systems: Sequence[type[System[Any]]], options: Options, seed: int) -> None:
        self.options: Any = options
        self.seed = seed
        self.now = 0
        """Game time in milliseconds."""
        self.over = False
        self.result: Result | None = None
        """How the game ended, or the last round if no other has begun."""
        self.results: list[Result] = []
        self.assisted = False
        """Set this when the player takes help. That game, or that round, is not ranked."""
        self.deadlines: list[int] = []
        self.population = 0
        self._name = f"arcade-{next(_numbers)}"
        self._queue: deque[Event] = deque()
        self._handlers: dict[type[Event], list[Callable[[Any], None]]] = {}
        self._streams: dict[str, Stream] = {}
        self._only: dict[type, Any] = {}
        self._systems: list[System[Any]] = []
        self._askers: list[System[Any]] = []
        self.add(*systems)

    def add(self, *kinds: type[System[Any]]) -> None:
        """Start more systems, which run after those already here."""
        first = len(self._systems)
        self._select()
        for order, kind in enumerate(kinds, first):
            system = kind(self, order)
            esper.add_processor(system, priority=-order)
            self._systems.append(system)
            self.deadlines.append(PARKED)
            if kind.question is not System.question:
                self._askers.append(system)
            for event, name in handlers(cast(type, kind)):
                self.listen(event, getattr(system, name))
        for system in self._systems[first:]:
            system.start()
        self._deliver()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._select()
        esper.switch_world("default")
        esper.delete_world(self._name)

    def _select(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    # Entities

    def spawn(self, *components: object) -> int:
        self._select()
        self.population += 1
        self._only.clear()
        return esper.create_entity(*components)

    def despawn(self, entity: int) -> None:
        """Remove an entity at once. Removing it again does nothing."""
        self._select()
        if esper.entity_exists(entity):
            esper.delete_entity(entity, immediate=True)
            self.population -= 1
            self._only.clear()

    def get(self, entity: int, kind: type[A]) -> A:
        self._select()
        return esper.component_for_entity(entity, kind)

    def one(self, kind: type[A]) -> A:
        """The component of a type that only one entity has."""
        component: A | None = self._only.get(kind)
        if component is None:
            found = self.query(kind)
            if len(found) != 1:
                raise LookupError(f"{len(found)} entities have a {kind.__name__}, not one")
            component = self._only[kind] = found[0][1]
        return component

    @overload
    def query(self, a: type[A], /) -> list[tuple[int, A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> list[tuple[int, tuple[A, B]]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /) -> list[tuple[int, tuple[A, B, C]]]: ...
    def query(self, *kinds: type) -> list[tuple[int, Any]]:
        """Entities that have these components, oldest first. Do not change the list."""
        self._select()
        rows: list[tuple[int, Any]]
        rows = esper.get_components(*kinds) if kinds[1:] else esper.get_component(*kinds)
        rows.sort(key=_by_entity)  # esper's own order depends on history.
        return rows

    def components(self) -> list[tuple[object, ...]]:
        """The whole state: the components of every entity, oldest first."""
        self._select()
        return list(map(esper.components_for_entity, esper.get_entities()))

    def stream(self, name: str) -> Stream:
        if name not in self._streams:
            self._streams[name] = Stream(self.seed, name)
        return self._streams[name]

    # Events

    def emit(self, event: Event) -> None:
        """Queue an event. It is delivered after the current step, first in, first out."""
        self._queue.append(event)

    def listen(self, kind: type[E], listener: Callable[[E], None]) -> None:
        """Hear events of one type after the systems have. `Action` hears all input before them."""
        self._handlers.setdefault(kind, []).append(listener)

    def act(self, action: Action) -> None:
        """Apply input at the present game time. A game that is over takes none."""
        self.advance(self.now)
        if self.over:
            return
        for listener in self._handlers.get(Action, ()):
            listener(action)
        self._queue.append(action)
        self._deliver()
        self.advance(self.now)

    def _deliver(self) -> None:
        queue, listening = self._queue, self._handlers
        while queue:
            event = queue.popleft()
            for handler in listening.get(type(event), ()):
                handler(event)

    # Results

    def finish(self, outcome: Outcome, score: int | None = None, label: str = "") -> None:
        """End the game and park every timer. Only the first call counts."""
        if not self.over:
            self.over = True
            self.deadlines[:] = [PARKED] * len(self.deadlines)
            self.finish_round(outcome, score, label)

    def finish_round(self, outcome: Outcome, score: int | None = None, label: str = "") -> None:
        """Give the result of one round of a game that goes on."""
        if score is not None:
            score = index(score)  # A fraction would make the recording unreadable.
            label = label or f"{score} point{'s' * (score != 1)}"
        self.result = Result(outcome, score, label, self.now, self.assisted)
        self.results.append(self.result)
        self.emit(Finished(self.result))

    def begin_round(self) -> None:
        self.result, self.assisted = None, False

    # Time

    def advance(self, until_ms: int) -> None:
        """Run every step that is due by then, ordered by deadline and then by system."""
        deadlines = self.deadlines
        while (due := min(deadlines)) <= until_ms:
            order = deadlines.index(due)
            system = self._systems[order]
            self.now, deadlines[order] = due, _STEPPING
            system.process()
            if self._queue:
                self._deliver()
            if deadlines[order] == _STEPPING:
                deadlines[order] = due + max(system.period(), 1)
        if until_ms > self.now:
            self.now = until_ms

    def question(self) -> Question | None:
        """The first piece of slow work that a system is waiting for."""
        for system in self._askers:
            if not self.over and (question := system.question()):
                return question
        return None

    def run(self, time_ms: int | None = None, *, results: int | None = None) -> None:
        """Play on virtual time, as fast as the machine goes, answering questions on the spot.

        Stops after that much game time, or at that many results in all, or else when nothing
        more will happen without input.
        """
        end = _STEPPING - 1 if time_ms is None else self.now + time_ms
        while results is None or len(self.results) < results:
            if self._askers and (question := self.question()):
                for action in question():
                    self.act(action)
            elif (due := min(self.deadlines)) <= end:
                self.advance(due)
            else:
                if time_ms is not None:
                    self.now = end
                return
