"""The pixel scene that every library draws: a gradient, growing discs and lengthening lines."""

from math import ceil, floor, sqrt

COLUMNS, ROWS = 200, 55
STEP_S = 0.033
DISCS, LINES = 8, 12
SKY = (16, 17, 18, 19, 54, 55, 90, 125)
DISC_COLOUR, LINE_COLOUR = 208, 203
"""Numbers among the 256 colours, which is all that asciimatics has."""
TITLE = "pixels"
_DOT_BITS = ((1, 8), (2, 16), (4, 32), (64, 128))


def sky(row):
    return SKY[row * len(SKY) // ROWS]


def disc(number, frame):
    """Its x, y and radius in pixels."""
    return 15 + 24 * number, 20 + 9 * number, 12 * ((frame + 7 * number) % 60) / 60


def line(number, frame):
    """Its ends in dots, and the share of it that shows."""
    ends = (10 + 33 * number, 0, (150 + 97 * number) % (2 * COLUMNS), 4 * ROWS - 1)
    return *ends, (frame + 12 * number) % 150 / 150


def cells(frame):
    """For the peers, which have no pixels: (character, colour, background) by (x, y)."""
    found, pixels = {}, set()
    for number in range(LINES):
        x1, y1, x2, y2, share = line(number, frame)
        steps = max(abs(x2 - x1), y2 - y1)
        for step in range(int(share * steps) + 1):
            x = x1 + ((x2 - x1) * step + steps // 2) // steps
            y = y1 + ((y2 - y1) * step + steps // 2) // steps
            place = (x >> 1, y >> 2)
            found[place] = found.get(place, 0x2800) | _DOT_BITS[y & 3][x & 1]
    found = {place: (chr(dots), LINE_COLOUR, sky(place[1])) for place, dots in found.items()}
    for number in range(DISCS):
        x, y, radius = disc(number, frame)
        for row in range(ceil(y - radius), floor(y + radius) + 1):
            reach = sqrt(max(radius * radius - (row - y) ** 2, 0))
            pixels.update((at, row) for at in range(ceil(x - reach), floor(x + reach) + 1))
    for x, row in pixels:
        if (x, row ^ 1) in pixels:
            found[x, row >> 1] = (" ", LINE_COLOUR, DISC_COLOUR)
        else:
            found[x, row >> 1] = ("▄" if row & 1 else "▀", DISC_COLOUR, sky(row >> 1))
    return found


def changes(before, after):
    """The cells to draw again, so that a peer touches no other."""
    gone = {place: (" ", LINE_COLOUR, sky(place[1])) for place in before.keys() - after.keys()}
    return gone | dict(after.items() - before.items())
