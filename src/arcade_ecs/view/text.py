"""Styled text.

A style is words from the theme, such as `"red bold"` or `"ink on-paper"`. The reference lists them.
"""

import re
from collections.abc import Sequence

from arcade_ecs.view.glyphs import shown

Span = tuple[str, str]
Text = str | Sequence[str | Span]
"""A string, or a sequence of strings and (string, style) pairs."""


def spans(text: Text, style: str = "") -> list[Span]:
    """Text as pairs alone. Bare strings take the given style."""
    if isinstance(text, str):
        return [(text, style)]
    if not hasattr(text, "__iter__"):
        raise TypeError(f"{text!r} is not text; write str(...) around it")
    return [(part, style) if isinstance(part, str) else part for part in text]


def text_width(text: Text) -> int:
    """How many columns the text takes."""
    if isinstance(text, str):
        return len(text) if text.isascii() else _columns_of(text)
    width = 0
    for part, _ in spans(text):
        width += len(part) if part.isascii() else _columns_of(part)
    return width


def _columns_of(text: str) -> int:
    return sum([shown(character, "all")[1] for character in text])


def clock_text(time_ms: int) -> str:
    """Minutes and seconds, such as `2:05`."""
    minutes, seconds = divmod(time_ms // 1000, 60)
    return f"{minutes}:{seconds:02}"


def grouped(label: str) -> str:
    """A label such as `12345 points`, with the commas that points have everywhere."""
    return re.sub(r"^-?[0-9]{4,30}(?= points$)", lambda number: f"{int(number[0]):,}", label)


def ordinal(number: int) -> str:
    """Such as `1st`, `12th` or `23rd`."""
    if 10 <= number % 100 < 20:
        return f"{number}th"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def percent(chance: float) -> str:
    """A chance as a percentage. It is rounded, but never to certainty."""
    if 0 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{chance:.0%}"


def wrap(text: Text, width: int) -> list[list[Span]]:
    """Break text at spaces into lines no wider than that. A longer word stays whole."""
    lines: list[list[Span]] = [[]]
    used = 0
    for word in _words(text):
        letters = "".join([piece for piece, _ in word])
        if used and letters.strip() and used + text_width(letters.rstrip()) > width:
            last, last_style = lines[-1].pop()
            lines[-1].append((last.rstrip(), last_style))
            lines.append([])
            used = 0
        lines[-1] += word
        used += text_width(letters)
    return lines


def _words(text: Text) -> list[list[Span]]:
    """Each word with the spaces after it. A word may change its style, as before a comma."""
    words: list[list[Span]] = []
    is_word_open = False
    for part, style in spans(text):
        with_plain_spaces = re.sub(r"\s", " ", part)
        for piece in re.findall(r"\S+ *| +", with_plain_spaces):
            if is_word_open:
                words[-1].append((piece, style))
            else:
                words.append([(piece, style)])
            is_word_open = not piece.endswith(" ")
    return words
