"""What a player can do, and what happens."""

from typing import Literal

from arcade_ecs import Action, Event

Direction = Literal["left", "right", "up", "down"]


class Nudge(Action, frozen=True):
    direction: Direction


class Glide(Action, frozen=True):
    """Keep moving until the next arrow."""

    direction: Direction


class Hold(Action, frozen=True):
    """Keep moving until `Release`."""

    direction: Direction


class Release(Action, frozen=True):
    direction: Direction


class Aim(Action, frozen=True):
    """Head for a cell, and with `fire`, shoot on arrival."""

    row: int
    column: int
    fire: bool = False


class Fire(Action, frozen=True):
    pass


class Aimed(Event, frozen=True):
    row: int
    column: int


class Arrived(Event, frozen=True):
    """The cannon or the sight has reached its goal."""


class BulletFired(Event, frozen=True):
    pass


class BulletExploded(Event, frozen=True):
    pass


class BlastFaded(Event, frozen=True):
    kills: int


class MissilesFell(Event, frozen=True):
    pass


class MissileLaunched(Event, frozen=True):
    column: int
    heading: int


class MissilesDestroyed(Event, frozen=True):
    blast: int
    count: int


class SpedUp(Event, frozen=True):
    pass
