"""The two large enemies, and how many hits each has left."""

from typing import NamedTuple

from arcade_ecs import Canvas, World, colour
from arcade_siege.components import Armour, Position, Ship, Threat
from arcade_siege.field import Point
from arcade_siege.screen.scale import Scale
from arcade_siege.screen.scenery import label_background

BLINK_MS = 320
FLASH_MS = 130


def _mirrored(left_half: str) -> tuple[str, ...]:
    """A whole sprite from its left half, whose last column is the middle."""
    return tuple(row + row[-2::-1] for row in left_half.split())


_SPRITES = {
    ("mothership", False): _mirrored("""
        .....gc
        ....ggg
        .hhhhhh
        m1m2m1m
        .dddddd
        ...d.ee
    """),
    ("mothership", True): _mirrored("""
        ..........ggg
        ........ggccg
        .......ggcggg
        .......gggggg
        ....hhhhhhhhh
        .hhhhmmhhhmmh
        mmmmmmmmmmmmm
        m11m22m11m22m
        .dddddddddddd
        ....ddd.ddeee
        .....d.....ee
    """),
    ("flagship", False): _mirrored("""
        h.......h
        hh....hhh
        mhh.hhmrr
        mmmhmmmrc
        m1m2m1mmr
        dd.dddddd
        d...e.ddd
        .......ee
    """),
    ("flagship", True): _mirrored("""
        h...............h
        hh.............hh
        hh....h......hhhm
        mhh...h....hhhmmm
        mmhh.hhh.hhhmmrrr
        mmmhhhmhhhmmmrrcc
        mmmmmmmmmmmmmrrcc
        m11m22m11m22mmrrr
        mmmmmmmmmmmmmmmmm
        ddd.ddddddddddddd
        dd...ddd..ddd.ddd
        d.....e....e...dd
        d.....e....e...ee
        ................e
    """),
}
"""By kind, and whether the window is large. Lamps 1 and 2 are lit in turn."""
_IN_ASCII = {
    "mothership": ("_.-^-._", "<=o=o=o=o=o=>", "'-\\_/-'"),
    "flagship": (
        "|\\     /^\\     /|",
        "| \\___/(@)\\___/ |",
        "|=o=o=o===o=o=o=|",
        "|/  V  \\_/  V  \\|",
    ),
}
_COLOURS = {
    "h": colour("#d4dcf0", 253, "blue"),
    "m": colour("#8890b4", 103, "blue"),
    "d": colour("#555a80", 60, "dim"),
    "g": colour("#4ce0b0", 43, "green"),
    "r": colour("#ff3850", 197, "red"),
    "c": colour("#ffffff", 231, "yellow"),
    "e": colour("#ff9440", 208, "orange"),
}
_LIT = colour("#ffe45c", 227, "yellow")
_UNLIT = colour("#383850", 238)
_LAMPS = ({"1": _LIT, "2": _UNLIT}, {"1": _UNLIT, "2": _LIT})
_STRUCK = {"h": _LIT, "m": _COLOURS["e"], "d": _COLOURS["r"]}
"""The colours of a hull that has just been hit."""


class ShipState(NamedTuple):
    """What shows of a ship: a snapshot, as a cached layer needs."""

    kind: str
    pixel: Point
    hits_left: int
    hits_in_all: int
    flashes: bool
    lamp: int
    """Which of the two sets of lamps is lit."""


def ships_of(world: World, scale: Scale) -> list[ShipState]:
    ships = []
    lamp = world.now // BLINK_MS % 2
    for entity, (_, threat, position) in world.query(Ship, Threat, Position):
        armour = world.get(entity, Armour)
        flashes = armour.struck_ms is not None and world.now - armour.struck_ms < FLASH_MS
        pixel = scale.pixel(position.point)
        ships.append(ShipState(threat.kind, pixel, armour.left, armour.whole, flashes, lamp))
    return ships


def draw_ships(canvas: Canvas, scale: Scale, ships: list[ShipState]) -> None:
    for ship in ships:
        rows = _SPRITES[ship.kind, scale.is_large]
        x, y = ship.pixel
        top = y - len(rows) // 2
        if canvas.ascii and not scale.is_large:
            style = "yellow bold reverse" if ship.flashes else "blue bold"
            for line, text in enumerate(_IN_ASCII[ship.kind], top // 2):
                canvas.put(x - len(text) // 2, line, text, style)
        else:
            colours = _COLOURS | _LAMPS[ship.lamp]
            if ship.flashes:
                colours |= _STRUCK
            canvas.pixels().sprite(x - len(rows[0]) // 2, top, rows, colours)


def draw_health(canvas: Canvas, scale: Scale, ships: list[ShipState], wave: int) -> None:
    """A mark for each hit, over the ship, or under it while it is at the top."""
    gap = " " if scale.is_large else ""
    for ship in ships:
        x, y = ship.pixel
        height = len(_SPRITES[ship.kind, scale.is_large])
        top = y - height // 2
        line = top // 2 - 1 if top >= 2 else (top + height + 1) // 2
        left = x - (ship.hits_in_all - 1) * (1 + len(gap)) // 2
        style = "red bold" if 3 * ship.hits_left <= ship.hits_in_all else "green bold"
        hits_taken = ship.hits_in_all - ship.hits_left
        marks = [(f"■{gap}" * ship.hits_left, style), (f"·{gap}" * hits_taken, "dim")]
        background = label_background(canvas, scale, wave, line)
        canvas.put(left, line, [(text, f"{ink} on-{background}") for text, ink in marks])
