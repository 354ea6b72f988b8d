"""The enemy: launches what the wave's plan holds, and gives each kind of threat its behaviour."""

from arcade_ecs import Event, World, on
from arcade_siege.attack_plan import plan_attack
from arcade_siege.components import (
    Armour,
    Attack,
    Burst,
    Cloaked,
    Deadly,
    Flight,
    Load,
    Part,
    Plane,
    Position,
    Ship,
    SmartBomb,
    Target,
    Threat,
    Warhead,
    Wave,
    site_at,
    times_taken,
)
from arcade_siege.events import FlightEnded, PlaneCame, ShipCame, SmartBombCame, WaveBegan
from arcade_siege.field import LOWEST_SIGHT, WIDTH, Point, distance
from arcade_siege.rules.timers import SlowTicking
from arcade_siege.tables import SHIPS, THREATS

HURRY = 10
"""A wave that the player can no longer change goes this many times as fast."""
PLANE_MS = 7000
CLOAKED_UNTIL_Y = 64
WARY_UNITS = 9
"""A smart bomb swerves from a burst whose edge is this near."""
SWERVE_UNITS = 6
SWERVE_MS = 160


def _flight(world: World, start: Point, goal: Point, lasts_ms: int) -> Flight:
    haste = HURRY if world.one(Wave).hurried else 1
    return Flight(start, goal, world.now, max(lasts_ms // haste, 1))


def descent(world: World, start: Point, goal: Point, percent: int = 100) -> Flight:
    """A fall that begins now, and takes that percentage of a warhead's time in this wave."""
    units = max(goal[1] - start[1], distance(start, goal) // 2)
    lasts_ms = world.options.fall_ms(world.one(Wave).number, units, world.revision)
    return _flight(world, start, goal, lasts_ms * percent // 100)


def launch(world: World, name: str, start: Point, goal: Point, parts: list[Part]) -> int:
    """Spawn a threat of the named kind, with the components that give it its behaviour."""
    kind = THREATS[name]
    components: list[object] = [Load(parts)] if parts else []
    if name == "plane":
        components += [_flight(world, start, goal, PLANE_MS), Plane(drops_after=[])]
        world.emit(PlaneCame())
    else:
        components += [descent(world, start, goal, kind.fall_percent), Target(site_at(world, goal))]
        if name == "bomb":
            components.append(SmartBomb())
            world.emit(SmartBombCame())
        elif name in SHIPS:
            components.append(Ship())
            world.emit(ShipCame())
        else:
            components.append(Warhead())
    if kind.hits > 1:
        components.append(Armour(left=kind.hits, whole=kind.hits))
    if name == "phantom" and not times_taken(world, "jammer"):
        components.append(Cloaked())
    return world.spawn(Position(start), Threat(kind.points, kind.size, name), *components)


class LaunchAttack(SlowTicking):
    """Plans the attack as a wave begins, and launches each threat when it is due."""

    revisions = (2,)

    @on(WaveBegan)
    def plan(self, _: Event) -> None:
        world = self.world
        if self.applies:
            [(entity, wave)] = world.query(Wave)
            world.attach(entity, Attack(plan_attack(world.seed, wave.number, self.options)))
            self.count_to_come(wave)

    def count_to_come(self, wave: Wave) -> None:
        kinds = [planned.kind for planned in self.world.one(Attack).launches]
        wave.smart_bombs = kinds.count("bomb")
        wave.warheads = len(kinds) - wave.smart_bombs

    def process(self) -> None:
        world = self.world
        wave = self.world.one(Wave)
        launches = world.one(Attack).launches
        while wave.to_come and (wave.hurried or wave.began_ms + launches[0].after_ms <= world.now):
            due = launches.pop(0)
            launch(world, due.kind, due.start, due.goal, due.parts)
            self.count_to_come(wave)
            if wave.hurried:  # A hurried wave launches one threat at each step.
                return


class ReleaseLoads(SlowTicking):
    """Lets go the warheads that threats carry, and uncloaks phantoms that have come low."""

    revisions = (2,)

    def process(self) -> None:
        world = self.world
        for entity, (load, flight, threat) in world.query(Load, Flight, Threat):
            flown_percent = 100 * (world.now - flight.began_ms) // flight.lasts_ms
            while load.parts and load.parts[0].percent <= flown_percent:
                part = load.parts.pop(0)
                released_ms = flight.began_ms + flight.lasts_ms * part.percent // 100
                launch(world, "warhead", flight.point_at(released_ms), part.goal, parts=[])
            if load.parts:
                continue
            if threat.kind == "cluster":
                world.despawn(entity)
            else:
                world.remove(entity, Load)
        for entity, (_, position) in world.query(Cloaked, Position):
            if position.point[1] >= CLOAKED_UNTIL_Y:
                world.remove(entity, Cloaked)


class SteerBombs(SlowTicking):
    """A smart bomb swerves from the nearest burst, but cannot escape a burst right on it."""

    @on(SmartBombCame)
    def watch(self, _: Event) -> None:
        self.wake(0)  # A bomb is launched at a slow tick, so these steps stay in time with those.

    def process(self) -> None:
        world = self.world
        bombs = world.query(SmartBomb, Position)
        if not bombs:
            self.park()
        bursts = world.query(Burst, Position, Deadly)
        if not bursts or times_taken(world, "jammer"):
            return
        for bomb, (_, position) in bombs:
            gap, danger = min(
                (distance(position.point, centre.point) - burst.radius, centre.point)
                for _, (burst, centre, _) in bursts
            )
            if gap <= WARY_UNITS:
                goal = _away(position.point, danger)
                world.attach(bomb, Flight(position.point, goal, world.now, SWERVE_MS))

    @on(FlightEnded)
    def resume_fall(self, event: FlightEnded) -> None:
        world = self.world
        bomb = event.entity
        if world.has(bomb, SmartBomb):
            start = world.get(bomb, Position).point
            target = world.get(bomb, Target).entity
            world.attach(bomb, descent(world, start, world.get(target, Position).point))


def _away(point: Point, danger: Point) -> Point:
    """Where a swerve ends: outwards and to one side, so that the bomb goes round the burst."""
    x, y = point
    danger_x, danger_y = danger
    gap = max(distance(point, danger), 1)
    side = 1 if x >= danger_x else -1
    x += (x - danger_x) * SWERVE_UNITS // gap + side * SWERVE_UNITS // 2
    y += (y - danger_y) * SWERVE_UNITS // gap
    return min(max(x, 0), WIDTH - 1), min(max(y, 0), LOWEST_SIGHT)
