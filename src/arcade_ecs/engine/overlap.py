"""Whether two rectangles overlap, for rules and for views."""

from typing import Protocol


class Rectangle(Protocol):
    """Anything with these four numbers, such as an `Area` or a game's own component."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def width(self) -> float: ...
    @property
    def height(self) -> float: ...


def overlap(first: Rectangle, second: Rectangle) -> bool:
    """Whether two rectangles share some room. Those that only touch, or are empty, share none."""
    if min(first.x + first.width, second.x + second.width) <= max(first.x, second.x):
        return False
    return min(first.y + first.height, second.y + second.height) > max(first.y, second.y)
