"""What stands behind the menu's pages: a town at dusk, and the neon signs over it."""

from itertools import cycle
from random import Random

from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.colours import colour, gradient, mix
from arcade_ecs.view.scenery import draw_sky
from arcade_ecs.view.signs import lettering
from arcade_ecs.view.themes import NIGHT

SMALL_SIGN = 1
MEDIUM_SIGN = 2
LARGE_SIGN = 3

_SKY = (NIGHT, NIGHT, colour("#141234", 233), colour("#261850", 234), colour("#7a2a68", 53))
_DUSK = (17, 18, 54, 90, 126, 132)
"""The sky behind the town in 256 colours. It is blue from above the roofs, or houses would melt
into the page. Higher up it is plain, since text stands there."""
_FAR_HOUSES = colour("#2a1646", 235)
_NEAR_HOUSES = colour("#07080f", 16)
_STARS = (colour("#3c4068", 239), colour("#565c8c", 60), colour("#9aa2d8", 146))
_WINDOWS = (colour("#ffd27a", 222), colour("#b07a48", 137), colour("#5fc8e8", 74))
_NEON = (
    colour("#ff4f79", 204, "red"),
    colour("#ff9440", 208, "orange"),
    colour("#ffd84f", 221, "yellow"),
    colour("#4fe08c", 78, "green"),
    colour("#4fd0ff", 81, "cyan"),
    colour("#d47cff", 177, "magenta"),
)
_GLOW = colour("#ffffff", 231)
_SHADOW = colour("#33205e", 236)
_TALL_LETTERS = {
    "A": (".###.", "##.##", "##.##", "#####", "##.##", "##.##", "##.##"),
    "R": ("####.", "##.##", "##.##", "####.", "##.##", "##.##", "##.##"),
    "C": (".####", "##...", "##...", "##...", "##...", "##...", ".####"),
    "D": ("####.", "##.##", "##.##", "##.##", "##.##", "##.##", "####."),
    "E": ("#####", "##...", "##...", "####.", "##...", "##...", "#####"),
}


def draw_town(canvas: Canvas, starry_lines: int, town_lines: int) -> None:
    """The same town every time. Stars keep to the top lines, where no text can be misread."""
    if not canvas.scenery or canvas.width < 1 or canvas.height < 1:
        return
    sky = gradient(_SKY, canvas.height)
    dusk_top = max(canvas.height - town_lines - 2, 0)
    canvas.fill(sky if canvas.true_colour else NIGHT)
    dusk = canvas.region(0, dusk_top, canvas.width, canvas.height - dusk_top)
    draw_sky(dusk, sky[dusk_top:], _DUSK)

    chance = Random(7)
    dots = canvas.dots()
    pixels = canvas.pixels()

    def light_windows(left: int, top: int, width: int) -> None:
        for line in range(top // 2 + 1, canvas.height):
            for column in range(left + 1, left + width - 1):
                if chance.random() < 0.35:
                    dots.dot(2 * column, 4 * line + 1, chance.choice(_WINDOWS))

    def draw_houses(shade: str, tallest: int, *, are_lit: bool) -> None:
        left = -1
        while tallest > 2 and left < pixels.width:
            width = chance.randint(3, 4 + town_lines // 2)
            top = pixels.height - chance.randint(tallest // 3, tallest)
            pixels.rectangle(left, top, width, pixels.height, shade)
            if are_lit:
                light_windows(left, top, width)
            left += width + chance.randint(0, 1)

    for _ in range(canvas.width * starry_lines // 30):
        x = chance.randrange(dots.width)
        y = chance.randrange(4 * starry_lines)
        dots.dot(x, y, chance.choice(_STARS))
    draw_houses(_FAR_HOUSES, 2 * town_lines, are_lit=False)
    draw_houses(_NEAR_HOUSES, 3 * town_lines // 2, are_lit=True)


def sign_size(text: str, size: int) -> tuple[int, int]:
    """The columns and lines of a sign of that size, such as `SMALL_SIGN`."""
    letters, scale = _letters(text, size)
    columns = (sum(len(letter[0]) + 1 for letter in letters) - 1) * scale
    lines = len(letters[0]) * scale // 2 + 1
    return columns, lines


def draw_sign(canvas: Canvas, text: str, size: int) -> None:
    """Centre a sign at the top. Where there are no blocks or no room, it is one line of text."""
    columns, lines = sign_size(text, size)
    if canvas.ascii or columns > canvas.width or lines > canvas.height:
        coloured = zip(text.upper(), cycle(_NEON))
        spaced = [(f" {character}", f"{neon} bold") for character, neon in coloured]
        canvas.centre((min(lines, canvas.height) - 1) // 2, [*spaced, " "])
        return
    letters, scale = _letters(text, size)
    pixels = canvas.pixels()
    x = (canvas.width - columns) // 2
    for letter, neon in zip(letters, cycle(_NEON)):
        if size != SMALL_SIGN:
            pixels.sprite(x + 1, 1, letter, {"#": _SHADOW}, scale)
        for y, row in enumerate(letter):
            glow = 0.45 * (1 - y / len(letter)) ** 2
            pixels.sprite(x, y * scale, [row], {"#": mix(neon, _GLOW, glow)}, scale)
        x += (len(letter[0]) + 1) * scale


def _letters(text: str, size: int) -> tuple[list[tuple[str, ...]], int]:
    """The rows of pixels of each letter, and the scale at which to draw them."""
    if size == MEDIUM_SIGN and set(text) <= _TALL_LETTERS.keys():
        return [_TALL_LETTERS[letter] for letter in text], 1
    scale = 1 if size == SMALL_SIGN else 2
    return [tuple(lettering(letter)) for letter in text or " "], scale
