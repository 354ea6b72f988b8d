"""What is each defender's own: a name, a colour, a sight and the shots."""

from typing import NamedTuple

from arcade_ecs import NIGHT, Canvas, World, colour
from arcade_siege.components import Burst, Defender, Flight, Position, Shot, followed, sight
from arcade_siege.field import Point, distance
from arcade_siege.screen.scale import Scale
from arcade_siege.screen.trails import Shades, draw_trail

LONGEST_NAME = 12


class Kit(NamedTuple):
    """How one player's sight and shots look."""

    sight: str
    style: str
    trail: Shades


KITS = (
    Kit(
        "[+]",
        "cyan bold",
        (
            colour("#2c6a90", 74, "faint"),
            colour("#48b4e0", 117, "cyan"),
            colour("#b4f4ff", 159, "cyan"),
        ),
    ),
    Kit(
        "(+)",
        "green bold",
        (
            colour("#2c8050", 71, "faint"),
            colour("#50d070", 77, "green"),
            colour("#b8ffb0", 157, "green"),
        ),
    ),
)
"""By seat. The sights differ in shape too, for screens without colour."""


def name_of(world: World, seat: int) -> str:
    names: tuple[str, ...] = world.options.names or ("Keyboard", "Mouse")
    return names[seat][:LONGEST_NAME]


def draw_trails(canvas: Canvas, scale: Scale, world: World) -> None:
    """A line behind each shot, and from a sight back to the threat that it follows."""
    dots = canvas.dots()
    for _, (shot, flight) in world.query(Shot, Flight):
        draw_trail(dots, scale, flight, world.now, KITS[shot.seat].trail)
    for _, defender in world.query(Defender):
        if threat := followed(world, defender.seat):
            threat_dot = scale.dot(world.get(threat, Position).point)
            sight_dot = scale.dot(sight(world, defender.seat))
            dots.line(*threat_dot, *sight_dot, KITS[defender.seat].trail[1])


Sights = list[tuple[Point, str, str]]
"""The cell, the glyphs and the style of each sight, with this screen's own last."""


def sights_of(world: World, scale: Scale, own_seat: int | None) -> Sights:
    """Inside a burst a sight gets a dark background, or it could not be seen."""
    bursts = world.query(Burst, Position)
    sights = []
    for _, defender in world.query(Defender):
        point = sight(world, defender.seat)
        kit = KITS[defender.seat]
        in_burst = any(
            distance(point, centre.point) <= burst.radius for _, (burst, centre) in bursts
        )
        style = f"{kit.style} on-{NIGHT}" if in_burst else kit.style
        sights.append((scale.cell(point), kit.sight, style))
    if own_seat != 1:
        sights.reverse()
    return sights


def draw_marks(canvas: Canvas, scale: Scale, world: World, sights: Sights) -> None:
    """Where each shot will burst, and the middle of each sight. A threat may cover these."""
    for _, (shot, flight) in world.query(Shot, Flight):
        canvas.put(*scale.cell(flight.goal), "×", KITS[shot.seat].trail[2])
    for cell, glyphs, style in sights:
        canvas.put(*cell, glyphs[1], style)


def draw_brackets(canvas: Canvas, sights: Sights) -> None:
    """The sides of each sight, which no threat covers."""
    for (x, y), glyphs, style in sights:
        canvas.put(x - 1, y, glyphs[0], style)
        canvas.put(x + 1, y, glyphs[2], style)


def draw_names(canvas: Canvas, scale: Scale, world: World, own_seat: int | None) -> None:
    """The names of a pair, under their sights."""
    for seat, kit in enumerate(KITS):
        x, y = scale.cell(sight(world, seat))
        name = "You" if seat == own_seat else name_of(world, seat)
        left = max(min(x - len(name) // 2, canvas.width - len(name)), 0)
        canvas.put(left, y + 1, name, kit.style)
