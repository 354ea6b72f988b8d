import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count, permutations
from random import Random

import pytest

from arcade_ecs import Action, Options, System, World
from arcade_ecs.engine.snapshot import freeze, thaw


@dataclass
class Hero:
    value: int = 0


@dataclass
class Body:
    value: int = 0


@dataclass
class Cloak:
    value: int = 0


class Keeper(System):
    """A snapshot may hold only the classes of its systems' packages."""


@pytest.fixture
def world():
    with World((), Options(), seed=0) as world:
        yield world


def test_one_gives_the_components_of_the_only_entity_that_has_them_all(world):
    world.spawn(Body(1))
    hero = world.spawn(Hero(2), Body(3), Cloak(4))
    world.spawn(Body(5), Cloak(6))
    assert world.one(Hero, Body) == (Hero(2), Body(3))
    assert world.one(Cloak, Body, Hero) == (Cloak(4), Body(3), Hero(2))
    world.attach(hero, Body(7))
    assert world.one(Hero, Body) == (Hero(2), Body(7))


def test_one_says_how_many_entities_have_the_components(world):
    world.spawn(Hero())
    with pytest.raises(LookupError, match="0 entities have a Hero and a Body, not one"):
        world.one(Hero, Body)
    world.spawn(Hero(), Body())
    world.spawn(Hero(), Body())
    with pytest.raises(LookupError, match="2 entities have a Hero and a Body, not one"):
        world.one(Hero, Body)


def test_a_list_that_is_being_walked_does_not_change(world):
    entities = [world.spawn(Body(number)) for number in range(5)]
    walked = []
    for _, body in world.query(Body):
        walked.append(body.value)
        world.despawn(entities[-1])
        world.attach(entities[-2], Body(30))
        world.spawn(Body(9))
        assert world.query(Body)[3] == (entities[-2], Body(30))
    assert walked == [0, 1, 2, 3, 4]


def test_an_old_entity_that_gains_a_component_takes_its_place_by_age(world):
    old = world.spawn(Body())
    young = world.spawn(Body(), Cloak())
    assert [entity for entity, _ in world.query(Body, Cloak)] == [young]
    world.attach(old, Cloak())
    assert [entity for entity, _ in world.query(Body, Cloak)] == [old, young]


def test_spawn_each_refuses_a_class_and_spawns_nothing(world):
    with pytest.raises(TypeError, match=r"write Body\(...\) for a component"):
        world.spawn_each([Body(), Body])
    assert world.query(Body) == []


def test_a_closed_world_is_freed_without_the_garbage_collector():
    with World([Keeper], Options(), seed=0) as world:
        world.listen(Action, world.emit)
        remains = weakref.ref(world)
    del world
    assert remains() is None


def test_a_world_has_few_enough_attributes_for_cpythons_quick_path(world):
    assert len(vars(world)) < 30, "add a name to Entities.__slots__"


KINDS = (Hero, Body, Cloak)
QUERIES = [kinds for size in (1, 2, 3) for kinds in permutations(KINDS, size)] + [(Body, Body)]


class Mirrored:
    """A world beside a plain model of it. Every component has a value of its own."""

    def __init__(self, seed):
        self.chance = Random(seed)
        self.values = count()
        self.world = World([Keeper], Options(), seed=0)
        self.model = {}
        self.held = []
        """Lists that the world has handed out, each with what it held then."""

    def new_component(self):
        return self.chance.choice(KINDS)(next(self.values))

    def any_entity(self):
        """Now and then one that is gone, or has never been."""
        return self.chance.choice([*self.model, self.chance.randrange(50)])

    def spawn(self):
        components = [self.new_component() for _ in range(self.chance.randrange(5))]
        self.model[self.world.spawn(*components)] = {type(each): each for each in components}

    def spawn_each(self):
        components = [self.new_component() for _ in range(self.chance.randrange(4))]
        for entity, component in zip(
            self.world.spawn_each(iter(components)), components, strict=True
        ):
            self.model[entity] = {type(component): component}

    def despawn(self):
        entity = self.any_entity()
        self.world.despawn(entity)
        self.model.pop(entity, None)

    def attach(self):
        entity = self.any_entity()
        if entity in self.model:
            component = self.new_component()
            self.world.attach(entity, component)
            self.model[entity][type(component)] = component

    def remove(self):
        entity = self.any_entity()
        kind = self.chance.choice(KINDS)
        self.world.remove(entity, kind)
        self.model.get(entity, {}).pop(kind, None)

    def go_on_in_a_copy(self):
        with self.world as original:
            self.world = original.copy()
            original.spawn(Hero(), Body(), Cloak())
            original.despawn(self.any_entity())

    def go_on_from_a_snapshot(self):
        with self.world as original:
            self.world = thaw(freeze(original, 1), [Keeper], Options(), list)

    def expected(self, kinds):
        rows = []
        for entity, components in self.model.items():
            if all(kind in components for kind in kinds):
                found = tuple(components[kind] for kind in kinds)
                rows.append((entity, found if len(kinds) > 1 else found[0]))
        return rows

    def query(self):
        kinds = self.chance.choice(QUERIES)
        rows = self.world.query(*kinds)
        assert rows == self.expected(kinds)
        self.held.append((rows, list(rows)))

    def one(self):
        kinds = self.chance.choice(QUERIES)
        match self.expected(kinds):
            case [(_, found)]:
                assert self.world.one(*kinds) == found
            case rows:
                with pytest.raises(LookupError, match=f"^{len(rows)} entities"):
                    self.world.one(*kinds)


def held_lists_after_a_random_walk(seed):
    mirrored = Mirrored(seed)
    weights = {
        mirrored.spawn: 10 + 5 * (seed % 3),
        mirrored.spawn_each: 2,
        mirrored.despawn: 18,
        mirrored.attach: 20,
        mirrored.remove: 15,
        mirrored.query: 40,
        mirrored.one: 20,
        mirrored.go_on_in_a_copy: 0.3,
        mirrored.go_on_from_a_snapshot: 0.3,
    }
    for act in mirrored.chance.choices(list(weights), list(weights.values()), k=600):
        act()
    with mirrored.world as world:
        assert world.population == len(mirrored.model)
    return mirrored.held


@pytest.mark.parametrize("seed", range(20))
def test_queries_follow_a_plain_model_through_any_changes(seed):
    for rows, as_handed_out in held_lists_after_a_random_walk(seed):
        assert rows == as_handed_out


def test_worlds_on_several_threads_keep_their_queries_apart():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            on_threads = list(pool.map(held_lists_after_a_random_walk, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert on_threads == [held_lists_after_a_random_walk(seed) for seed in range(4)]
