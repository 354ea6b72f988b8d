"""A step that moves every entity and replaces some, in a world and in plain esper.

python benchmarks/entities.py ENTITIES REPLACED    prints the steps a second of that Python's arcade
"""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random

import esper

from arcade_ecs import Options, System, World
from table import Row, medians

POPULATIONS = (1_000, 10_000)
MOVES = 200_000
"""The entities times the steps of one run."""
ROUNDS = 7


@dataclass(slots=True)
class Position:
    x: float = 0.0
    y: float = 0.0


@dataclass(slots=True)
class Velocity:
    dx: float = 1.0
    dy: float = 0.5


def places_to_replace(population: int, replaced: int) -> list[list[int]]:
    """For each step, which of the living entities go. Both sides get the same."""
    chance = Random(1)
    steps = MOVES // population
    return [chance.sample(range(population), replaced) for _ in range(steps + 1)]


def steps_a_second(step: Callable[[], None], population: int) -> float:
    step()  # The first query searches, on both sides.
    steps = MOVES // population
    began = time.process_time()
    for _ in range(steps):
        step()
    return steps / (time.process_time() - began)


def in_a_world(population: int, replaced: int) -> float:
    places = iter(places_to_replace(population, replaced))

    class Move(System):
        def start(self) -> None:
            self.living = [self.world.spawn(Position(), Velocity()) for _ in range(population)]
            self.wake()

        def period(self) -> int:
            return 1

        def process(self) -> None:
            world = self.world
            for _, (position, velocity) in world.query(Position, Velocity):
                position.x += velocity.dx
                position.y += velocity.dy
            for place in next(places):
                world.despawn(self.living[place])
                self.living[place] = world.spawn(Position(), Velocity())

    with World([Move], Options(), seed=0) as world:
        return steps_a_second(lambda: world.advance(world.now + 1), population)


def in_plain_esper(population: int, replaced: int) -> float:
    places = iter(places_to_replace(population, replaced))

    class Move(esper.Processor):
        def __init__(self) -> None:
            self.living = [esper.create_entity(Position(), Velocity()) for _ in range(population)]

        def process(self) -> None:
            for _, (position, velocity) in esper.get_components(Position, Velocity):
                position.x += velocity.dx
                position.y += velocity.dy
            for place in next(places):
                esper.delete_entity(self.living[place])
                self.living[place] = esper.create_entity(Position(), Velocity())

    esper.switch_world("plain")
    esper.add_processor(Move())
    speed = steps_a_second(esper.process, population)
    esper.switch_world("default")
    esper.delete_world("plain")
    return speed


def rows() -> Iterator[Row]:
    for population in POPULATIONS:
        targets = {0: "", 1: ">= 4", 10: ">= 4", population // 10: ">= 1"}
        for replaced, target in targets.items():
            sides = {
                "ours": partial(in_a_world, population, replaced),
                "theirs": partial(in_plain_esper, population, replaced),
            }
            ours, theirs = medians(sides, ROUNDS)
            work = f"{population:,} entities, {replaced:,} replaced in each step"
            yield Row(work, "steps a second", ours, "esper", theirs, target)


if __name__ == "__main__":
    print(in_a_world(int(sys.argv[1]), int(sys.argv[2])))
