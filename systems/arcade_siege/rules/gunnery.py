"""The bases and their shots."""

from arcade_ecs import Event, System, World, on
from arcade_siege.components import (
    LOW_SHOTS,
    Armour,
    Arsenal,
    Base,
    Defender,
    Flight,
    Position,
    Ruined,
    Shield,
    Shot,
    Trigger,
    acting_seat,
    between_waves,
    full_load,
    sight,
    times_taken,
)
from arcade_siege.events import (
    BaseRanLow,
    Fire,
    FireAt,
    FiredInVain,
    ShotFired,
    ThreatDestroyed,
    WaveBegan,
)
from arcade_siege.field import BASES, MIDDLE, Point, distance
from arcade_siege.options import SiegeOptions

SIDE_PERCENT = (100, 65, 45, 30)
"""How long a side base's shot takes, by how often `fast` was taken."""
MIDDLE_PERCENT = 40
SCRAP_FOR_A_SHOT = 5
"""A kill gives one piece of scrap for each time that `salvage` was taken."""
REPEAT_MS = 110
"""A keyboard repeats a held key at shorter gaps than this."""
FIRST_REPEAT_MS = 700
"""A keyboard begins to repeat a held key within this time."""


def shot_ms(base: int, units: int, shot_speed: int, times_fast: int) -> int:
    """How long a base's shot takes to fly that far, when `fast` was taken so many times."""
    percent = MIDDLE_PERCENT if base == MIDDLE else SIDE_PERCENT[times_fast]
    return max(units * shot_speed * percent // 100, 1)


def flight_ms(world: World, base: int, goal: Point) -> int:
    units = distance(BASES[base], goal)
    return shot_ms(base, units, world.options.shot_speed, times_taken(world, "fast"))


def quickest_base(world: World, goal: Point) -> Base | None:
    """Of the bases that have a shot, the one whose shot would get there first."""
    loaded = [base for _, base in world.query(Base) if base.shots]
    return min(loaded, key=lambda base: flight_ms(world, base.number, goal), default=None)


class FireShots(System[SiegeOptions]):
    """Fires from the bases, and loads them at each wave and from salvage."""

    def start(self) -> None:
        for number, point in enumerate(BASES):
            self.world.spawn(Position(point), Base(number))

    @on(WaveBegan)
    def reload(self, _: Event) -> None:
        world = self.world
        for entity, base in world.query(Base):
            base.shots = full_load(world)
            world.remove(entity, Ruined)
            if times_taken(world, "bunkers"):
                world.attach(entity, Shield())

    @on(ThreatDestroyed)
    def salvage(self, event: ThreatDestroyed) -> None:
        """A player's kills earn scrap, and enough scrap gives the emptiest standing base a shot."""
        world = self.world
        arsenal = world.one(Arsenal)
        if event.seat is not None:
            arsenal.scrap += times_taken(world, "salvage")
        if arsenal.scrap < SCRAP_FOR_A_SHOT:
            return
        standing = [base for entity, base in world.query(Base) if not world.has(entity, Ruined)]
        if standing:
            arsenal.scrap -= SCRAP_FOR_A_SHOT
            emptiest = min(standing, key=lambda base: base.shots)
            emptiest.shots += 1

    @on(Fire, FireAt)
    def fire(self, action: Fire | FireAt) -> None:
        world = self.world
        seat = acting_seat(world)
        if isinstance(action, Fire) and world.revision > 1 and not self.pull_trigger(action, seat):
            return
        if between_waves(world):
            return
        goal = sight(world, seat)
        if action.base is None:
            base = quickest_base(world, goal)
        else:
            _, base = world.query(Base)[action.base]
        if base is None or not base.shots:
            world.emit(FiredInVain())
            return
        base.shots -= 1
        start = BASES[base.number]
        flight = Flight(start, goal, world.now, flight_ms(world, base.number, goal))
        world.spawn(Position(start), flight, Shot(seat))
        world.emit(ShotFired(seat))
        if base.shots == LOW_SHOTS:
            world.emit(BaseRanLow())

    def pull_trigger(self, action: Fire, seat: int) -> bool:
        """Note a press of a fire key, and say whether it is a new press and not a held key.

        Most terminals send a held key as more presses, so only their times can tell. The first
        repeat looks like a second tap, so such a press counts only with a new aim, or at armour.
        """
        world = self.world
        now_ms = world.now
        entity, defender = world.query(Defender)[seat]
        threat = defender.follows
        aim = sight(world, seat) if threat is None else (-threat, defender.lead)
        last = world.get(entity, Trigger) if world.has(entity, Trigger) else None
        if last and last.base == action.base:
            is_repeat = now_ms - last.pressed_ms < REPEAT_MS
            last.pressed_ms = now_ms
            may_be_first_repeat = now_ms - last.fired_ms < FIRST_REPEAT_MS
            is_at_armour = threat is not None and world.has(threat, Armour)
            if is_repeat or (may_be_first_repeat and aim == last.aim and not is_at_armour):
                return False
        world.attach(entity, Trigger(pressed_ms=now_ms, fired_ms=now_ms, base=action.base, aim=aim))
        return True
