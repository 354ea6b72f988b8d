"""What a bot sees, and the moves that it may make."""

from functools import cache
from typing import NamedTuple, get_args

from arcade_ecs import Action, Bots, Direction, Feature, Nudge, World
from arcade_missiles import components
from arcade_missiles.components import COLUMNS, LOWEST_SIGHT, MOST_MISSILES, Position
from arcade_missiles.events import Aim, Fire
from arcade_missiles.rules.attack import fall_step_ms

MOST_SHOTS = 4
"""A learner is shown this many bullets, and as many blasts."""


class Place(NamedTuple):
    row: int
    column: int


class Missile(NamedTuple):
    id: int
    """A missile keeps this number while it falls."""
    row: int
    column: int
    heading: int | None
    """Columns for each row: -1, 0 or 1. None on row 0, where it has no trail yet."""


class Seen(NamedTuple):
    time_ms: int
    sight: Place
    """The cannon is in the same column."""
    loaded: bool
    missiles: tuple[Missile, ...]
    """The lowest first."""
    bullets: tuple[Place, ...]
    blasts: tuple[Place, ...]
    fall_ms: int
    """How long a missile now takes to fall one row."""
    destroyed: int
    points: int
    moves: tuple[Action, ...]


@cache
def _moves(*, loaded: bool) -> tuple[Action, ...]:
    """A learner knows a move by its place here, so the order is fixed."""
    moves: list[Action] = [Fire()] if loaded else []
    moves += [Nudge(direction) for direction in get_args(Direction)]
    for fire in (True, False):
        for row in range(LOWEST_SIGHT + 1):
            moves += [Aim(row, column, fire) for column in range(COLUMNS)]
    return tuple(moves)


def _places(world: World, kind: type[object]) -> tuple[Place, ...]:
    return tuple(Place(place.row, place.column) for _, (_, place) in world.query(kind, Position))


def see(world: World) -> Seen:
    score = world.one(components.Score)
    loaded = world.one(components.Gun).loaded
    missiles = (
        Missile(entity, place.row, place.column, missile.heading if place.row else None)
        for entity, (missile, place) in world.query(components.Missile, Position)
    )
    return Seen(
        time_ms=world.now,
        sight=Place(world.one(components.Sight).cell, world.one(components.Cannon).cell),
        loaded=loaded,
        missiles=tuple(missiles),
        bullets=_places(world, components.Bullet),
        blasts=_places(world, components.Blast),
        fall_ms=fall_step_ms(world.options, score.level),
        destroyed=score.destroyed,
        points=score.points,
        moves=() if world.over else _moves(loaded=loaded),
    )


def _missile_rows(seen: Seen) -> list[tuple[int, ...]]:
    """The leading 1 tells a missile from the zeros that pad the table."""
    return [(1, missile.row, missile.column, missile.heading or 0) for missile in seen.missiles]


def _place_rows(places: tuple[Place, ...]) -> list[tuple[int, ...]]:
    return [(1, place.row, place.column) for place in places]


FEATURES = {
    "sight": Feature(0, COLUMNS, lambda seen: seen.sight, (2,)),
    "loaded": Feature(0, 1, lambda seen: int(seen.loaded)),
    "missiles": Feature(-1, COLUMNS, _missile_rows, (MOST_MISSILES, 4)),
    "bullets": Feature(0, COLUMNS, lambda seen: _place_rows(seen.bullets), (MOST_SHOTS, 3)),
    "blasts": Feature(0, COLUMNS, lambda seen: _place_rows(seen.blasts), (MOST_SHOTS, 3)),
    "fall_ms": Feature(0, 60_000, lambda seen: [seen.fall_ms], (1,)),
}

BOTS = Bots(
    see=see,
    all_moves=lambda options: _moves(loaded=True),
    features=lambda options: FEATURES,
    reward=lambda before, after, result: after.destroyed - before.destroyed,
)
