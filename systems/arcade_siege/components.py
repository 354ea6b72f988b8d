"""The state of a game. Each kind of thing is an entity with a few of these components.

city        Position, City, perhaps Shield, and Ruined once it is hit
base        Position, Base, perhaps Shield, and Ruined until the next wave
shot        Position, Flight, Shot
warhead     Position, Flight, Threat, Target, Warhead, and Load if it splits
dart        a warhead of its own `Threat.kind`, as are the next three
armoured    with Armour
phantom     with Cloaked while it is high
cluster     with Load
smart bomb  Position, Flight, Threat, Target, SmartBomb
plane       Position, Flight, Threat, Plane, Load
mothership  Position, Flight, Threat, Target, Ship, Armour, Load; and so is the flagship
burst       Position, Burst, and Deadly unless it is on the ground
the wave    Wave and Attack, then Bonus while that is counted out, then Offer until the choice
the score   Score, Arsenal
a player    Defender, and Trigger once a key has fired.
            Each also has a SightX and a SightY, in the order of the seats.

Games of revision 1 have Splits and `Plane.drops_after` in place of Attack and Load, and no Offer.
"""

from dataclasses import dataclass, field

from arcade_ecs import Slider, World
from arcade_siege.field import Point

SHOTS_A_BASE = 10
LOW_SHOTS = 3
"""A base warns when it is down to this many shots."""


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
        flown_ms = time_ms - self.began_ms
        lasts_ms = self.lasts_ms
        if flown_ms >= lasts_ms:
            return self.goal
        x, y = self.start
        goal_x, goal_y = self.goal
        x += (goal_x - x) * flown_ms // lasts_ms
        y += (goal_y - y) * flown_ms // lasts_ms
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
    """Marks a city or base that has been hit, with the wave in which that happened."""

    wave: int


@dataclass(slots=True)
class Shot:
    seat: int = 0


@dataclass(slots=True)
class Threat:
    """Anything that can be shot down. A burst that comes within `size` touches it."""

    points: int
    size: int
    kind: str = "warhead"
    """A key of `THREATS`."""


@dataclass(slots=True)
class Target:
    """The city or base that a threat falls on."""

    entity: int


@dataclass(slots=True)
class Warhead:
    pass


@dataclass(slots=True)
class Splits:
    """In revision 1: at that height, a warhead lets go so many more."""

    at_y: int
    parts: int


@dataclass(slots=True)
class SmartBomb:
    pass


@dataclass(slots=True)
class Plane:
    drops_after: list[int]
    """In revision 1: how far the plane will have flown at each drop that is still to come."""


@dataclass(slots=True)
class Ship:
    """A large enemy. If it lands, every city falls, and the spare ones are lost."""


@dataclass(slots=True)
class Armour:
    """The threat takes `left` more hits, out of `whole`. Each burst hits it only once."""

    left: int
    whole: int
    struck_ms: int | None = None
    struck_by: list[int] = field(default_factory=list)
    """The entities of the bursts that have hit it."""


@dataclass(slots=True)
class Cloaked:
    """A cloaked threat shows faintly, and no burst touches it."""


@dataclass(slots=True)
class Shield:
    """A shield stops one hit on its city or base, and is then gone."""


@dataclass(slots=True)
class Part:
    """A warhead that its carrier lets go at this share of its flight."""

    percent: int
    goal: Point


@dataclass(slots=True)
class Load:
    """The warheads that a threat still carries, in the order in which it lets them go."""

    parts: list[Part]


@dataclass(slots=True)
class Launch:
    """A threat in a wave's plan. `after_ms` counts from the start of the wave."""

    after_ms: int
    kind: str
    start: Point
    goal: Point
    parts: list[Part]


@dataclass(slots=True)
class Attack:
    """What this wave has yet to launch, the earliest first."""

    launches: list[Launch]


@dataclass(slots=True)
class Chain:
    """The tally that all the bursts which come of one shot share."""

    kills: int = 0


@dataclass(slots=True)
class Burst:
    """An explosion that grows and shrinks. Only a `Deadly` one destroys threats."""

    began_ms: int
    radius: int = 0
    points: int = 0
    """What was scored for the thing that burst."""
    seat: int | None = None
    """The seat whose shot began the chain. None for flak, and for a hit on the ground."""
    links: int = 0
    """The place in the chain: 0 for a shot's own burst, 1 for what that destroyed, and so on."""
    chain: Chain = field(default_factory=Chain)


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
class Defender:
    """A player's aim and tally."""

    seat: int
    follows: int | None = None
    """The threat that the arrows have put the sight on. `followed` gives it while it lasts."""
    lead: int = 0
    """How far ahead of that threat the sight is, along its course."""
    fired: int = 0
    destroyed: int = 0
    points: int = 0
    clicked_ms: int | None = None


@dataclass(slots=True)
class Trigger:
    """A defender's last press of a fire key, kept to tell a held key from a new press."""

    pressed_ms: int
    fired_ms: int
    base: int | None
    aim: tuple[int, int]
    """The sight's point, or (-threat, lead) while the sight follows a threat."""


