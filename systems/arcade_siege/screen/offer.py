"""The three cards between waves, and a champion's choice to play on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arcade_ecs import Button, Canvas, Span, Text, World, colour, draw_buttons, text_width, wrap
from arcade_siege.components import Arsenal, Offer, Score, Wave
from arcade_siege.field import GROUND
from arcade_siege.options import LAST_WAVE
from arcade_siege.screen.controls import CHOICE_CONTROLS
from arcade_siege.screen.defences import CITY_HEIGHT
from arcade_siege.screen.icons import ICON_LINES, ICONS, icon_text
from arcade_siege.screen.players import KITS, name_of
from arcade_siege.screen.scale import Scale
from arcade_siege.screen.signs import GOLD, ICE, headline
from arcade_siege.tables import IMPROVEMENTS

NARROWEST_CARD = 21
WIDEST_CARD = 36
TEXT_LINES = 7
"""The lines of a card, apart from its icon."""
STRIP_COLUMNS = 38
STRIP_LINES = 2
ROOMY_LINES = 28
"""From this height, the offer has a headline and gaps between its parts."""
_FACE = colour("#171b2e", 234)
_TIE = "_"
"""A stand-in for a space at which `wrap` must not break."""


class Card(NamedTuple):
    """What shows of an offered improvement: a snapshot, as a cached layer needs."""

    name: str
    key: str
    owned: int
    takes_a_click: bool
    is_marked: bool

    @property
    def title(self) -> str:
        title = IMPROVEMENTS[self.name].title
        return f"▸ {title} ◂" if self.is_marked else title

    @property
    def style(self) -> str:
        """The background of the card's cells, and the key that a click on them presses."""
        return f"on-{_FACE} @{self.key}" if self.takes_a_click and self.key else f"on-{_FACE}"

    @property
    def owned_label(self) -> str:
        return f"you have {self.owned}" if self.owned else ""


def taken_lines(taken: Sequence[str], width: int, label_style: str = "dim") -> list[list[Span]]:
    """Each improvement once, with how often it was taken. A line breaks only between two."""
    if not taken:
        return []
    counts = Counter(IMPROVEMENTS[name].title for name in taken)
    items = (f"{title} ×{count}" if count > 1 else title for title, count in counts.items())
    words = ", ".join(item.replace(" ", _TIE) for item in items)
    lines = wrap([("Taken: ", label_style), (words, "")], width)
    return [[(part.replace(_TIE, " "), style) for part, style in line] for line in lines]


def draw_offer(canvas: Canvas, world: World, keys: Mapping[str, str], own_seat: int | None) -> None:
    """From the top down: the heading, the cards, a champion's button, and what has been taken."""
    offer = world.one(Offer)
    taken = world.one(Arsenal).taken
    is_my_turn = own_seat in (None, offer.seat)
    cards = [
        Card(
            name,
            keys[CHOICE_CONTROLS[place]],
            taken.count(name),
            takes_a_click=offer.open and is_my_turn,
            is_marked=offer.open and place == offer.marked,
        )
        for place, name in enumerate(offer.names)
    ]
    gap = 1 if canvas.height >= ROOMY_LINES else 0
    size = _icon_size(canvas)
    question = _question(world, own_seat)
    if is_my_turn:
        arrows = ("left", "right") if size else ("up", "down")
        question = _with_keys(question, [keys[arrow] for arrow in arrows], canvas.width)
    y = _draw_heading(canvas, world, question)
    lines = size * ICON_LINES + TEXT_LINES if size else 3 * (STRIP_LINES + 1) - 1
    cards_region = canvas.region(0, y, canvas.width, lines)
    y += lines + gap
    if world.one(Score).champion and is_my_turn and keys["retire"]:
        button = Button(keys["retire"], "end as champion")
        draw_buttons(canvas.region(0, y, canvas.width, 1), [button])
        y += 1 + gap
    cards_region.cached(_draw_cards, cards, size)  # After the button, so as to have the cursor.
    _draw_taken(canvas, taken, y)


def _draw_taken(canvas: Canvas, taken: Sequence[str], first_line: int) -> None:
    """The list has a dark background, except on the bands of a 256-colour sky.

    There that would look like a hole, and a dim label could not be read without it.
    """
    is_banded = canvas.scenery and not canvas.true_colour
    record = taken_lines(taken, min(canvas.width - 2, 100), "bold" if is_banded else "dim")
    if first_line + len(record) > canvas.height:
        return
    _, roof_line = Scale.of(canvas.width, canvas.height).cell((0, GROUND - CITY_HEIGHT))
    for line, text in enumerate(record, first_line):
        is_on_bands = is_banded and line < roof_line
        background = "" if is_on_bands else f"on-{_FACE}"
        canvas.centre(line, [(part, f"{style} {background}") for part, style in text])


