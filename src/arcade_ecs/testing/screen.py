"""Reads a frame as a terminal with 24-bit colour would show it."""

from typing import NamedTuple

from arcade_ecs.view.colours import palette_rgb
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.styles import Shade, appearance_of

Rgb = tuple[int, int, int]


class Cell(NamedTuple):
    """What shows in one cell of the screen. A colour of None is the terminal's own."""

    character: str
    colour: Rgb | None
    background: Rgb | None
    effects: tuple[str, ...]
    style: str
    """The words that the cell was drawn with, which no theme changes."""


def _rgb(shade: Shade) -> Rgb | None:
    return palette_rgb(shade) if isinstance(shade, int) else shade


def cell_at(frame: Frame, x: int, y: int) -> Cell:
    if not (0 <= x < frame.columns and 0 <= y < frame.lines):
        raise IndexError(f"({x}, {y}) lies outside a screen of {frame.columns}x{frame.lines}")
    [(character, style)] = frame.cells([y * frame.columns + x]).values()
    text, background, effects = appearance_of(style, frame.look)
    return Cell(character, _rgb(text), _rgb(background), effects, style)


def pixel_at(frame: Frame, x: int, y: int) -> Rgb | None:
    """The colour of half a cell. Under any character but a block, that is the background."""
    cell = cell_at(frame, x, y // 2)
    is_ink = cell.character in ("█", "▀▄"[y % 2])
    return cell.colour if is_ink != ("reverse" in cell.effects) else cell.background
