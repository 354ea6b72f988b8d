"""The enemy: launches what the wave's plan holds, and gives each kind of threat its ways."""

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
    level,
    site_at,
)
from arcade_siege.events import FlightEnded, PlaneCame, ShipCame, SmartBombCame, WaveBegan
from arcade_siege.field import LOWEST_SIGHT, WIDTH, Point, distance
from arcade_siege.rules.timers import Watchful
from arcade_siege.tables import SHIPS, THREATS

HURRY = 10
"""A wave that the player can no longer change goes this many times as fast."""
PLANE_MS = 7000
CLOAKED_UNTIL_Y = 64
WARY_UNITS, SWERVE_UNITS, SWERVE_MS = 9, 6, 160
"""A smart bomb swerves by so far, in this long, from a burst whose edge is within the first."""


def _flight(world: World, start: Point, goal: Point, lasts_ms: int) -> Flight:
    haste = HURRY if world.one(Wave).hurried else 1
    return Flight(start, goal, world.now, max(lasts_ms // haste, 1))


def descent(world: World, start: Point, goal: Point, percent: int = 100) -> Flight:
    units = max(goal[1] - start[1], distance(start, goal) // 2)
    lasts_ms = world.options.fall_ms(world.one(Wave).number, units, world.revision)
    return _flight(world, start, goal, lasts_ms * percent // 100)


def launch(world: World, name: str, start: Point, goal: Point, parts: list[Part]) -> int:
    kind = THREATS[name]
    ways: list[object] = [Load(parts)] if parts else []
    if name == "plane":
        ways += [_flight(world, start, goal, PLANE_MS), Plane([])]
        world.emit(PlaneCame())
    else:
        ways += [descent(world, start, goal, kind.fall_percent), Target(site_at(world, goal))]
        if name == "bomb":
            ways.append(SmartBomb())
            world.emit(SmartBombCame())
        elif name in SHIPS:
            ways.append(Ship())
            world.emit(ShipCame())
        else:
            ways.append(Warhead())
    if kind.hits > 1:
        ways.append(Armour(kind.hits, kind.hits))
    if name == "phantom" and not level(world, "jammer"):
        ways.append(Cloaked())
    return world.spawn(Position(start), Threat(kind.points, kind.size, name), *ways)


class LaunchAttack(Watchful):
    revisions = (2,)

    @on(WaveBegan)
    def plan(self, _: Event) -> None:
        world = self.world
        if self.applies:
            ((entity, wave),) = world.query(Wave)
            world.attach(entity, Attack(plan_attack(world.seed, wave.number, self.options)))
            self.count(wave)

    def count(self, wave: Wave) -> None:
        kinds = [one.kind for one in self.world.one(Attack).launches]
        wave.smart_bombs = kinds.count("bomb")
        wave.warheads = len(kinds) - wave.smart_bombs

    def process(self) -> None:
        world, wave = self.world, self.world.one(Wave)
        launches = world.one(Attack).launches
        while wave.to_come and (wave.hurried or wave.began_ms + launches[0].after_ms <= world.now):
            due = launches.pop(0)
            launch(world, due.kind, due.start, due.goal, due.parts)
            self.count(wave)
            if wave.hurried:  # One at each step.
                return


class ReleaseLoads(Watchful):
    """Splits, drops and clusters. A phantom loses its cloak on the way down."""

    revisions = (2,)

    def process(self) -> None:
        world = self.world
        for entity, (load, flight, threat) in world.query(Load, Flight, Threat):
            flown = 100 * (world.now - flight.began_ms) // flight.lasts_ms
            while load.parts and load.parts[0].percent <= flown:
                part = load.parts.pop(0)
                start = flight.point_at(flight.began_ms + flight.lasts_ms * part.percent // 100)
                launch(world, "warhead", start, part.goal, [])
            if not load.parts:
                world.despawn(entity) if threat.kind == "cluster" else world.remove(entity, Load)
        for entity, (_, at) in world.query(Cloaked, Position):
            if at.point[1] >= CLOAKED_UNTIL_Y:
                world.remove(entity, Cloaked)


class SteerBombs(Watchful):
    """A smart bomb swerves from the nearest burst. One that is right on it grows too fast."""

    def process(self) -> None:
        world = self.world
        bursts = [] if level(world, "jammer") else world.query(Burst, Position, Deadly)
        for bomb, (_, at) in world.query(SmartBomb, Position):
            gaps = [
                (distance(at.point, c.point) - burst.radius, c.point) for _, (burst, c, _) in bursts
            ]
            if gaps and min(gaps)[0] <= WARY_UNITS:
                goal = _away(at.point, min(gaps)[1])
                world.attach(bomb, Flight(at.point, goal, world.now, SWERVE_MS))

    @on(FlightEnded)
    def go_on(self, event: FlightEnded) -> None:
        world, bomb = self.world, event.entity
        if world.has(bomb, SmartBomb):
            start, target = world.get(bomb, Position).point, world.get(bomb, Target).entity
            world.attach(bomb, descent(world, start, world.get(target, Position).point))


def _away(point: Point, danger: Point) -> Point:
    """Outwards, and to one side, so that it goes round the burst and does not only wait."""
    (x, y), gap = point, max(distance(point, danger), 1)
    side = 1 if x >= danger[0] else -1
    x += (x - danger[0]) * SWERVE_UNITS // gap + side * SWERVE_UNITS // 2
    y += (y - danger[1]) * SWERVE_UNITS // gap
    return min(max(x, 0), WIDTH - 1), min(max(y, 0), LOWEST_SIGHT)
