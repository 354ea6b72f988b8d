"""Entities and their components, kept by esper."""

from collections.abc import Iterable
from itertools import count
from threading import RLock
from typing import Any, Self, TypeVar, overload
from weakref import finalize

import esper

from arcade_ecs.engine.errors import not_an_instance
from arcade_ecs.engine.query import Query, Row

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")

_numbers = count(1)
_esper_lock = RLock()
_dropped: list[str] = []
"""Worlds that nobody closed, as when their thread was stopped. The next new world frees them."""


def _delete(name: str) -> None:
    esper.switch_world(name)  # This makes the world, if it was never used.
    esper.switch_world("default")  # esper cannot delete its current world.
    esper.delete_world(name)


def _by_kind(components: tuple[object, ...]) -> dict[type, object]:
    return {type(component): component for component in components}


def _only_match(kinds: tuple[type, ...], rows: list[Row]) -> Any:
    if len(rows) != 1:
        names = " and a ".join(kind.__name__ for kind in kinds)
        raise LookupError(f"{len(rows)} entities have a {names}, not one")
    _, found = rows[0]
    return found


class Entities:
    """The part of `World` that keeps its entities and their components.

    esper keeps one current world in module globals, so every use of it here takes a lock and
    selects its own world first. Any number of worlds can then live side by side, on any threads.
    """

    # CPython reaches an object's attributes and methods more slowly once it has 30 in its
    # `__dict__`, as a world otherwise would.
    __slots__ = (
        "__weakref__",
        "_name",
        "_only",
        "_queries",
        "_queries_led_by",
        "_queries_naming",
        "_unclosed",
        "last_entity",
        "population",
    )

    def __init__(self) -> None:
        self.population = 0
        self.last_entity = 0
        self._name = f"arcade-{next(_numbers)}"
        # esper drops all its query results at any change. Ours are kept up to date.
        self._queries: dict[tuple[type, ...], Query] = {}
        self._queries_naming: dict[type, list[Query]] = {}
        """The queries that name each type, for a component that comes or goes."""
        self._queries_led_by: dict[type, list[Query]] = {}
        """Each query under its first type alone, so that a whole entity meets it only once."""
        self._only: dict[type, Any] = {}
        """What `one` has given, by type."""
        self._unclosed = finalize(self, _dropped.append, self._name)
        with _esper_lock:
            while _dropped:
                _delete(_dropped.pop())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._unclosed.detach()
        with _esper_lock:
            _delete(self._name)

    def _select(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def spawn(self, *components: object) -> int:
        for component in components:
            if isinstance(component, type):
                raise not_an_instance(component, "a component")
        with _esper_lock:
            if esper.current_world != self._name:  # `_select`, written out to save a call.
                esper.switch_world(self._name)
            entity = esper.create_entity(*components)
        self.last_entity = entity
        self.population += 1
        if self._queries or self._only:
            self._note_spawned(entity, components)
        return entity

    def spawn_each(self, components: Iterable[object]) -> range:
        """Spawn an entity for each component, as for the cells of a board, and give them all."""
        listed = list(components)
        for component in listed:
            if isinstance(component, type):
                raise not_an_instance(component, "a component")
        with _esper_lock:
            self._select()
            for component in listed:
                esper.create_entity(component)
        first = self.last_entity + 1  # esper numbers entities in turn.
        entities = range(first, first + len(listed))
        self.last_entity += len(entities)
        self.population += len(entities)
        if self._queries or self._only:
            for entity, component in zip(entities, listed, strict=True):
                self._note_spawned(entity, (component,))
        return entities

    def _note_spawned(self, entity: int, components: tuple[object, ...]) -> None:
        by_kind = _by_kind(components)
        for kind in by_kind:
            self._only.pop(kind, None)
            for query in self._queries_led_by.get(kind, ()):
                query.offer(entity, by_kind)

    def despawn(self, entity: int) -> None:
        """Remove an entity at once. Removing it again does nothing."""
        with _esper_lock:
            self._select()
            if not esper.entity_exists(entity):
                return
            components: tuple[object, ...] = esper.components_for_entity(entity)
            esper.delete_entity(entity, immediate=True)
        self.population -= 1
        for kind in map(type, components):
            self._only.pop(kind, None)
            for query in self._queries_led_by.get(kind, ()):
                query.discard(entity)

    def attach(self, entity: int, component: object) -> None:
        """Give an entity a component, in place of any of that type that it has."""
        if isinstance(component, type):
            raise not_an_instance(component, "a component")
        kind = type(component)
        with _esper_lock:
            if esper.current_world != self._name:  # `_select`, written out to save a call.
                esper.switch_world(self._name)
            if not esper.entity_exists(entity):
                raise LookupError(f"there is no entity {entity}")
            esper.add_component(entity, component)
            self._only.pop(kind, None)
            if kind in self._queries_naming:
                by_kind = _by_kind(esper.components_for_entity(entity))
                for query in self._queries_naming[kind]:
                    query.offer(entity, by_kind)

    def remove(self, entity: int, kind: type) -> None:
        """Take a component from an entity. If it has none, nothing happens."""
        with _esper_lock:
            if not self.has(entity, kind):  # This also selects the world.
                return
            esper.remove_component(entity, kind)
        self._only.pop(kind, None)
        for query in self._queries_naming.get(kind, ()):
            query.discard(entity)

    def has(self, entity: int, kind: type) -> bool:
        """Whether an entity has such a component. False for an entity that is gone."""
        with _esper_lock:
            if esper.current_world != self._name:  # `_select`, written out to save a call.
                esper.switch_world(self._name)
            return esper.try_component(entity, kind) is not None

    def get(self, entity: int, kind: type[A]) -> A:
        with _esper_lock:
            if esper.current_world != self._name:  # `_select`, written out to save a call.
                esper.switch_world(self._name)
            try:
                return esper.component_for_entity(entity, kind)
            except KeyError:
                raise KeyError(f"entity {entity} is gone, or has no {kind.__name__}") from None

    @overload
    def one(self, kind: type[A]) -> A: ...
    @overload
    def one(self, kind: type[A], b: type[B]) -> tuple[A, B]: ...
    @overload
    def one(self, kind: type[A], b: type[B], c: type[C]) -> tuple[A, B, C]: ...
    def one(self, kind: type, b: type | None = None, c: type | None = None) -> Any:
        """The component of the only entity with this type, or a tuple for several types."""
        if b is not None:
            kinds = (kind, b) if c is None else (kind, b, c)
            return _only_match(kinds, self.query(*kinds))
        try:
            return self._only[kind]
        except KeyError:
            pass
        component = _only_match((kind,), self._search(kind))
        self._only[kind] = component
        return component

    @overload
    def query(self, a: type[A], /) -> list[tuple[int, A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> list[tuple[int, tuple[A, B]]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /) -> list[tuple[int, tuple[A, B, C]]]: ...
    def query(self, *kinds: type) -> list[tuple[int, Any]]:
        """Entities that have these components, oldest first. Do not change the list."""
        try:
            query = self._queries[kinds]
        except KeyError:
            query = self._new_query(kinds)
        query.is_handed_out = True
        return query.rows

    def _new_query(self, kinds: tuple[type, ...]) -> Query:
        query = Query(kinds, self._search(*kinds))
        self._queries[kinds] = query
        self._queries_led_by.setdefault(kinds[0], []).append(query)
        for kind in kinds:
            self._queries_naming.setdefault(kind, []).append(query)
        return query

    def _search(self, *kinds: type) -> list[Row]:
        """esper's own answer to a query, in no fixed order."""
        with _esper_lock:
            self._select()
            if len(kinds) > 1:
                return esper.get_components(*kinds)
            return esper.get_component(*kinds)

    def components(self) -> list[tuple[object, ...]]:
        """The components of every entity, oldest first."""
        return list(self.by_entity().values())

    def by_entity(self) -> dict[int, tuple[object, ...]]:
        with _esper_lock:
            self._select()
            return {entity: esper.components_for_entity(entity) for entity in esper.get_entities()}
