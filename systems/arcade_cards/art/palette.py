"""The colours. A colour that also names a theme's word still shows without scenery."""

from typing import NamedTuple

from arcade_ecs import colour


class Cloth(NamedTuple):
    """The shades of a table's felt."""

    lit: str
    edge: str
    shadow: str
    marking: str


GREEN = Cloth(
    colour("#17744a", 22), colour("#0d472f", 22), colour("#093321", 233), colour("#46a074", 71)
)
BLUE = Cloth(
    colour("#1d5185", 24), colour("#112c52", 24), colour("#0b1d38", 17), colour("#5488bb", 67)
)

WOOD = colour("#5a3018", 52)
GRAIN = colour("#8d5528", 94)
TRAY = colour("#17120f", 233)
GOLD = colour("#f2c95c", 221, "yellow")
SILVER = colour("#e4e8ec", 253)
CHALK = colour("#b4d2c6", 152, "dim")

PAPER = colour("#f8f4e8", 231)
PAPER_EDGE = colour("#c3bdae", 250)
INK = colour("#1a1a24", 234)
RED_INK = colour("#c81e32", 160)
BLUE_INK = colour("#27509e", 25)
OCHRE = colour("#dea22a", 178)
SKIN = colour("#f2bf98", 216)
HAIR = colour("#7a4420", 94)
BEARD = colour("#a9adb8", 248)
BACK = colour("#8c1a2c", 88)
BACK_PATTERN = colour("#c53c4c", 167)
DISCS = (colour("#12857c", 30), BLUE_INK, colour("#7b3aa0", 91), colour("#30303e", 236))
"""The disc behind a numbered card's figure, from the low numbers to the high."""

PLATE = colour("#1b2030", 235)
