"""A bot that sees what the screen shows, and plays with the mouse's actions."""

from collections.abc import Callable
from typing import NamedTuple

from arcade_ecs import Event, System, on
from arcade_missiles.components import (
    COLUMNS,
    LOWEST_SIGHT,
    MUZZLE,
    Cannon,
    Missile,
    Position,
    Score,
    Sight,
    in_square,
)
from arcade_missiles.events import Aim, Fire, MissilesFell
from arcade_missiles.options import MissileOptions
from arcade_missiles.rules.attack import fall_step_ms

LOOK_MS = 100
"""How often a bot with nothing to shoot at looks at the sky."""


class Track(NamedTuple):
    """A missile as its trail shows it."""

    entity: int
    row: int
    column: int
    heading: int


class Shot(NamedTuple):
    """A plan: where to aim, when to fire, and the missiles that the blast should catch."""

    row: int
    column: int
    fire_ms: int
    burst_ms: int
    targets: list[int]


class Gunner(System[MissileOptions]):
    """The base of any bot: watches the missiles and works out shots.

    What a bot remembers is no part of the game, so it is kept here and not in components.
    """

    def start(self) -> None:
        self.last_fall_ms = 0
        self.covered: dict[int, int] = {}
        """For each missile that has been shot at, the time at which a miss will be plain."""
        self.wake(LOOK_MS)

    @on(MissilesFell)
    def note_fall(self, _: Event) -> None:
        self.last_fall_ms = self.world.now

    def tracks(self) -> list[Track]:
        """Missiles that need a shot, lowest first. A missile on row 0 shows no heading yet."""
        return [
            Track(entity, position.row, position.column, missile.heading)
            for entity, (missile, position) in self.world.query(Missile, Position)
            if position.row > 0 and self.covered.get(entity, 0) <= self.world.now
        ]

    def lead(self, track: Track, travel_ms: Callable[[int, int], int]) -> Shot | None:
        """The first shot that meets a missile, given the time to move by (rows, columns)."""
        world = self.world
        options = self.options
        step_ms = fall_step_ms(options, world.one(Score).level)
        sight_row = world.one(Sight).cell
        cannon_column = world.one(Cannon).cell
        # The square reaches further right than left. A missile that heads left needs an aim one
        # column further left, so that its next cell lies in the square too.
        offset = -1 if track.heading < 0 else 0
        for steps in range(MUZZLE - track.row + 1):
            row = min(track.row + steps, LOWEST_SIGHT)
            column = track.column + track.heading * steps + offset
            column = min(max(column, 0), COLUMNS - 1)
            aiming_ms = travel_ms(row - sight_row, column - cannon_column)
            flight_ms = (MUZZLE - row) * options.bullet_speed
            earliest_burst_ms = world.now + aiming_ms + flight_ms
            enters_ms = self.last_fall_ms + steps * step_ms
            if earliest_burst_ms < enters_ms + step_ms:
                burst_ms = max(earliest_burst_ms, enters_ms - options.blast_ms // 2)
                targets = self.caught_after(steps, row, column)
                return Shot(row, column, burst_ms - flight_ms, burst_ms, targets)
        return None

    def caught_after(self, steps: int, row: int, column: int) -> list[int]:
        """The missiles that will be in a blast at this cell after so many steps of their fall."""
        return [
            track.entity
            for track in self.tracks()
            if in_square(track.row + steps, track.column + track.heading * steps, row, column)
        ]

    def cover(self, shot: Shot) -> None:
        """Leave the shot's targets alone until its blast has faded."""
        for missile in shot.targets:
            self.covered[missile] = shot.burst_ms + self.options.blast_ms


class Autopilot(Gunner):
    """Takes the lowest missile: aims, waits for the right moment, and fires."""

    def start(self) -> None:
        super().start()
        self.shot: Shot | None = None
        self.loaded_ms = 0

    def period(self) -> int:
        return self.shot.fire_ms - self.world.now if self.shot else LOOK_MS

    def process(self) -> None:
        world = self.world
        if self.shot:
            world.act(Fire())
            self.loaded_ms = world.now + self.options.reload
        self.shot = self.next_shot()
        if self.shot:
            self.cover(self.shot)
            world.act(Aim(self.shot.row, self.shot.column))

    def next_shot(self) -> Shot | None:
        for track in self.tracks():
            if shot := self.lead(track, self.travel_ms):
                return shot
        return None

    def travel_ms(self, rows: int, columns: int) -> int:
        """The sight and the cannon move, and the gun reloads, all at the same time."""
        return max(
            abs(rows) * self.options.sight_speed,
            abs(columns) * self.options.cannon_speed,
            self.loaded_ms - self.world.now,
        )
