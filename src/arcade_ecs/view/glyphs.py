"""Decides what each character becomes on the screen. No control code gets past this."""

import unicodedata
from functools import lru_cache
from typing import Literal

from wcwidth import wcwidth

Glyphs = Literal["all", "console", "ascii"]
"""What a terminal can show. The Linux console's font has the symbols of code page 437."""

_ON_THE_CONSOLE = {glyph: glyph for glyph in "█▓▒░■▀▄▌▐─│═║┌┐└┘├┤·•←→↑↓▲▼♠♥♦♣"}
_ON_THE_CONSOLE |= dict(zip("╭╮╰╯┏┓┗┛━┃●▴▾", "┌┐└┘┌┐└┘═│•▲▼", strict=True))
_STAND_INS = {
    "█▓■": "#",
    "▀▼▾↓": "v",
    "▄": ",",
    "▁▂▃": "_",
    "▌▐▏▕▮": "|",
    "▔": "-",
    "▅▇": "=",
    "░": ":",
    "▒▛▜▙▟▚▞": "%",
    "▖▗": ".",
    "▘▝": "'",
    "─−–": "-",
    "━═▆": "=",
    "│┃║": "|",
    "╭╮╰╯┌┐└┘├┤┏┓┗┛": "+",
    "╲": "\\",
    "╱": "/",
    "¯’": "'",
    "·…": ".",
    "•●★✶▪": "*",
    "×✗": "x",
    "✓": "+",
    "←◂": "<",
    "→▸": ">",
    "↑▲▴": "^",
    "⚑►": "F",
    "◆": "M",
    "♠": "s",
    "♥": "h",
    "♦": "d",
    "♣": "c",
}
"""Glyphs, and the ASCII character for them. A few are there only for other people's games."""
ASCII = {glyph: plain for glyphs, plain in _STAND_INS.items() for glyph in glyphs}


def can_show_glyphs(encoding: str) -> bool:
    """Whether an encoding has all the glyphs that games draw with."""
    glyphs = "".join(ASCII)
    return glyphs.encode(encoding, "ignore").decode(encoding) == glyphs


@lru_cache(4096)
def shown(character: str, glyphs: Glyphs) -> tuple[str, int]:
    """What to print for a character, and how many columns that takes (0, 1 or 2)."""
    category = unicodedata.category(character)
    width = 1 if category == "Mc" else wcwidth(character)  # A spacing mark, as in Devanagari.
    if width < 0 or (width and not character.isprintable()):
        return "?", 1
    if width == 0:
        is_variation_selector = "\ufe00" <= character <= "\ufe0f"  # It may widen an emoji.
        if category == "Mn" and glyphs != "ascii" and not is_variation_selector:
            return character, 0
        return "", 0
    if character.isascii() or glyphs == "all":
        return character, width
    if glyphs == "console" and (character in _ON_THE_CONSOLE or category.startswith("L")):
        return _ON_THE_CONSOLE.get(character, character), width
    return _in_ascii(character), 1


def _in_ascii(character: str) -> str:
    if character == "\u2800":  # Braille, with no dots.
        return " "
    if "\u2800" < character <= "\u28ff":
        return "."
    base = ASCII.get(character) or unicodedata.normalize("NFKD", character)[0]
    return base if base.isascii() else "?"


def printable(text: str) -> str:
    """Text that is safe to print outside the canvas."""
    return "".join(
        character if character.isprintable() or character == "\n" else "?" for character in text
    )
