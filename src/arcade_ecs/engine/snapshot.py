"""A world as bytes, so that a long game need not be replayed from its start.

A snapshot depends on the layout of the components, so it is only ever a cache. It is a pickle that
may name the game's own classes and a few containers, and no function.
"""

import io
import pickle
from collections.abc import Callable, Collection, Sequence
from enum import Enum
from typing import Any

from arcade_ecs.engine.copying import restore_into, state_of
from arcade_ecs.engine.events import Result
from arcade_ecs.engine.options import Options
from arcade_ecs.engine.system import System
from arcade_ecs.engine.world import World

_PLAIN_TYPES = {"WorldState", "Result", "Outcome", "Stream", "Random", "Fraction", "Decimal"}
_PLAIN_TYPES |= {"deque", "Counter", "OrderedDict", "defaultdict", "range", "complex"}
_PLAIN_TYPES |= {"int", "float", "str", "list", "dict", "set", "frozenset", "tuple", "bytearray"}
_PLAIN_PACKAGES = {"arcade_ecs", "builtins", "collections", "decimal", "fractions", "random"}


def packages_of(systems: Sequence[type]) -> set[str]:
    return {system.__module__.partition(".")[0] for system in systems}


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """An enum goes by its class and value. Some Pythons, such as 3.11.2, name `getattr`."""
        if isinstance(value, Enum):
            return type(value), (value._value_,)
        return NotImplemented


class _Unpickler(pickle.Unpickler):
    """Loads only plain data and the game's own classes, so that a snapshot can run no code."""

    own_packages: Collection[str]

    def find_class(self, module: str, name: str) -> Any:
        package = module.partition(".")[0]
        plain = package in _PLAIN_PACKAGES and name in _PLAIN_TYPES
        if plain or package in self.own_packages:
            found = super().find_class(module, name)
            if isinstance(found, type) and (plain or found.__module__ == module):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data")


def freeze(world: World, system_count: int) -> bytes | None:
    """A snapshot with the first so many systems, which leaves out a bot. None if that fails."""
    data = io.BytesIO()
    try:
        _Pickler(data, pickle.HIGHEST_PROTOCOL).dump(state_of(world, system_count))
    except Exception:  # A component may hold anything, and fail in any way.
        return None
    return data.getvalue()


def thaw(
    data: bytes,
    systems: Sequence[type[System[Any]]],
    options: Options,
    load_results: Callable[[], list[Result]],
) -> World | None:
    """The world in a snapshot, or None. `load_results` is called only if the game asks for them."""
    reader = _Unpickler(io.BytesIO(data))
    reader.own_packages = packages_of(systems)
    try:
        state = reader.load()
        world = World((), options, seed=0)
        restore_into(world, systems, state, load_results)
    except Exception:
        return None
    return world
