"""The shape of each character in a cell of 8 by 16 pixels. No font of the system is used."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from arcade_ecs.view.glyphs import shown

WIDTH = 8
HEIGHT = 16
UNKNOWN = "▯"
_BASELINE = 12
_CAPITAL_TOP = 3
_TEXT_FONT = ("ter-u16n_unicode", 16)
_BOLD_FONT = ("ter-u16b_unicode", 16)
_SYMBOL_FONT = ("8x13", 13)
_IN_NO_FONT = "\U0010ffff"
"""A font draws this as it draws every character that it lacks."""

_Box = tuple[int, int, int, int]
_BLOCKS: dict[str, _Box] = {"▔": (0, 0, WIDTH, 2), "▕": (WIDTH - 1, 0, WIDTH, HEIGHT)}
_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))
"""The column and row of each bit of a braille character."""
_SPRITES = {
    "⚑": ".##..... .####... .######. .####... .##..... .#...... .#...... .#...... ###.....",
    "♠": "...#.... ..###... .#####.. #######. #######. #######. .#.#.#.. ...#.... ..###...",
    "♣": "..###... ..###... ..###... ...#.... ##.#.##. #######. ##.#.##. ...#.... ..###...",
    "●": "........ ........ ..####.. .######. .######. .######. .######. ..####..",
    "✶": "........ ...#.... #..#..#. .#####.. ..###... .#####.. #..#..#. ...#....",
    "★": "........ ...#.... ...#.... #######. .#####.. ..###... .##.##.. .#...#..",
}
"""Rows of pixels, from the height of a capital down."""


@lru_cache(4096)
def shape(character: str, *, bold: bool = False) -> Image.Image:
    """The character as a mask. What no font has is its nearest ASCII, or else an empty box."""
    character = unicodedata.normalize("NFC", character)[:1] or " "
    if boxes := _boxes(character):
        mask = Image.new("1", (WIDTH, HEIGHT))
        for box in boxes:
            mask.paste(1, box)
        return mask
    text_font = _BOLD_FONT if bold else _TEXT_FONT
    for font in (text_font, _SYMBOL_FONT):
        mask = _print(character, font)
        if character == "?" or mask != _print(_IN_NO_FONT, font):
            return mask
    plain = shown(character, "ascii")[0]
    return shape(UNKNOWN if plain == "?" else plain, bold=bold)


def _boxes(character: str) -> list[_Box]:
    """The rectangles that make up a character which the fonts lack, or draw too faintly."""
    if character in _SPRITES:
        rows = enumerate(_SPRITES[character].split(), _CAPITAL_TOP)
        return [(x, y, x + 1, y + 1) for y, row in rows for x in range(WIDTH) if row[x] == "#"]
    is_braille = "\u2800" < character <= "\u28ff"
    if is_braille:
        dots = (dot for bit, dot in enumerate(_DOTS) if ord(character) >> bit & 1)
        return [(4 * x + 1, 4 * y + 1, 4 * x + 3, 4 * y + 3) for x, y in dots]
    if character in _BLOCKS:
        return [_BLOCKS[character]]
    return []


def _print(character: str, font: tuple[str, int]) -> Image.Image:
    mask = Image.new("1", (WIDTH, HEIGHT))
    ImageDraw.Draw(mask).text((0, _BASELINE), character, 1, _load(*font), anchor="ls")
    return mask


@cache
def _load(name: str, size: int) -> ImageFont.FreeTypeFont:
    data = files("arcade_ecs.export").joinpath("fonts", f"{name}.pcf.gz").read_bytes()
    return ImageFont.truetype(BytesIO(data), size, layout_engine=ImageFont.Layout.BASIC)
