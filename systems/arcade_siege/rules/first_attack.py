"""The attack of revision 1, for stored games. It has no plan, and is drawn as the wave goes on."""

from arcade_ecs import World
from arcade_siege.attack_plan import plane_course
from arcade_siege.components import (
    Base,
    Flight,
    Plane,
    Position,
    SmartBomb,
    Splits,
    Target,
    Threat,
    Warhead,
    Wave,
    standing_cities,
)
from arcade_siege.events import PlaneCame, SmartBombCame
from arcade_siege.field import WIDTH, Point
from arcade_siege.rules.attack import PLANE_MS, descent
from arcade_siege.rules.flight import MOST_CITIES_A_WAVE, cities_fallen
from arcade_siege.rules.timers import SlowTicking

LARGEST_SALVO = 4
EMPTY_SKY_MS = 900
"""The longest that the sky stays empty before the next salvo."""
FIRST_PLANE_WAVE = 2
PLANE_GAP_MS = 4000


def room_in_sky(world: World) -> int:
    """How many more threats may fall at once."""
    most: int = world.options.most_in_the_sky
    return most - len(world.query(Target))


def choose_target(world: World) -> int:
    """A base or a city. At most three cities are aimed at or have fallen in one wave."""
    cities = standing_cities(world)
    aimed_at = {target.entity for _, target in world.query(Target)}.intersection(cities)
    if cities_fallen(world) + len(aimed_at) >= MOST_CITIES_A_WAVE:
        cities = sorted(aimed_at)
    bases = [base for base, _ in world.query(Base)]
    return world.stream("targets").choice(bases + 2 * cities)


def drop(world: World, start: Point, *components: object) -> int:
    """Spawn a threat with these components, falling on a target that is chosen now."""
    target = choose_target(world)
    goal = world.get(target, Position).point
    return world.spawn(Position(start), descent(world, start, goal), Target(target), *components)


def drop_warheads(world: World, start: Point, count: int) -> list[int]:
    """Up to `count` warheads: as many as the wave still has, and the sky has room for."""
    wave = world.one(Wave)
    count = max(min(count, wave.warheads, room_in_sky(world)), 0)
    wave.warheads -= count
    return [drop(world, start, Threat(points=25, size=0), Warhead()) for _ in range(count)]


class LaunchWarheads(SlowTicking):
    """Launches in salvos, which come sooner when the sky is empty."""

    revisions = (1,)

    def process(self) -> None:
        world = self.world
        wave = world.one(Wave)
        if world.now >= wave.next_salvo_ms or wave.hurried:
            gap_ms = self.options.fall_ms(wave.number, self.options.salvo_gap_units, revision=1)
            wave.next_salvo_ms = world.now + gap_ms
            self.launch_salvo(wave)
        elif not world.query(Target):
            latest_ms = max(world.now, wave.began_ms) + EMPTY_SKY_MS
            wave.next_salvo_ms = min(wave.next_salvo_ms, latest_ms)

    def launch_salvo(self, wave: Wave) -> None:
        world = self.world
        stream = world.stream("salvos")
        may_bomb = wave.smart_bombs and room_in_sky(world)
        if may_bomb and stream.below(wave.warheads + 1) <= 4 * wave.smart_bombs:
            wave.smart_bombs -= 1
            threat = Threat(points=125, size=2, kind="bomb")
            drop(world, (stream.below(WIDTH), 0), threat, SmartBomb())
            world.emit(SmartBombCame())
        for _ in range(LARGEST_SALVO - stream.below(3)):
            dropped = drop_warheads(world, (stream.below(WIDTH), 0), 1)
            if dropped and stream.below(100) < self.options.split_percent:
                splits = Splits(at_y=20 + stream.below(45), parts=1 + stream.below(3))
                world.attach(dropped[0], splits)


class SplitWarheads(SlowTicking):
    revisions = (1,)

    def process(self) -> None:
        for entity, (splits, position) in self.world.query(Splits, Position):
            _, y = position.point
            if y >= splits.at_y:
                self.world.remove(entity, Splits)
                drop_warheads(self.world, position.point, splits.parts)


class FlyPlanes(SlowTicking):
    """Sends one plane at a time, for as long as the wave has warheads for it to drop."""

    revisions = (1,)

    def process(self) -> None:
        world = self.world
        wave = world.one(Wave)
        planes = world.query(Plane, Position, Flight)
        for _, (plane, position, flight) in planes:
            wave.next_plane_ms = world.now + PLANE_GAP_MS
            flown = abs(position.point[0] - flight.start[0])
            if plane.drops_after and flown >= plane.drops_after[0]:
                del plane.drops_after[0]
                drop_warheads(world, position.point, 2)
        is_due = wave.number >= FIRST_PLANE_WAVE and world.now >= wave.next_plane_ms
        if is_due and wave.warheads and not planes and not wave.hurried:
            self.send_plane()

    def send_plane(self) -> None:
        world = self.world
        stream = world.stream("planes")
        start, goal = plane_course(stream)
        flight = Flight(start, goal, world.now, PLANE_MS)
        plane = Plane(drops_after=[30 + stream.below(30), 100 + stream.below(80)])
        world.spawn(Position(start), flight, Threat(points=100, size=5, kind="plane"), plane)
        world.emit(PlaneCame())
