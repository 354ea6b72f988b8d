"""Lets a game's autopilot play many games on virtual time, on as many cores as asked."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from arcade_ecs.contract.catalogue import load_game
from arcade_ecs.contract.game import Game
from arcade_ecs.contract.simulation import Tally
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.guard import Guard

BATCHES = 400
"""Enough to keep the cores level and a progress bar moving."""
_SEED_BITS = 65
"""A seed fits in so many bits. The number of a world stands above them."""


def simulate(
    name: str,
    options: Mapping[str, Any],
    seed: int,
    count: int,
    jobs: int = 1,
    progress: Callable[[int], None] = lambda done: None,
    load: Callable[[str], Game] = load_game,
) -> Tally:
    """World number n is seeded from `seed` and n alone, so `jobs` cannot change the result."""
    per_world = load(name).simulation.per_world
    worlds = range(_divide_rounding_up(count, per_world))
    size = _divide_rounding_up(worlds.stop, BATCHES)
    batches = [worlds[first : first + size] for first in range(0, worlds.stop, size)]
    play = partial(_play, load, name, options, seed, count)
    total = Tally()

    def count_in(tally: Tally) -> None:
        total.merge(tally)
        progress(tally.count)

    if jobs > 1:
        from arcade_ecs.authoring.process_pool import run_in_processes

        run_in_processes(play, batches, min(jobs, len(batches)), count_in)
    else:
        for batch in batches:
            count_in(play(batch))
    if not total.count:
        raise BadInput("no game came to a result: each stood still with no move being made")
    return total


def _divide_rounding_up(total: int, part: int) -> int:
    return (total + part - 1) // part


def _play(
    load: Callable[[str], Game],
    name: str,
    options: Mapping[str, Any],
    seed: int,
    count: int,
    worlds: range,
) -> Tally:
    """Play a batch of worlds, each until it has given its share of the `count` results."""
    tally = Tally()
    with Guard():
        game = load(name)
        per_world = game.simulation.per_world
        for number in worlds:
            wanted = min(per_world, count - number * per_world)
            world_seed = seed + (number << _SEED_BITS)
            with game.start(seed=world_seed, autopilot=True, **options) as world:
                world.run(results=wanted)
                tally.add(world.results[:wanted])
    return tally
