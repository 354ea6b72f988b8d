"""What each kind of threat looks like. No two have the same shape, so colour is not needed."""

from typing import NamedTuple

from arcade_ecs import Canvas, World, colour
from arcade_siege.components import (
    Armour,
    Cloaked,
    Flight,
    Plane,
    Position,
    SmartBomb,
    Threat,
    Warhead,
)
from arcade_siege.field import Point
from arcade_siege.rules.attack import CLOAKED_UNTIL_Y
from arcade_siege.screen.scale import Scale
from arcade_siege.screen.trails import Shades, draw_approach, draw_trail, tip


class Sign(NamedTuple):
    """How a small threat is drawn: the glyphs of its head, and the colours of its trail."""

    glyphs: str
    in_ascii: str
    style: str
    trail: Shades = ()

    def text(self, canvas: Canvas) -> str:
        return self.in_ascii if canvas.ascii else self.glyphs


def _bold(rgb: str, palette: int, plain: str) -> str:
    return f"{colour(rgb, palette, plain)} bold"


_FIRE = (
    colour("#8c3448", 210, "faint"),
    colour("#d84850", 216, "red"),
    colour("#ff8a70", 223, "red"),
)
_STREAK = ("", colour("#b8a030", 178, "yellow"), colour("#fff05c", 227, "yellow"))
_SOOT = (colour("#585868", 247, "faint"), colour("#8c90a4", 250, "dim"), _FIRE[2])
_MIST = colour("#8878c8", 147, "dim")
SIGNS = {
    "warhead": Sign("●", "@", _bold("#fff4c8", 230, "orange"), _FIRE),
    "bomb": Sign("<♦>", "<*>", _bold("#ff7ae8", 213, "magenta")),
    "dart": Sign("▼", "V", _bold("#fff05c", 227, "yellow"), _STREAK),
    "armoured": Sign("▐█▌", "|#|", _bold("#c8d4e8", 252, "blue"), _SOOT),
    "cracked": Sign(":■:", ":#:", _bold("#ff8a50", 209, "red"), _SOOT),
    "phantom": Sign("~●~", "~@~", _bold("#e0d0ff", 189, "magenta"), ("", _MIST, _MIST)),
    "cloaked": Sign("~·~", "~.~", _MIST, ("", "", _MIST)),
    "cluster": Sign("o●o", "o@o", _bold("#ffa838", 214, "orange"), _FIRE),
}
"""By `Threat.kind`, and for two states. Planes and ships are sprites."""

_SMALL_PLANE = ("t....", "bbbbc", ".ww..")
_LARGE_PLANE = ("tt...........", "ttt..ww......", ".bbbbbbbbbcc.", "..bbbwwwbbbbb", "....www......")
_PLANE_COLOURS = {
    "b": colour("#c0a4ff", 183, "magenta"),
    "t": colour("#9878e8", 140, "magenta"),
    "w": colour("#7c5cd0", 98, "magenta"),
    "c": colour("#ffffff", 231, "cyan"),
}

Falling = list[tuple[Sign, Flight]]


def falling(world: World) -> Falling:
    """The sign and the flight of every threat that leaves a trail."""
    states = {entity: "cloaked" for entity, _ in world.query(Cloaked)}
    for entity, armour in world.query(Armour):
        if armour.left < armour.whole:
            states[entity] = "cracked"
    return [
        (SIGNS[states.get(entity, threat.kind)], flight)
        for entity, (_, threat, flight) in world.query(Warhead, Threat, Flight)
    ]


def draw_trails(canvas: Canvas, scale: Scale, warheads: Falling, now_ms: int) -> None:
    dots = canvas.dots()
    for sign, flight in warheads:
        is_from_above = flight.start[1] == 0
        if is_from_above and scale.top >= 1:
            draw_approach(dots, scale, flight, sign.trail[0])
        draw_trail(dots, scale, flight, now_ms, sign.trail)


def draw_veil(canvas: Canvas, scale: Scale, shows: bool) -> None:
    """A dotted line at the height under which a phantom can be hit."""
    if not shows:
        return
    dots = canvas.dots()
    _, y = scale.dot((0, CLOAKED_UNTIL_Y))
    for column in range(canvas.width):
        dots.dot(2 * column, y, _MIST)


def draw_planes(canvas: Canvas, scale: Scale, world: World) -> None:
    for _, (_, flight, position) in world.query(Plane, Flight, Position):
        _draw_plane(canvas, scale, position.point, rightwards=flight.goal > flight.start)


def _draw_plane(canvas: Canvas, scale: Scale, point: Point, *, rightwards: bool) -> None:
    rows = _LARGE_PLANE if scale.is_large else _SMALL_PLANE
    x, y = scale.pixel(point)
    left, top = x - len(rows[0]) // 2, y - len(rows) // 2
    canvas.pixels().sprite(left, top, rows, _PLANE_COLOURS, flip=not rightwards)


def draw_heads(canvas: Canvas, scale: Scale, world: World, warheads: Falling) -> None:
    heads = [(sign, tip(scale, flight, world.now)) for sign, flight in warheads]
    for _, (_, position) in world.query(SmartBomb, Position):
        heads.append((SIGNS["bomb"], scale.cell(position.point)))
    for sign, (x, y) in heads:
        text = sign.text(canvas)
        canvas.put(x - len(text) // 2, y, text, sign.style)
