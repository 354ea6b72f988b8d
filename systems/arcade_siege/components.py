"""The state of a game. Each kind of thing is an entity with a few of these components.

city        Position, City, and Ruined once it is hit
base        Position, Base, and Ruined until the next wave
shot        Position, Flight, Shot
warhead     Position, Flight, Threat, Target, Warhead, and perhaps Splits
smart bomb  Position, Flight, Threat, Target, SmartBomb
plane       Position, Flight, Threat, Plane
burst       Position, Burst, and Deadly unless it is on the ground
the wave    Wave, and Bonus while that is counted out
"""

from dataclasses import dataclass

from arcade_ecs import Slider, World
from arcade_siege.field import Point

SHOTS_A_BASE, LOW_SHOTS = 10, 3


@dataclass(slots=True)
class Position:
    point: Point


@dataclass(slots=True)
class Flight:
    """A straight line at a steady speed."""

    start: Point
    goal: Point
    began_ms: int
    lasts_ms: int

    @property
    def ends_ms(self) -> int:
        return self.began_ms + self.lasts_ms

    def point_at(self, time_ms: int) -> Point:
        flown_ms = min(time_ms - self.began_ms, self.lasts_ms)
        (x, y), (goal_x, goal_y) = self.start, self.goal
        x += (goal_x - x) * flown_ms // self.lasts_ms
        y += (goal_y - y) * flown_ms // self.lasts_ms
        return x, y


@dataclass(slots=True)
class City:
    pass


@dataclass(slots=True)
class Base:
    number: int
    shots: int = SHOTS_A_BASE


@dataclass(slots=True)
class Ruined:
    wave: int


@dataclass(slots=True)
class Shot:
    pass


@dataclass(slots=True)
class Threat:
    """A burst that comes within `size` of it destroys it."""

    points: int
    size: int


@dataclass(slots=True)
class Target:
    """The city or base that it falls on."""

    entity: int


@dataclass(slots=True)
class Warhead:
    pass


@dataclass(slots=True)
class Splits:
    at_y: int
    parts: int


@dataclass(slots=True)
class SmartBomb:
    pass


@dataclass(slots=True)
class Plane:
    drops_after: list[int]
    """How far it will have flown at each drop that is still to come."""


@dataclass(slots=True)
class Burst:
    began_ms: int
    radius: int = 0
    points: int = 0
    """What was scored for the thing that burst."""


@dataclass(slots=True)
class Deadly:
    pass


@dataclass(slots=True)
class SightX(Slider):
    pass


@dataclass(slots=True)
class SightY(Slider):
    pass


@dataclass(slots=True)
class Wave:
    number: int
    began_ms: int
    warheads: int
    smart_bombs: int
    """Both count those that are still to come."""
    next_salvo_ms: int
    next_plane_ms: int
    hurried: bool = False

    @property
    def to_come(self) -> int:
        return self.warheads + self.smart_bombs

    @property
    def multiplier(self) -> int:
        return min((self.number + 1) // 2, 6)


@dataclass(slots=True)
class Bonus:
    """What has been counted so far."""

    shots: int = 0
    cities: int = 0
    done: bool = False


@dataclass(slots=True)
class Score:
    points: int = 0
    spare_cities: int = 0
    fired: int = 0
    destroyed: int = 0


def sight(world: World) -> Point:
    return world.one(SightX).cell, world.one(SightY).cell


def standing_cities(world: World) -> list[int]:
    return [city for city, _ in world.query(City) if not world.has(city, Ruined)]


def shots_left(world: World) -> int:
    return sum(base.shots for _, base in world.query(Base))


def facts(world: World) -> object:
    places = [[at.point for _, (_, at) in world.query(kind, Position)] for kind in (Threat, Burst)]
    cities = [world.has(city, Ruined) for city, _ in world.query(City)]
    shots = [base.shots for _, base in world.query(Base)]
    return world.one(Wave).number, world.one(Score).points, sight(world), cities, shots, places


def figures(world: World) -> dict[str, int]:
    score, wave, cities = world.one(Score), world.one(Wave).number, len(standing_cities(world))
    return {"wave": wave, "cities": cities, "shots": score.fired, "destroyed": score.destroyed}
