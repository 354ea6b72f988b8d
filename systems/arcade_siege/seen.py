"""What a bot sees, and the moves that it may make. Places are in the units of `field`."""

from functools import cache
from typing import Literal, NamedTuple

from arcade_ecs import Action, Bots, Feature, World
from arcade_siege import components
from arcade_siege.components import Flight, Position
from arcade_siege.events import Choose, FireAt, Retire
from arcade_siege.field import BASES, CITIES, LOWEST_SIGHT, WIDTH
from arcade_siege.rules.gunnery import flight_ms
from arcade_siege.rules.offers import open_offer
from arcade_siege.tables import IMPROVEMENTS, THREATS

GRID = 4
"""Shots are aimed at multiples of this, which is finer than a mouse is at 80 by 24."""
MOST_THREATS, MOST_SHOTS, FASTEST = 24, 16, 1000
"""What a learner is shown at most: threats, shots or bursts, and units a second."""
_CHOICES = (Choose(0), Choose(1), Choose(2))
_BASES: tuple[Literal[0, 1, 2], ...] = (0, 1, 2)


class Threat(NamedTuple):
    id: int
    """It keeps this number while it flies."""
    kind: str
    x: int
    y: int
    dx: float
    dy: float
    """Units a second, as its trail shows. Both are 0 at the moment of its launch."""
    hits: int
    """How many it still takes."""
    cloaked: bool


class Base(NamedTuple):
    x: int
    y: int
    shots: int
    speed: float
    """Of its shots, in units a second."""


class City(NamedTuple):
    x: int
    y: int
    stands: bool
    shielded: bool


class Shot(NamedTuple):
    x: int
    y: int
    to_x: int
    to_y: int


class Burst(NamedTuple):
    x: int
    y: int
    radius: int


class Seen(NamedTuple):
    time_ms: int
    wave: int
    to_come: int
    """How many threats the wave has yet to launch."""
    points: int
    threats: tuple[Threat, ...]
    """The lowest first."""
    bases: tuple[Base, ...]
    cities: tuple[City, ...]
    shots: tuple[Shot, ...]
    bursts: tuple[Burst, ...]
    offer: tuple[str, ...]
    """Between waves, the improvements that `Choose(0)` to `Choose(2)` take."""
    taken: tuple[str, ...]
    moves: tuple[Action, ...]


def fire_at(x: float, y: float, base: Literal[0, 1, 2] | None = None) -> FireAt:
    """The shot that is nearest to a point. With no base, the quickest one fires."""
    column, row = min(max(x, 0), WIDTH - GRID), min(max(y, 0), LOWEST_SIGHT)
    return FireAt(GRID * round(column / GRID), GRID * round(row / GRID), base)


@cache
def _shots(loaded: tuple[Literal[0, 1, 2], ...]) -> tuple[Action, ...]:
    points = [(x, y) for y in range(0, LOWEST_SIGHT + 1, GRID) for x in range(0, WIDTH, GRID)]
    return tuple(FireAt(x, y, base) for base in (None, *loaded) if loaded for x, y in points)


def _moves(world: World, bases: list[Base]) -> tuple[Action, ...]:
    if open_offer(world):
        return *_CHOICES, *[Retire()] * world.one(components.Score).champion
    if components.between_waves(world):
        return ()
    return _shots(tuple(number for number in _BASES if bases[number].shots))


def _threats(world: World) -> tuple[Threat, ...]:
    hits, found = {entity: hull.left for entity, hull in world.query(components.Armour)}, []
    for entity, (threat, flight, at) in world.query(components.Threat, Flight, Position):
        (x, y), (to_x, to_y) = flight.start, flight.goal
        is_new = flight.began_ms == world.now and threat.kind != "bomb"  # A bomb keeps turning.
        rate = 0 if is_new else 1000 / flight.lasts_ms
        speed = round((to_x - x) * rate, 1), round((to_y - y) * rate, 1)
        state = hits.get(entity, 1), world.has(entity, components.Cloaked)
        if -threat.size <= at.point[0] < WIDTH + threat.size:
            found.append(Threat(entity, threat.kind, *at.point, *speed, *state))
    return tuple(sorted(found, key=lambda threat: -threat.y))


def _speed(world: World, base: int) -> float:
    x, y = BASES[base]
    return round(100_000 / flight_ms(world, base, (x, y - 100)), 1)


def see(world: World) -> Seen:
    wave, offer = world.one(components.Wave), open_offer(world)
    bases = [
        Base(*at.point, base.shots, _speed(world, base.number))
        for _, (base, at) in world.query(components.Base, Position)
    ]
    cities = (
        City(*at.point, not world.has(city, components.Ruined), world.has(city, components.Shield))
        for city, (_, at) in world.query(components.City, Position)
    )
    shots = world.query(components.Shot, Position, Flight)
    bursts = world.query(components.Burst, Position, components.Deadly)
    return Seen(
        time_ms=world.now,
        wave=wave.number,
        to_come=wave.to_come,
        points=world.one(components.Score).points,
        threats=_threats(world),
        bases=tuple(bases),
        cities=tuple(cities),
        shots=tuple(Shot(*at.point, *flight.goal) for _, (_, at, flight) in shots),
        bursts=tuple(Burst(*at.point, burst.radius) for _, (burst, at, _) in bursts),
        offer=offer.names if offer else (),
        taken=tuple(world.one(components.Arsenal).taken),
        moves=() if world.over else _moves(world, bases),
    )


def _threat_rows(seen: Seen) -> list[tuple[float, ...]]:
    return [(1 + [*THREATS].index(threat.kind), *threat[2:]) for threat in seen.threats]


def _offered(seen: Seen) -> list[int]:
    return [1 + [*IMPROVEMENTS].index(name) for name in seen.offer]


def _taken(seen: Seen) -> list[int]:
    return [seen.taken.count(name) for name in IMPROVEMENTS]


FEATURES = {
    "wave": Feature(0, 999, lambda seen: (seen.wave, seen.to_come), (2,)),
    "threats": Feature(-FASTEST, FASTEST, _threat_rows, (MOST_THREATS, 7)),
    "bases": Feature(0, 999, lambda seen: [base.shots for base in seen.bases], (len(BASES),)),
    "cities": Feature(0, 1, lambda seen: [city[2:] for city in seen.cities], (len(CITIES), 2)),
    "shots": Feature(0, WIDTH, lambda seen: [(1, *one) for one in seen.shots], (MOST_SHOTS, 5)),
    "bursts": Feature(0, WIDTH, lambda seen: [(1, *one) for one in seen.bursts], (MOST_SHOTS, 4)),
    "offer": Feature(0, len(IMPROVEMENTS), _offered, (len(_CHOICES),)),
    "taken": Feature(0, 999, _taken, (len(IMPROVEMENTS),)),
}

BOTS = Bots(
    see=see,
    all_moves=lambda options: (*_CHOICES, Retire(), *_shots(_BASES)),
    features=lambda options: FEATURES,
    reward=lambda before, after, result: (after.points - before.points) / 100,
)
