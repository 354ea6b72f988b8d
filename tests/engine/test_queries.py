from dataclasses import dataclass

import pytest

from arcade_ecs import Options, World


@dataclass
class Hero:
    value: int = 0


@dataclass
class Body:
    value: int = 0


@dataclass
class Cloak:
    value: int = 0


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
