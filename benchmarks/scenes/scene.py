"""The one scene that every library draws: glyphs that drift, and a cannon that the arrows move."""

COLUMNS, ROWS = 80, 30
GLYPHS, STEP_S = 20, 0.05
GLYPH, CANNON = "▀", "█"
COLOURS = ("red", "yellow", "green")


def first_places(count=GLYPHS):
    return [(4 * n % COLUMNS, 7 * n % (ROWS - 1)) for n in range(count)]


def moved(x, y):
    return (x + 1) % COLUMNS, (y + 1) % (ROWS - 1)