def _draw_heading(canvas: Canvas, world: World, question: Text) -> int:
    """Draw the headline and the question, and return the line on which the cards begin."""
    y = max((canvas.height - 20) // 6, 0)
    if world.one(Wave).number == LAST_WAVE:
        y = headline(canvas, "Champion", GOLD, y)
    elif canvas.height >= ROOMY_LINES:
        y = headline(canvas, "Improve", ICE, y)
    else:
        y += 2
    canvas.centre(y, question)
    return y + 2 if canvas.height > 18 else y + 1


def _icon_size(canvas: Canvas) -> int:
    """The icons' scale. 0 where cards do not fit side by side, and strips with no icon show."""
    if canvas.ascii or canvas.width < 3 * (NARROWEST_CARD + 2) or canvas.height < 20:
        return 0
    return 2 if canvas.width >= 120 and canvas.height >= 40 else 1


def _question(world: World, own_seat: int | None) -> list[Span]:
    offer = world.one(Offer)
    choice = "one to play on" if world.one(Score).champion else "an improvement"
    if not world.options.two:
        return [(f"Choose {choice}", "bold")]
    style = KITS[offer.seat].style
    if own_seat == offer.seat:
        return [("Your turn", style), (f": choose {choice}", "bold")]
    return [(name_of(world, offer.seat), style), (f" chooses {choice}", "bold")]


def _with_keys(question: list[Span], keys: Sequence[str], width: int) -> list[Span]:
    """The question, and where there is room the keys that move the mark."""
    longer = [*question, (" with ", "bold"), (" ".join(keys), "cyan bold")]
    return longer if text_width(longer) <= width else question


def _draw_cards(canvas: Canvas, cards: list[Card], size: int) -> None:
    pitch = min(canvas.width // 3, WIDEST_CARD + 2)
    for place, card in enumerate(cards):
        if size:
            left = (canvas.width - 3 * pitch) // 2 + place * pitch + 1
            _draw_card(canvas.region(left, 0, pitch - 2, canvas.height), card, size)
        else:
            left = (canvas.width - STRIP_COLUMNS) // 2
            top = place * (STRIP_LINES + 1)
            _draw_strip(canvas.region(left, top, STRIP_COLUMNS, STRIP_LINES), card)


def _draw_card(canvas: Canvas, card: Card, size: int) -> None:
    improvement = IMPROVEMENTS[card.name]
    shade, rows = ICONS[card.name]
    style = card.style
    edge = f"{shade} bold" if card.is_marked else "dim"
    title_style = "bold reverse cursor" if card.is_marked else "bold"
    title_line = size * ICON_LINES + 3
    _blank(canvas, style)
    canvas.box(0, 0, canvas.width, canvas.height, f"{edge} {style}")
    canvas.centre(0, f" {card.key} ", f"yellow bold reverse {style}")
    for y, row in enumerate(icon_text(rows, size), 2):
        canvas.centre(y, row, f"{shade} {style}")
    canvas.centre(title_line, card.title, f"{title_style} {style}")
    description = wrap([(improvement.description, style)], canvas.width - 4)
    for y, words in enumerate(description, title_line + 1):
        canvas.centre(y, words)
    if card.owned:
        canvas.centre(canvas.height - 1, f" {card.owned_label} ", f"dim {style}")


def _draw_strip(canvas: Canvas, card: Card) -> None:
    improvement = IMPROVEMENTS[card.name]
    style = card.style
    _blank(canvas, style)
    shade, _ = ICONS[card.name]
    x = canvas.put(0, 0, f" {card.key} ", f"yellow bold reverse {style}") + 1
    title_style = "bold reverse cursor" if card.is_marked else "bold"
    canvas.put(x, 0, card.title, f"{shade} {title_style} {style}")
    canvas.put(canvas.width - len(card.owned_label) - 1, 0, card.owned_label, f"dim {style}")
    canvas.put(x, 1, improvement.description, style)


def _blank(canvas: Canvas, style: str) -> None:
    for y in range(canvas.height):
        canvas.put(0, y, " " * canvas.width, style)
