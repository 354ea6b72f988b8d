"""What a bot sees, and the moves that it may make. Places are in the units of `field`."""

from functools import cache, lru_cache
from operator import attrgetter
from typing import Literal, NamedTuple

from arcade_ecs import Action, Bots, Feature, World
from arcade_siege import components
from arcade_siege.components import Flight, Offer, Position
from arcade_siege.events import Choose, FireAt, Retire
from arcade_siege.field import BASES, CITIES, LOWEST_SIGHT, WIDTH, Point
from arcade_siege.rules.gunnery import shot_ms
from arcade_siege.rules.offers import open_offer
from arcade_siege.tables import IMPROVEMENTS, THREATS

GRID = 4
"""Shots are aimed at multiples of this, which is finer than a mouse is at 80 by 24."""
MOST_THREATS = 24
MOST_SHOTS = 16
"""A learner is shown at most this many shots, and as many bursts."""
FASTEST = 1000
"""The highest speed that a learner is shown, in units a second."""
_CHOICES = (Choose(0), Choose(1), Choose(2))
_BASES: tuple[Literal[0, 1, 2], ...] = (0, 1, 2)
_AT_LAUNCH: tuple[float, float] = (0, 0)
_KIND_NUMBERS = {kind: number for number, kind in enumerate(THREATS, 1)}
"""Kinds count from 1, since zeros pad a learner's table."""
_y_of = attrgetter("y")


class Threat(NamedTuple):
    id: int
    """A threat keeps this number while it flies."""
    kind: str
    x: int
    y: int
    dx: float
    dy: float
    """Units a second, as its trail shows. Both are 0 at the moment of its launch."""
    hits: int
    """How many more hits will destroy it."""
    cloaked: bool


class Base(NamedTuple):
    x: int
    y: int
    shots: int
    speed: float
    """The speed of its shots, in units a second."""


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
    x = min(max(x, 0), WIDTH - GRID)
    y = min(max(y, 0), LOWEST_SIGHT)
    return FireAt(GRID * round(x / GRID), GRID * round(y / GRID), base)


@cache
def _shots(loaded_bases: tuple[Literal[0, 1, 2], ...]) -> tuple[Action, ...]:
    """Every shot that can be fired. A learner knows a move by its place, so the order is fixed."""
    if not loaded_bases:
        return ()
    points = [(x, y) for y in range(0, LOWEST_SIGHT + 1, GRID) for x in range(0, WIDTH, GRID)]
    return tuple(FireAt(x, y, base) for base in (None, *loaded_bases) for x, y in points)


def _moves(world: World, bases: tuple[Base, ...], offer: Offer | None) -> tuple[Action, ...]:
    if offer:
        return (*_CHOICES, Retire()) if world.one(components.Score).champion else _CHOICES
    if components.between_waves(world):
        return ()
    return _shots(tuple([number for number in _BASES if bases[number].shots]))


def _threats(world: World) -> tuple[Threat, ...]:
    """The threats that show on the field, lowest first."""
    armours = dict(world.query(components.Armour))
    cloaks = dict(world.query(components.Cloaked))
    threats = []
    for entity, (threat, flight, position) in world.query(components.Threat, Flight, Position):
        x, y = position.point
        if not -threat.size <= x < WIDTH + threat.size:
            continue
        # A smart bomb begins a new flight at each turn, and that is no launch.
        if flight.began_ms == world.now and threat.kind != "bomb":
            dx, dy = _AT_LAUNCH
        else:
            dx, dy = _velocity(flight.start, flight.goal, flight.lasts_ms)
        hits = armours[entity].left if entity in armours else 1
        threats.append(Threat(entity, threat.kind, x, y, dx, dy, hits, entity in cloaks))
    threats.sort(key=_y_of, reverse=True)
    return tuple(threats)


@lru_cache(256)
def _velocity(start: Point, goal: Point, lasts_ms: int) -> tuple[float, float]:
    """In units a second. It is cached, since a flight is seen many times."""
    flights_a_second = 1000 / lasts_ms
    start_x, start_y = start
    goal_x, goal_y = goal
    dx = round((goal_x - start_x) * flights_a_second, 1)
    dy = round((goal_y - start_y) * flights_a_second, 1)
    return dx, dy


