"""A system is one rule of a game: it reacts to events, steps on its own timer, or both."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, overload

from arcade_ecs.engine.events import Action, Event
from arcade_ecs.engine.options import Options

if TYPE_CHECKING:
    from arcade_ecs.engine.world import World

OptionsT = TypeVar("OptionsT", bound=Options)
S = TypeVar("S")
E = TypeVar("E", bound=Event)
E2 = TypeVar("E2", bound=Event)
E3 = TypeVar("E3", bound=Event)
E4 = TypeVar("E4", bound=Event)
Handler = Callable[[S, E], None]
"""A method of a system that takes an event."""

Question = Callable[[], Sequence[Action]]
"""Slow work on plain data. It may run on another thread, so it must not touch the world."""

PARKED = sys.maxsize
"""The deadline of a timer that is not running."""
STEPPING = PARKED - 1
"""The deadline of a timer during its own step, when it is neither parked nor due."""


@overload
def on(kind: type[E], /) -> Callable[[Handler[S, E]], Handler[S, Any]]: ...
@overload
def on(a: type[E], b: type[E2], /) -> Callable[[Handler[S, E | E2]], Handler[S, Any]]: ...
@overload
def on(
    a: type[E], b: type[E2], c: type[E3], /
) -> Callable[[Handler[S, E | E2 | E3]], Handler[S, Any]]: ...
@overload
def on(
    a: type[E], b: type[E2], c: type[E3], d: type[E4], /, *more: type[Event]
) -> Callable[[Handler[S, E | E2 | E3 | E4]], Handler[S, Any]]: ...
def on(*kinds: type[Event]) -> Callable[[Handler[S, Any]], Handler[S, Any]]:
    """Call this method of a system with every event or action of these types."""
    for kind in kinds or [None]:  # `@on()` is refused as `@on(None)` is.
        if not (isinstance(kind, type) and issubclass(kind, Event)):
            raise TypeError(f"@on takes subclasses of Action or Event, as in @on(Jump): {kind!r}")

    def mark(method: Handler[S, Any]) -> Handler[S, Any]:
        vars(method)["handles"] = (*kinds, *getattr(method, "handles", ()))
        return method

    return mark


class System(Generic[OptionsT]):
    """Override what the rule needs. Keep state in components, not on the system.

    Only a bot may keep its own, since a recording holds its actions and replays without it.
    """

    only_keeps_time: ClassVar[bool] = False
    """For a clock that decides nothing. Its timer alone does not keep `World.run` going."""

    def __init__(self, world: World, order: int) -> None:
        self.world = world
        self.options: OptionsT = world.options
        self._order = order

    def start(self) -> None:
        """Spawn entities, and `wake` if the timer runs from the beginning."""

    def is_needed(self) -> bool:
        """Whether the options give this rule a part. If not, it gets no event or question."""
        return True

    def period(self) -> int:
        """Milliseconds to the next step. The world asks again after every step."""
        raise NotImplementedError(f"{type(self).__name__} wakes its timer but has no period")

    def process(self) -> None:
        """One step of the timer."""

    def question(self) -> Question | None:
        """Slow work that the state is waiting for. The actions it returns enter as input.

        A question that is returned is always run, and no other is asked for meanwhile. Its
        actions are recorded, so a replay never runs it. A resumed game asks again.
        """
        return None

    def wake(self, delay_ms: int | None = None, *, sooner: bool = False) -> None:
        """Start a parked timer. The first step comes after the delay, or after one period.

        A running timer is left alone, unless `sooner` is set and this would bring it forward.
        """
        world = self.world
        deadlines = world.deadlines
        if sooner or deadlines[self._order] == PARKED:
            if delay_ms is None:
                delay_ms = self.period()
            if type(delay_ms) is not int:
                delay_ms = whole_ms(self, delay_ms)
            due = world.now + delay_ms
            if due < deadlines[self._order]:
                deadlines[self._order] = due
            if due < world.idle_until:
                world.idle_until = due

    def park(self) -> None:
        """Stop the timer. A parked system costs nothing until it is woken."""
        self.world.deadlines[self._order] = PARKED


def whole_ms(system: System[Any], time_ms: Any) -> int:
    """A recording holds whole milliseconds, so a fraction would make a replay differ."""
    if isinstance(time_ms, str) or time_ms is None or time_ms % 1:
        name = type(system).__name__
        raise TypeError(f"{name}'s period or delay is {time_ms!r}, and not whole milliseconds")
    return int(time_ms)


@cache
def handlers(system: type) -> tuple[tuple[type[Event], str], ...]:
    """Each event type that a system handles, with the method's name, in the order written."""
    members: dict[str, object] = {}
    for base in reversed(system.__mro__):
        members.update(vars(base))
    found = []
    for name, member in members.items():
        found += [(kind, name) for kind in getattr(member, "handles", ())]
    return tuple(found)


def actions_of(systems: Sequence[type]) -> Iterator[type[Action]]:
    """The actions that these systems accept."""
    for system in systems:
        yield from (kind for kind, _ in handlers(system) if issubclass(kind, Action))
