"""Takes a world's state out and puts it into another world, for copies and for snapshots.

This is the one module that reaches into the private attributes of `World`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any, NamedTuple

from arcade_ecs.engine.events import Result
from arcade_ecs.engine.system import STEPPING, System

if TYPE_CHECKING:
    from arcade_ecs.engine.world import World

_ATTRIBUTES = (
    *("seed", "revision", "now", "steps", "_streams"),
    *("seats", "over", "forfeited", "result", "result_count", "_secured", "_helped_seats"),
    "_lower_is_better",
)


class WorldState(NamedTuple):
    """All that a world is at one moment, but for its options and its list of results."""

    attributes: dict[str, Any]
    entities: dict[int, tuple[object, ...]]
    last_entity: int
    deadlines: list[int]
    system_attributes: list[dict[str, Any]]


def state_of(world: World, system_count: int) -> WorldState:
    """The state with the first so many systems. It shares the world's live components."""
    return WorldState(
        attributes={name: getattr(world, name) for name in _ATTRIBUTES},
        entities=world.by_entity(),
        last_entity=world.last_entity,
        deadlines=world.deadlines[:system_count],
        system_attributes=[_own_attributes(system) for system in world._systems[:system_count]],
    )


def _own_attributes(system: System[Any]) -> dict[str, Any]:
    return {name: value for name, value in vars(system).items() if name not in ("world", "options")}


def restore_into(
    empty: World,
    systems: Sequence[type[System[Any]]],
    state: WorldState,
    load_results: Callable[[], list[Result]],
) -> None:
    """Give an empty world these systems and this state. No system's `start` is called."""
    for kind in systems:
        empty._install(kind)
    _set_state(empty, state)
    empty._load_results = load_results


def copy_into(empty: World, original: World) -> None:
    """Make an empty world the twin of another, so that the two share only their options."""
    # `deepcopy` puts each of these in place of the object with that id.
    counterparts: dict[int, Any] = {id(original): empty, id(original.options): original.options}
    for system in original._systems:
        counterparts[id(system)] = empty._install(type(system))
    for stream in original._streams.values():
        copied_stream = stream.copy()
        counterparts[id(stream)] = copied_stream
        counterparts[id(stream.random)] = copied_stream.random
    _copy_listeners(empty, original, counterparts)
    _set_state(empty, deepcopy(state_of(original, len(original._systems)), counterparts))
    empty._load_results = original._load_results
    empty._results_in_memory = original._results_in_memory.copy()
    empty._queue = deepcopy(original._queue, counterparts)
    for order, system in enumerate(empty._systems):
        if empty.deadlines[order] == STEPPING:  # This system's step is what makes the copy.
            empty.deadlines[order] = empty.now + max(system.period(), 1)


def _copy_listeners(twin: World, original: World, counterparts: dict[int, Any]) -> None:
    """A method that a system's `start` gave to `listen` becomes that of the twin's system."""
    for kind, listener in original._listeners_of_systems:
        owner = getattr(listener, "__self__", None)
        if id(owner) not in counterparts:
            raise TypeError(f"a copy would share the listener of {kind.__name__}; use @on")
        copied_listener = deepcopy(listener, counterparts)
        twin.listen(kind, copied_listener)
        twin._listeners_of_systems.append((kind, copied_listener))


def _set_state(world: World, state: WorldState) -> None:
    for name, value in state.attributes.items():
        setattr(world, name, value)
    for entity in range(1, state.last_entity + 1):  # esper numbers entities in turn.
        world.spawn(*state.entities.get(entity, ()))
        if entity not in state.entities:
            world.despawn(entity)
    for system, attributes in zip(world._systems, state.system_attributes, strict=True):
        vars(system).update(attributes)
    world.deadlines[:] = state.deadlines
    world.idle_until = 0
