"""The rules of what the player handles: the cannon, the sight and the gun."""

from arcade_ecs import Event, Glide, Hold, Nudge, Steer, System, on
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
)
from arcade_missiles.events import Aim, Aimed, Arrived, BulletFired, Fire
from arcade_missiles.options import MissileOptions

MOST_ORDERS = 3
"""How many of the mouse's orders may wait."""


class SteerGun(Steer[MissileOptions]):
    """The base of the two systems that aim the gun, one along each axis."""

    def arrived(self) -> None:
        if self.world.one(Gun).orders:
            self.world.emit(Arrived())


class MoveCannon(SteerGun):
    kind = Cannon
    signs = {"left": -1, "right": 1}

    def start(self) -> None:
        column = COLUMNS // 2
        self.world.spawn(Cannon(cell=column, goal=column, last=COLUMNS - 1), Gun())

    def period(self) -> int:
        return self.options.cannon_speed

    @on(Aimed)
    def aim(self, aim: Aimed) -> None:
        self.head_for(aim.column)


class MoveSight(SteerGun):
    kind = Sight
    signs = {"up": -1, "down": 1}

    def start(self) -> None:
        row = GROUND // 2 + 1
        self.world.spawn(Sight(cell=row, goal=row, last=LOWEST_SIGHT))

    def period(self) -> int:
        return self.options.sight_speed

    @on(Aimed)
    def aim(self, aim: Aimed) -> None:
        self.head_for(aim.row)


class FireGun(System[MissileOptions]):
    """Fires at a key, or when the sight reaches a click. The system's timer is the reload."""

    def period(self) -> int:
        return self.options.reload

    @on(Fire)
    def fire(self, _: Event) -> None:
        world = self.world
        gun = world.one(Gun)
        if gun.loaded:
            gun.loaded = False
            bullet = Bullet(world.one(Sight).cell, world.now + self.options.bullet_speed)
            world.spawn(bullet, Position(MUZZLE, world.one(Cannon).cell))
            world.emit(BulletFired())
            self.wake()

    @on(Aim)
    def take_order(self, aim: Aim) -> None:
        """Clicks wait their turn. A mere move of the mouse gives way to the next order."""
        gun = self.world.one(Gun)
        clicks = [order for order in gun.orders if order.fire]
        gun.orders = [*clicks[: MOST_ORDERS - 1], aim]
        if not clicks:
            self.world.emit(Aimed(aim.row, aim.column))

    @on(Nudge, Glide, Hold)
    def drop_orders(self, _: Event) -> None:
        """An arrow key takes the gun back from the mouse."""
        self.world.one(Gun).orders.clear()

    @on(Aimed, Arrived)
    def carry_out_order(self, event: Event) -> None:
        """Fire at the oldest click if the gun is ready, and then head for the next order."""
        gun = self.world.one(Gun)
        click_waits = gun.orders and gun.orders[0].fire
        if click_waits and gun.loaded and self.is_on_target():
            self.fire(event)
            del gun.orders[0]
            if gun.orders:
                next_order = gun.orders[0]
                self.world.emit(Aimed(next_order.row, next_order.column))

    def is_on_target(self) -> bool:
        cannon = self.world.one(Cannon)
        sight = self.world.one(Sight)
        return cannon.cell == cannon.goal and sight.cell == sight.goal

    def process(self) -> None:
        self.world.one(Gun).loaded = True
        self.park()
        self.carry_out_order(Arrived())
