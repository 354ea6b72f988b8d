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
    Aimed,
    Arrived,
    BulletFired,
    Fire,
    Glide,
    Hold,
    Nudge,
    Release,
)
from arcade_missiles.options import MissileOptions

MOST_ORDERS = 3


class Steer(System[MissileOptions]):
    """Steps a slider towards its goal.

    The timer runs one period past the last step. That rest is the speed limit: a press during it
    only moves the goal, so at most one press waits.
    """

    kind: ClassVar[type[Slider]]
    signs: ClassVar[Mapping[str, int]]

    def aimed_cell(self, aim: Aimed) -> int:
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

    @on(Aimed)
    def aim(self, aim: Aimed) -> None:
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

    def aimed_cell(self, aim: Aimed) -> int:
        return aim.column


class MoveSight(Steer):
    kind, signs = Sight, {"up": -1, "down": 1}

    def start(self) -> None:
        self.world.spawn(Sight(GROUND // 2 + 1, GROUND // 2 + 1, LOWEST_SIGHT))

    def period(self) -> int:
        return self.options.sight_speed

    def aimed_cell(self, aim: Aimed) -> int:
        return aim.row


class FireGun(System[MissileOptions]):
    """Its timer is the reload."""

    def period(self) -> int:
        return self.options.reload

    @on(Fire)
    def fire(self, _: Event) -> None:
        world, gun = self.world, self.world.one(Gun)
        if gun.loaded:
            gun.loaded = False
            bullet = Bullet(world.one(Sight).cell, world.now + self.options.bullet_speed)
            world.spawn(bullet, Position(MUZZLE, world.one(Cannon).cell))
            world.emit(BulletFired())
            self.wake()

    @on(Aim)
    def take_order(self, aim: Aim) -> None:
        orders = self.world.one(Gun).orders
        orders[:] = [order for order in orders if order[2]][: MOST_ORDERS - 1]
        orders.append((aim.row, aim.column, aim.fire))
        if len(orders) == 1:
            self.world.emit(Aimed(aim.row, aim.column))

    @on(Nudge, Glide, Hold)
    def drop_orders(self, _: Event) -> None:
        self.world.one(Gun).orders.clear()

    @on(Aimed, Arrived)
    def carry_out_order(self, event: Event) -> None:
        gun, cannon, sight = self.world.one(Gun), self.world.one(Cannon), self.world.one(Sight)
        arrived = (cannon.cell, sight.cell) == (cannon.goal, sight.goal)
        if arrived and gun.loaded and gun.orders and gun.orders[0][2]:
            self.fire(event)
            del gun.orders[0]
            if gun.orders:
                self.world.emit(Aimed(*gun.orders[0][:2]))

    def process(self) -> None:
        self.world.one(Gun).loaded = True
        self.park()
        self.carry_out_order(Arrived())
