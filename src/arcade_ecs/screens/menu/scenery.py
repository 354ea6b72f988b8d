"""What stands behind the menu's pages: a town at dusk, and the neon signs over it."""

from random import Random

from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.colours import colour, gradient, mix
from arcade_ecs.view.scenery import draw_sky
from arcade_ecs.view.signs import lettering
from arcade_ecs.view.themes import NIGHT

_SKY = (NIGHT, NIGHT, colour("#141234", 233), colour("#261850", 234), colour("#7a2a68", 53))
_DUSK = (233, 17, 53, 89, 125, 132)
"""The sky behind the town in 256 colours. Higher up it is plain, since text stands there."""
_FAR, _NEAR = colour("#2a1646", 234), colour("#07080f", 16)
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
_GLOW, _SHADOW = colour("#ffffff", 231), colour("#33205e", 236)
_TALL = {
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
    sky, top = gradient(_SKY, canvas.height), max(canvas.height - town_lines - 2, 0)
    canvas.fill(sky if canvas.true_colour else NIGHT)
    draw_sky(canvas.region(0, top, canvas.width, canvas.height), sky[top:], _DUSK)
    chance, dots, pixels = Random(7), canvas.dots(), canvas.pixels()
    for _ in range(canvas.width * starry_lines // 30):
        x, y = chance.randrange(dots.width), chance.randrange(4 * starry_lines)
        dots.dot(x, y, chance.choice(_STARS))
    for shade, tallest in ((_FAR, 2 * town_lines), (_NEAR, 3 * town_lines // 2)):
        x = -1
        while tallest > 2 and x < pixels.width:
            width = chance.randint(3, 4 + town_lines // 2)
            top = pixels.height - chance.randint(tallest // 3, tallest)
            pixels.rectangle(x, top, width, pixels.height, shade)
            for line in range(top // 2 + 1, canvas.height) if shade == _NEAR else ():
                for column in range(x + 1, x + width - 1):
                    if chance.random() < 0.35:
                        dots.dot(2 * column, 4 * line + 1, chance.choice(_WINDOWS))
            x += width + chance.randint(0, 1)


def sign_size(text: str, size: int) -> tuple[int, int]:
    """Its columns and lines. The sizes are 1, 2 and 3."""
    letters, scale = _letters(text, size)
    columns = (sum(len(letter[0]) + 1 for letter in letters) - 1) * scale
    return columns, len(letters[0]) * scale // 2 + 1


def draw_sign(canvas: Canvas, text: str, size: int) -> None:
    """Centred at the top. Where there are no blocks or no room, it is one line of text."""
    columns, lines = sign_size(text, size)
    if canvas.ascii or columns > canvas.width or lines > canvas.height:
        spaced = [(f" {c}", f"{_NEON[n % len(_NEON)]} bold") for n, c in enumerate(text.upper())]
        canvas.centre((min(lines, canvas.height) - 1) // 2, [*spaced, " "])
        return
    letters, scale = _letters(text, size)
    pixels, x = canvas.pixels(), (canvas.width - columns) // 2
    for number, letter in enumerate(letters):
        neon = _NEON[number % len(_NEON)]
        if size > 1:
            pixels.sprite(x + 1, 1, letter, {"#": _SHADOW}, scale)
        for y, row in enumerate(letter):
            lit = mix(neon, _GLOW, 0.45 * (1 - y / len(letter)) ** 2)
            pixels.sprite(x, y * scale, [row], {"#": lit}, scale)
        x += (len(letter[0]) + 1) * scale


def _letters(text: str, size: int) -> tuple[list[tuple[str, ...]], int]:
    if size == 2 and set(text) <= _TALL.keys():
        return [_TALL[letter] for letter in text], 1
    return [tuple(lettering(letter)) for letter in text or " "], min(size, 2)
