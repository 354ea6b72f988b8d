"""Where the cards of a hand lie, and how cards and chips slide to their places."""

from collections.abc import Hashable, Sequence
from math import ceil
from typing import NamedTuple

from arcade_cards.art.card import SIZES, SLIPS, Face, Size, draw_card, draw_turning
from arcade_ecs import Area, Canvas

Point = tuple[int, int]
LONGEST_SLIDE_MS = 400


def fan(room: Area, count: int) -> list[Area]:
    """A place for each card, in the largest size at which every rank shows.

    The cards lie side by side if they can, else overlapping, else in rows.
    """
    for size in (*SIZES, *SLIPS):
        across = max((room.width - size.width) // _least_step(size) + 1, 1)
        rows = max(ceil(count / across), 1)
        if size.width <= room.width and rows * size.height <= room.height:
            break
    across = ceil(count / rows)
    widest_step = size.width + (2 if size.height > 4 else 1)
    step = min((room.width - size.width) // max(across - 1, 1), widest_step)
    if size.height > 1 and step == size.width:  # Cards that only touch would read as one.
        step -= 1
    left = room.x + (room.width - size.width - step * (across - 1)) // 2
    top = room.bottom - rows * size.height
    return [
        Area(left + number % across * step, top + number // across * size.height, *size)
        for number in range(count)
    ]


def _least_step(size: Size) -> int:
    """The columns from one card to the next that leave the rank of the lower card in view."""
    if size in SLIPS:
        return size.width + 1
    return 3 if size.width < 17 else 4


class _Slide(NamedTuple):
    start: Point
    goal: Point
    reached: Point


class Motion:
    """Slides cards and chips to their places, from where the last frame had them."""

    def __init__(self, deal_speed: int) -> None:
        self._length_ms = max(min(deal_speed * 9 // 10, LONGEST_SLIDE_MS), 1)
        self._slides: dict[Hashable, _Slide] = {}
        self._last_slides: dict[Hashable, _Slide] = {}
        self._face_down: set[Hashable] = set()
        self._window = (0, 0)
        self._resized = False

    def begin_frame(self, canvas: Canvas) -> None:
        self._resized = self._window != (canvas.width, canvas.height)
        self._window = (canvas.width, canvas.height)
        self._face_down &= self._slides.keys()
        self._last_slides = self._slides
        self._slides = {}

    def slide(self, canvas: Canvas, key: Hashable, source: Point, goal: Point) -> Point:
        """Where a card or a pile is now. If its key is new, it sets out from `source`."""
        last = self._last_slides.get(key, _Slide(source, goal, source))
        if self._resized:
            start = goal
        elif last.goal == goal:
            start = last.start
        else:
            start = last.reached
        share_to_go = (1 - canvas.progress((key, goal), self._length_ms)) ** 2
        x = round(goal[0] + (start[0] - goal[0]) * share_to_go)
        y = round(goal[1] + (start[1] - goal[1]) * share_to_go)
        self._slides[key] = _Slide(start, goal, (x, y))
        return x, y

    def draw_hand(
        self,
        canvas: Canvas,
        cards: Sequence[tuple[Hashable, Face | None]],
        places: Sequence[Area],
        source: Point,
        shadow: str,
    ) -> None:
        """Draw cards on their way to their places. A card keeps its key while on the table."""
        overlapping = len(places) > 1 and places[0].x < places[1].x < places[0].right
        for (key, face), place in zip(cards, places, strict=True):
            x, y = self.slide(canvas, key, source, (place.x, place.y))
            size = Size(place.width, place.height)
            turned = self._turned(canvas, key, face)
            face_up = turned > 0.5
            edge_on = 1 - abs(2 * turned - 1)  # 1 halfway through the turn, and 0 when flat.
            inset = round((size.width - 3) * edge_on / 2)
            region = canvas.region(x + max(inset, 0), y, size.width + 1, size.height + 1)
            if inset > 0:
                region.cached(draw_turning, Size(size.width - 2 * inset, size.height), face_up)
            else:
                overlaps = overlapping and place.x > places[0].x
                region.cached(draw_card, size, face if face_up else None, shadow, overlaps)

    def _turned(self, canvas: Canvas, key: Hashable, face: Face | None) -> float:
        """How far a card has turned over: from 0, face down, to 1, face up."""
        if face is None:
            self._face_down.add(key)
            return 0
        if key in self._face_down:
            return canvas.progress((key, "turn"), self._length_ms)
        return 1