def _bases(world: World) -> tuple[Base, ...]:
    shot_speed = world.options.shot_speed
    times_fast = components.times_taken(world, "fast")
    bases = world.query(components.Base)
    return tuple([_base(base.number, base.shots, shot_speed, times_fast) for _, base in bases])


@lru_cache(256)
def _base(number: int, shots: int, shot_speed: int, times_fast: int) -> Base:
    """The speed is measured over a flight of 100 units."""
    x, y = BASES[number]
    speed = round(100_000 / shot_ms(number, 100, shot_speed, times_fast), 1)
    return Base(x, y, shots, speed)


def _cities(world: World) -> tuple[City, ...]:
    ruins = dict(world.query(components.Ruined))
    shields = dict(world.query(components.Shield))
    cities = [
        _city(position.point, city not in ruins, city in shields)
        for city, (_, position) in world.query(components.City, Position)
    ]
    return tuple(cities)


@lru_cache(32)
def _city(point: Point, stands: bool, shielded: bool) -> City:
    return City(*point, stands, shielded)


def see(world: World) -> Seen:
    wave = world.one(components.Wave)
    offer = open_offer(world)
    bases = _bases(world)
    shots = [
        Shot(*position.point, *flight.goal)
        for _, (_, position, flight) in world.query(components.Shot, Position, Flight)
    ]
    bursts = [
        Burst(*position.point, burst.radius)
        for _, (burst, position, _) in world.query(components.Burst, Position, components.Deadly)
    ]
    return Seen(
        time_ms=world.now,
        wave=wave.number,
        to_come=wave.to_come,
        points=world.one(components.Score).points,
        threats=_threats(world),
        bases=bases,
        cities=_cities(world),
        shots=tuple(shots),
        bursts=tuple(bursts),
        offer=offer.names if offer else (),
        taken=tuple(world.one(components.Arsenal).taken),
        moves=() if world.over else _moves(world, bases, offer),
    )


def _threat_rows(seen: Seen) -> list[tuple[int, ...]]:
    return [
        (_KIND_NUMBERS[kind], x, y, round(dx), round(dy), hits, cloaked)
        for _, kind, x, y, dx, dy, hits, cloaked in seen.threats
    ]


def _shots_left(seen: Seen) -> tuple[int, ...]:
    return tuple([base.shots for base in seen.bases])


@lru_cache(8)
def _city_rows(cities: tuple[City, ...]) -> tuple[tuple[bool, bool], ...]:
    return tuple((city.stands, city.shielded) for city in cities)


@lru_cache(8)
def _offered(offer: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(1 + list(IMPROVEMENTS).index(name) for name in offer)


@lru_cache(8)
def _taken(taken: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(taken.count(name) for name in IMPROVEMENTS)


FEATURES = {
    "wave": Feature(0, 999, lambda seen: (seen.wave, seen.to_come), (2,)),
    "threats": Feature(-FASTEST, FASTEST, _threat_rows, (MOST_THREATS, 7)),
    "bases": Feature(0, 999, _shots_left, (len(BASES),)),
    "cities": Feature(0, 1, lambda seen: _city_rows(seen.cities), (len(CITIES), 2)),
    "shots": Feature(0, WIDTH, lambda seen: [(1, *shot) for shot in seen.shots], (MOST_SHOTS, 5)),
    "bursts": Feature(
        0, WIDTH, lambda seen: [(1, *burst) for burst in seen.bursts], (MOST_SHOTS, 4)
    ),
    "offer": Feature(0, len(IMPROVEMENTS), lambda seen: _offered(seen.offer), (len(_CHOICES),)),
    "taken": Feature(0, 999, lambda seen: _taken(seen.taken), (len(IMPROVEMENTS),)),
}

BOTS = Bots(
    see=see,
    all_moves=lambda options: (*_CHOICES, Retire(), *_shots(_BASES)),
    features=lambda options: FEATURES,
    reward=lambda before, after, result: (after.points - before.points) / 100,
)
