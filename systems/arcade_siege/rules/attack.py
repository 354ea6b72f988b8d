"""The enemy: warheads, planes and smart bombs."""

from arcade_ecs import System, World, on
from arcade_siege.components import (
    Base,
    Burst,
    City,
    Deadly,
    Flight,
    Plane,
    Position,
    Ruined,
    SmartBomb,
    Splits,
    Target,
    Threat,
    Warhead,
    Wave,
    standing_cities,
)
from arcade_siege.events import FlightEnded, PlaneCame, SmartBombCame
from arcade_siege.field import LOWEST_SIGHT, TICK_MS, WIDTH, Point, distance
from arcade_siege.options import SiegeOptions

MOST_CITIES_A_WAVE = 3
LARGEST_SALVO = 4
HURRY = 10
"""A wave that the player can no longer change goes this many times as fast."""
FIRST_PLANE_WAVE, PLANE_MS, PLANE_GAP_MS, PLANE_MARGIN = 2, 7000, 4000, 10
WARY_UNITS, SWERVE_UNITS, SWERVE_MS = 9, 6, 160
"""A smart bomb swerves by so far, in this long, from a burst whose edge is within the first."""


def room(world: World) -> int:
    """How many more may fall at once."""
    most: int = world.options.most_in_the_sky
    return most - len(world.query(Target))


def choose_target(world: World) -> int:
    """Cities that fell in this wave, and those that are aimed at, are never more than three."""
    number, standing = world.one(Wave).number, standing_cities(world)
    fallen = sum(ruin.wave == number for _, (_, ruin) in world.query(City, Ruined))
    aimed_at = {target.entity for _, target in world.query(Target)}.intersection(standing)
    if fallen + len(aimed_at) >= MOST_CITIES_A_WAVE:
        standing = sorted(aimed_at)
    bases = [base for base, _ in world.query(Base)]
    return world.stream("targets").choice(bases + 2 * standing)


def descent(world: World, start: Point, target: int) -> Flight:
    wave, goal = world.one(Wave), world.get(target, Position).point
    lasts_ms = world.options.fall_ms(
        wave.number, max(goal[1] - start[1], distance(start, goal) // 2)
    )
    return Flight(start, goal, world.now, max(lasts_ms // HURRY, 1) if wave.hurried else lasts_ms)


def drop(world: World, start: Point, *kind: object) -> int:
    target = choose_target(world)
    return world.spawn(Position(start), descent(world, start, target), Target(target), *kind)


def drop_warheads(world: World, start: Point, count: int) -> list[int]:
    """As many of them as the wave still has, and the sky has room for."""
    wave = world.one(Wave)
    count = max(min(count, wave.warheads, room(world)), 0)
    wave.warheads -= count
    return [drop(world, start, Threat(points=25, size=0), Warhead()) for _ in range(count)]


class Watchful(System[SiegeOptions]):
    """A system that looks at the sky about ten times a second."""

    def start(self) -> None:
        self.wake()

    def period(self) -> int:
        return 3 * TICK_MS


class LaunchWarheads(Watchful):
    """In salvos, which come sooner when the sky is empty."""

    def process(self) -> None:
        world, options, wave = self.world, self.options, self.world.one(Wave)
        if world.now < wave.next_salvo_ms and not wave.hurried:
            if not world.query(Target):
                wave.next_salvo_ms = min(wave.next_salvo_ms, max(world.now, wave.began_ms) + 900)
            return
        stream = world.stream("salvos")
        wave.next_salvo_ms = world.now + options.fall_ms(wave.number, options.salvo_gap_units)
        if (
            wave.smart_bombs
            and room(world)
            and stream.below(wave.warheads + 1) <= 4 * wave.smart_bombs
        ):
            wave.smart_bombs -= 1
            drop(world, (stream.below(WIDTH), 0), Threat(points=125, size=2), SmartBomb())
            world.emit(SmartBombCame())
        for _ in range(LARGEST_SALVO - stream.below(3)):
            for warhead in drop_warheads(world, (stream.below(WIDTH), 0), 1):
                if stream.below(100) < options.split_percent:
                    world.attach(warhead, Splits(20 + stream.below(45), 1 + stream.below(3)))


class SplitWarheads(Watchful):
    def process(self) -> None:
        for entity, (splits, at) in self.world.query(Splits, Position):
            if at.point[1] >= splits.at_y:
                self.world.remove(entity, Splits)
                drop_warheads(self.world, at.point, splits.parts)


class FlyPlanes(Watchful):
    """One at a time, for as long as the wave has warheads for it to drop."""

    def process(self) -> None:
        world, wave = self.world, self.world.one(Wave)
        planes = world.query(Plane, Position, Flight)
        for _, (plane, at, flight) in planes:
            wave.next_plane_ms = world.now + PLANE_GAP_MS
            flown = abs(at.point[0] - flight.start[0])
            if plane.drops_after and flown >= plane.drops_after[0]:
                del plane.drops_after[0]
                drop_warheads(world, at.point, 2)
        due = wave.number >= FIRST_PLANE_WAVE and world.now >= wave.next_plane_ms
        if due and wave.warheads and not (planes or wave.hurried):
            stream = world.stream("planes")
            y, ends = 30 + stream.below(35), [-PLANE_MARGIN, WIDTH + PLANE_MARGIN]
            stream.shuffle(ends)
            flight = Flight((ends[0], y), (ends[1], y), world.now, PLANE_MS)
            plane = Plane([30 + stream.below(30), 100 + stream.below(80)])
            world.spawn(Position(flight.start), flight, Threat(points=100, size=5), plane)
            world.emit(PlaneCame())

    @on(FlightEnded)
    def leave(self, event: FlightEnded) -> None:
        if self.world.has(event.entity, Plane):
            self.world.despawn(event.entity)


class SteerBombs(Watchful):
    """A smart bomb swerves from the nearest burst. One that is right on it grows too fast."""

    def process(self) -> None:
        world = self.world
        bursts = world.query(Burst, Position, Deadly)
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
            world.attach(bomb, descent(world, start, target))


def _away(point: Point, danger: Point) -> Point:
    """Outwards, and to one side, so that it goes round the burst and does not only wait."""
    (x, y), gap = point, max(distance(point, danger), 1)
    side = 1 if x >= danger[0] else -1
    x += (x - danger[0]) * SWERVE_UNITS // gap + side * SWERVE_UNITS // 2
    y += (y - danger[1]) * SWERVE_UNITS // gap
    return min(max(x, 0), WIDTH - 1), min(max(y, 0), LOWEST_SIGHT)