@dataclass(slots=True)
class Wave:
    number: int
    began_ms: int
    warheads: int
    smart_bombs: int
    """With `warheads`, the threats still to come. Every other kind counts as a warhead."""
    next_salvo_ms: int
    next_plane_ms: int
    """Only revision 1 uses this and `next_salvo_ms`."""
    hurried: bool = False
    """Whether the rest is played out quickly, since the player can no longer change it."""

    @property
    def to_come(self) -> int:
        return self.warheads + self.smart_bombs

    @property
    def multiplier(self) -> int:
        """How many times over points count in this wave."""
        return min((self.number + 1) // 2, 6)


@dataclass(slots=True)
class Bonus:
    """The spare shots and cities that have been counted so far, after a wave."""

    shots: int = 0
    cities: int = 0
    done: bool = False


@dataclass(slots=True)
class Offer:
    """Three names from `IMPROVEMENTS`, of which the player in `seat` takes one.

    The offer opens once the mouse has stopped firing for a moment. Until then `Choose` is ignored.
    """

    names: tuple[str, ...]
    seat: int
    open: bool = False
    marked: int = 0
    """The place of the improvement that the arrows have moved to."""


@dataclass(slots=True)
class Arsenal:
    taken: list[str] = field(default_factory=list)
    """The improvements, in the order in which they were chosen."""
    flak: int = 0
    """How many more threats the flak will down in this wave."""
    scrap: int = 0
    """Salvage towards the next shot."""


@dataclass(slots=True)
class Score:
    points: int = 0
    spare_cities: int = 0
    fired: int = 0
    destroyed: int = 0
    best_chain: int = 0
    """The most threats that one shot has downed."""
    ships: int = 0
    cities_lost: int = 0
    cities_earned: int = 0
    overrun: bool = False
    """A ship has landed, so no city is earned any more."""
    champion: bool = False
    """From the end of wave 20 on. The Offer after that wave is also the offer to play on."""
    given_up: bool = False


def sight(world: World, seat: int = 0) -> Point:
    return world.query(SightX)[seat][1].cell, world.query(SightY)[seat][1].cell


def defenders(world: World) -> list[Defender]:
    """The players, by seat."""
    return [defender for _, defender in world.query(Defender)]


def acting_seat(world: World) -> int:
    """The seat whose action is being handled. In a solo game that is always 0."""
    return (world.seat or 0) % len(world.query(Defender))


def followed(world: World, seat: int = 0) -> int | None:
    """The threat that this seat's sight follows, if that still flies."""
    threat = defenders(world)[seat].follows
    return threat if threat is not None and world.has(threat, Threat) else None


def times_taken(world: World, improvement: str) -> int:
    return world.one(Arsenal).taken.count(improvement)


def full_load(world: World) -> int:
    """The shots with which a base begins a wave."""
    return SHOTS_A_BASE + 4 * times_taken(world, "shots")


def between_waves(world: World) -> bool:
    return bool(world.query(Bonus) or world.query(Offer))


def site_at(world: World, point: Point) -> int:
    """The city or base that stands there."""
    sites = [*world.query(City, Position), *world.query(Base, Position)]
    return next(entity for entity, (_, position) in sites if position.point == point)


def standing_cities(world: World) -> list[int]:
    ruins = dict(world.query(Ruined))
    return [city for city, _ in world.query(City) if city not in ruins]


def shots_left(world: World) -> int:
    return sum([base.shots for _, base in world.query(Base)])


def facts(world: World) -> object:
    """What a replay must reproduce. Recordings hold its checksum, so its form is fixed."""
    places = [
        [position.point for _, (_, position) in world.query(kind, Position)]
        for kind in (Threat, Burst)
    ]
    ruins = [world.has(city, Ruined) for city, _ in world.query(City)]
    shots = [base.shots for _, base in world.query(Base)]
    common = world.one(Wave).number, world.one(Score).points, sight(world), ruins, shots, places
    if world.revision == 1:
        return common
    sights = [sight(world, defender.seat) for defender in defenders(world)]
    offers = [offer.names for _, offer in world.query(Offer)]
    return *common, sights, offers, world.one(Arsenal).taken


def details(world: World) -> dict[str, object]:
    """What is stored with a result, for the statistics and the medals."""
    score = world.one(Score)
    stored: dict[str, object] = {
        "wave": world.one(Wave).number,
        "cities": len(standing_cities(world)),
        "shots": score.fired,
        "destroyed": score.destroyed,
        "best_chain": score.best_chain,
        "ships": score.ships,
        "cities_lost": score.cities_lost,
    }
    if world.options.names:
        stored["names"] = list(world.options.names)
    if taken := world.one(Arsenal).taken:
        stored["improvements"] = list(taken)
    if world.options.two:
        stored["players"] = [
            {"shots": defender.fired, "destroyed": defender.destroyed, "points": defender.points}
            for defender in defenders(world)
        ]
    return stored
