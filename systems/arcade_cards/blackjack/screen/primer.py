"""The first screen of a counting drill: what Hi-Lo is, and what to do."""

from arcade_cards.art.palette import CHALK, GOLD, GREEN
from arcade_cards.art.table import draw_felt, rail_lines
from arcade_ecs import Canvas, Text, draw_lines, wrap

WIDEST = 72
GROUPS = (("2 3 4 5 6", "add 1"), ("7 8 9", "no change"), ("10 J Q K A", "subtract 1"))
LEGEND = [("2-6 ", CHALK), ("+1", "bold"), ("    7-9 ", CHALK), ("0", "bold")]
LEGEND += [("    10 J Q K A ", CHALK), ("-1", "bold")]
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


def draw_primer(canvas: Canvas, drill: str, reserved: int) -> None:
    """It leaves that many lines at the foot. A low window gets smaller cards and fewer words."""
    draw_felt(canvas, GREEN)
    rail, width = rail_lines(canvas.height), min(canvas.width - 4, WIDEST)

    def lines(*paragraphs: str) -> list[Text]:
        found: list[Text] = []
        for text in paragraphs:
            found += ["", *wrap(text, width)]
        return found[1:]

    lesson, room = _LESSONS[drill], canvas.height - rail - reserved
    title: list[Text] = [[(_TITLE, f"{GOLD} bold")], ""]
    plans = [
        ([*title, *lines(_COUNT)], ["", *lines(_WHY, *lesson)], 3),
        ([*title, *lines(_COUNT)], ["", *lines(_WHY, *lesson)], 1),
        (lines(_COUNT), lines(*lesson), 1),
        (lines(_COUNT), lines(" ".join(lesson)), 1),
    ]
    above, below, card = next(
        (plan for plan in plans if len(plan[0]) + len(plan[1]) + plan[2] + 3 <= room), plans[-1]
    )
    spare = room - len(above) - len(below) - card - 2
    top, left = rail + max(spare, 0) // 2, (canvas.width - width) // 2
    draw_lines(canvas.region(left, top, width, len(above)), above)
    top += len(above) + (spare >= 0)
    _draw_groups(canvas.region(left, top, width, card + 1))
    draw_lines(canvas.region(left, top + card + 1, width, len(below)), below)


def _draw_groups(canvas: Canvas) -> None:
    """Each rank is a small card."""
    tall, side = canvas.height - 1, 4 if canvas.width >= WIDEST else 2
    gap = 3 if side > 2 else 4
    x = (canvas.width - 13 * (side + 1) - 2 * gap + 1) // 2
    for names, caption in GROUPS:
        ranks = names.split()
        width = len(ranks) * (side + 1) - 1
        canvas.put(x + (width - len(caption)) // 2, tall, caption, f"{GOLD} bold")
        for number, rank in enumerate(ranks):
            for y in range(tall):
                words = (rank if y == tall // 2 else "").center(side)
                canvas.put(x + number * (side + 1), y, words, "ink on-paper bold")
        x += width + 1 + gap
