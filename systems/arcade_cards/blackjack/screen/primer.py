"""The first screen of a counting drill: what Hi-Lo is, and what to do."""

from collections.abc import Sequence
from typing import NamedTuple

from arcade_cards.art.palette import CHALK, GOLD, GREEN
from arcade_cards.art.table import draw_felt, rail_lines
from arcade_ecs import Canvas, Text, draw_lines, wrap

WIDEST_TEXT = 72
GROUPS = (("2 3 4 5 6", "add 1"), ("7 8 9", "no change"), ("10 J Q K A", "subtract 1"))
LEGEND = [
    ("2-6 ", CHALK),
    ("+1", "bold"),
    ("    7-9 ", CHALK),
    ("0", "bold"),
    ("    10 J Q K A ", CHALK),
    ("-1", "bold"),
]
_TITLE = "Counting cards with Hi-Lo"
_COUNT = (
    "Keep one number in your head: the running count. It starts at 0 after a shuffle, and each "
    "card that you see changes it."
)
_WHY = "A high count is good for you: more tens and aces are still to come."
_TRUE = (
    "The true count is the running count divided by the decks left. "
    "With a running count of +8 and 4 decks left, it is +2."
)
_LESSONS = {
    "deck": (
        "In this drill you turn over cards, keep the count, and type it at the end. "
        "Start with the warm-up, which shows you how.",
    ),
    "true-count": (
        _TRUE,
        "In this drill a tray shows how many decks have been played. Work out how many are "
        "left, and type the true count.",
    ),
    "indexes": (
        _TRUE,
        "An index is the true count at which the best play for a hand changes. "
        "In this drill you get a hand and a count, and choose the play. "
        "Guess at first. After each hand you see its index.",
    ),
}


class _Arrangement(NamedTuple):
    """The text over and under the row of small cards."""

    above: list[Text]
    below: list[Text]
    card_lines: int

    @property
    def height(self) -> int:
        """The lines of it all, with the cards' captions and a blank line over the cards."""
        return len(self.above) + len(self.below) + self.card_lines + 2


def _paragraphs(texts: Sequence[str], width: int) -> list[Text]:
    lines: list[Text] = []
    for text in texts:
        if lines:
            lines.append("")
        lines += wrap(text, width)
    return lines


def _fullest_arrangement(drill: str, width: int, height: int) -> _Arrangement:
    """The fullest primer that fits. A low window gets smaller cards and fewer words."""
    lesson = _LESSONS[drill]
    count = _paragraphs([_COUNT], width)
    titled_count: list[Text] = [[(_TITLE, f"{GOLD} bold")], "", *count]
    whole_lesson: list[Text] = ["", *_paragraphs([_WHY, *lesson], width)]
    for arrangement in (
        _Arrangement(titled_count, whole_lesson, card_lines=3),
        _Arrangement(titled_count, whole_lesson, card_lines=1),
        _Arrangement(count, _paragraphs(lesson, width), card_lines=1),
    ):
        if arrangement.height < height:
            return arrangement
    return _Arrangement(count, _paragraphs([" ".join(lesson)], width), card_lines=1)


def draw_primer(canvas: Canvas, drill: str, reserved_lines: int) -> None:
    """Draw a drill's primer, leaving `reserved_lines` at the foot for the buttons."""
    draw_felt(canvas, GREEN)
    rail = rail_lines(canvas.height)
    width = min(canvas.width - 4, WIDEST_TEXT)
    room = canvas.height - rail - reserved_lines
    arrangement = _fullest_arrangement(drill, width, room)
    above, below, card_lines = arrangement
    spare = room - arrangement.height
    left = (canvas.width - width) // 2
    top = rail + max(spare, 0) // 2
    draw_lines(canvas.region(left, top, width, len(above)), above)
    top += len(above)
    if spare >= 0:
        top += 1
    _draw_groups(canvas.region(left, top, width, card_lines + 1))
    draw_lines(canvas.region(left, top + card_lines + 1, width, len(below)), below)


def _draw_groups(canvas: Canvas) -> None:
    """Draw each rank as a small card, in three groups with what they count under them."""
    card_lines = canvas.height - 1
    is_wide = canvas.width >= WIDEST_TEXT
    card_width = 4 if is_wide else 2
    gap = 3 if is_wide else 4
    step = card_width + 1
    x = (canvas.width - 13 * step - 2 * gap + 1) // 2
    for names, caption in GROUPS:
        ranks = names.split()
        width = len(ranks) * step - 1
        canvas.put(x + (width - len(caption)) // 2, card_lines, caption, f"{GOLD} bold")
        for number, rank in enumerate(ranks):
            for y in range(card_lines):
                words = rank if y == card_lines // 2 else ""
                canvas.put(x + number * step, y, words.center(card_width), "ink on-paper bold")
        x += width + 1 + gap
