"""The rules of what the player handles: the cannon, the sight and the gun."""

from collections.abc import Mapping
from typing import ClassVar

from arcade_ecs import Event, System, on
from arcade_missiles.components import (
    COLUMNS,
    GROUND,
    LOWEST_SIGHT,
    MUZZLE,
    Bullet,
    Cannon,
    Gun,
    Position,
    Sight,
    Slider,
)
from arcade_missiles.events import (
    Aim,
    Arrived,
    BulletFired,
    Fire,
    Glide,
    Hold,
    Nudge,
    Release,
)
from arcade_missiles.options import MissileOptions


class Steer(System[MissileOptions]):
    """Steps a slider towards its goal.

    The timer runs one period past the last step. That rest is the speed limit: a press during it
    only moves the goal, so at most one press waits.
    """

    kind: ClassVar[type[Slider]]
    signs: ClassVar[Mapping[str, int]]

    def aimed_cell(self, aim: Aim) -> int:
        raise NotImplementedError

    def head_for(self, slider: Slider, goal: int, gliding: bool = False) -> None:
        slider.goal, slider.gliding = min(max(goal, 0), slider.last), gliding
        self.wake(0)

    @on(Nudge, Glide, Hold)
    def push(self, action: Nudge | Glide | Hold) -> None:
        slider = self.world.one(self.kind)
        if sign := self.signs.get(action.direction):
            reach = 1 if isinstance(action, Nudge) else slider.last
            self.head_for(slider, slider.cell + sign * reach, isinstance(action, Glide))
        elif slider.gliding:
            self.head_for(slider, slider.cell)

    @on(Release)
    def let_go(self, action: Release) -> None:
        slider = self.world.one(self.kind)
        if self.signs.get(action.direction, 0) * (slider.goal - slider.cell) > 0:
            self.head_for(slider, slider.cell)

    @on(Aim)
    def aim(self, aim: Aim) -> None:
        if aim.fire or not self.world.one(Gun).ordered:
            self.head_for(self.world.one(self.kind), self.aimed_cell(aim))

    def process(self) -> None:
        slider = self.world.one(self.kind)
        if slider.cell == slider.goal:
            self.park()
            return
        slider.cell += 1 if slider.goal > slider.cell else -1
        if slider.cell == slider.goal:
            self.world.emit(Arrived())


class MoveCannon(Steer):
    kind, signs = Cannon, {"left": -1, "right": 1}

    def start(self) -> None:
        self.world.spawn(Cannon(COLUMNS // 2, COLUMNS // 2, COLUMNS - 1), Gun())

    def period(self) -> int:
        return self.options.cannon_speed

    def aimed_cell(self, aim: Aim) -> int:
        return aim.column


class MoveSight(Steer):
    kind, signs = Sight, {"up": -1, "down": 1}

    def start(self) -> None:
        self.world.spawn(Sight(GROUND // 2 + 1, GROUND // 2 + 1, LOWEST_SIGHT))

    def period(self) -> int:
        return self.options.sight_speed

    def aimed_cell(self, aim: Aim) -> int:
        return aim.row


class FireGun(System[MissileOptions]):
    """Its timer is the reload."""

    def period(self) -> int:
        return self.options.reload

    @on(Fire)
    def fire(self, _: Event) -> None:
        world, gun = self.world, self.world.one(Gun)
        if gun.loaded:
            gun.loaded = gun.ordered = False
            bullet = Bullet(world.one(Sight).cell, world.now + self.options.bullet_speed)
            world.spawn(bullet, Position(MUZZLE, world.one(Cannon).cell))
            world.emit(BulletFired())
            self.wake()

    @on(Aim)
    def take_order(self, aim: Aim) -> None:
        self.world.one(Gun).ordered |= aim.fire
        self.carry_out_order(aim)

    @on(Nudge, Glide, Hold)
    def drop_order(self, _: Event) -> None:
        self.world.one(Gun).ordered = False

    @on(Arrived)
    def carry_out_order(self, event: Event) -> None:
        cannon, sight = self.world.one(Cannon), self.world.one(Sight)
        if self.world.one(Gun).ordered and (cannon.cell, sight.cell) == (cannon.goal, sight.goal):
            self.fire(event)

    def process(self) -> None:
        self.world.one(Gun).loaded = True
        self.park()
        self.carry_out_order(Arrived())
