"""The three cards between waves, and a champion's choice to play on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arcade_ecs import Button, Canvas, Text, World, colour, draw_buttons, wrap
from arcade_siege.components import Arsenal, Offer, Score, Wave
from arcade_siege.options import LAST_WAVE
from arcade_siege.screen.controls import CHOICE_CONTROLS
from arcade_siege.screen.icons import ICON_LINES, ICONS, icon_text
from arcade_siege.screen.players import KITS, name_of
from arcade_siege.screen.signs import GOLD, ICE, headline
from arcade_siege.tables import IMPROVEMENTS

NARROWEST_CARD, WIDEST_CARD, TEXT_LINES = 21, 36, 7
STRIP_COLUMNS, STRIP_LINES = 38, 2
_FACE = colour("#171b2e", 234)
_TIE = "_"
"""It stands for a space at which `wrap` must not break."""


class Card(NamedTuple):
    name: str
    key: str
    owned: int
    takes_a_click: bool

    @property
    def style(self) -> str:
        """What every cell of it has."""
        return f"on-{_FACE} @{self.key}" if self.takes_a_click and self.key else f"on-{_FACE}"

    @property
    def level(self) -> str:
        return f"you have {self.owned}" if self.owned else ""


def taken_lines(taken: Sequence[str], width: int) -> list[Text]:
    """Each improvement once, with how often it was taken. A line breaks only between two."""
    counts = Counter(IMPROVEMENTS[name].title for name in taken).items()
    items = (title + f" ×{count}" * (count > 1) for title, count in counts)
    words = ", ".join(item.replace(" ", _TIE) for item in items)
    text = [("Taken: ", f"dim on-{_FACE}"), (words, f"on-{_FACE}")]
    lines = wrap(text, width) if taken else []
    return [[(part.replace(_TIE, " "), style) for part, style in line] for line in lines]


def draw_offer(canvas: Canvas, world: World, keys: Mapping[str, str], own_seat: int | None) -> None:
    offer, taken, wave = world.one(Offer), world.one(Arsenal).taken, world.one(Wave).number
    champion, is_mine = world.one(Score).champion, own_seat in (None, offer.seat)
    cards = [
        Card(name, keys[control], taken.count(name), offer.open and is_mine)
        for name, control in zip(offer.names, CHOICE_CONTROLS, strict=True)
    ]
    size, roomy = _icon_size(canvas), canvas.height >= 28
    y = max((canvas.height - 20) // 6, 0)
    if wave == LAST_WAVE:
        y = headline(canvas, "Champion", GOLD, y)
    else:
        y = headline(canvas, "Improve", ICE, y) if roomy else y + 2
    canvas.centre(y, _question(world, offer, own_seat, champion))
    y += 1 + (canvas.height > 18)
    lines = size * ICON_LINES + TEXT_LINES if size else 3 * (STRIP_LINES + 1) - 1
    canvas.region(0, y, canvas.width, lines).cached(_draw_cards, cards, size)
    y += lines + roomy
    if champion and is_mine and keys["retire"]:
        button = Button(keys["retire"], "end as champion")
        draw_buttons(canvas.region(0, y, canvas.width, 1), [button])
        y += 1 + roomy
    record = taken_lines(taken, min(canvas.width - 2, 100))
    for line, text in enumerate(record if y + len(record) <= canvas.height else (), y):
        canvas.centre(line, text)


def _icon_size(canvas: Canvas) -> int:
    """0 where cards do not fit side by side, and are strips with no picture instead."""
    if canvas.ascii or canvas.width < 3 * (NARROWEST_CARD + 2) or canvas.height < 20:
        return 0
    return 2 if canvas.width >= 120 and canvas.height >= 40 else 1


def _question(world: World, offer: Offer, own_seat: int | None, champion: bool) -> Text:
    what = "one to play on" if champion else "an improvement"
    if not world.options.two:
        return [(f"Choose {what}", "bold")]
    style = KITS[offer.seat].style
    if own_seat == offer.seat:
        return [("Your turn", style), (f": choose {what}", "bold")]
    return [(name_of(world, offer.seat), style), (f" chooses {what}", "bold")]


def _draw_cards(canvas: Canvas, cards: list[Card], size: int) -> None:
    pitch = min(canvas.width // 3, WIDEST_CARD + 2)
    for place, card in enumerate(cards):
        if size:
            left = (canvas.width - 3 * pitch) // 2 + place * pitch + 1
            _draw_card(canvas.region(left, 0, pitch - 2, canvas.height), card, size)
        else:
            left, top = (canvas.width - STRIP_COLUMNS) // 2, place * (STRIP_LINES + 1)
            _draw_strip(canvas.region(left, top, STRIP_COLUMNS, STRIP_LINES), card)


def _draw_card(canvas: Canvas, card: Card, size: int) -> None:
    one, (shade, rows), style = IMPROVEMENTS[card.name], ICONS[card.name], card.style
    edge, below = shade if card.takes_a_click else "dim", size * ICON_LINES + 3
    _blank(canvas, style)
    canvas.box(0, 0, canvas.width, canvas.height, f"{edge} {style}")
    canvas.centre(0, f" {card.key} ", f"yellow bold reverse {style}")
    for y, row in enumerate(icon_text(rows, size), 2):
        canvas.centre(y, row, f"{shade} {style}")
    canvas.centre(below, one.title, f"bold {style}")
    for y, words in enumerate(wrap([(one.line, style)], canvas.width - 4), below + 1):
        canvas.centre(y, words)
    if card.owned:
        canvas.centre(canvas.height - 1, f" {card.level} ", f"dim {style}")


def _draw_strip(canvas: Canvas, card: Card) -> None:
    one, style = IMPROVEMENTS[card.name], card.style
    _blank(canvas, style)
    x = canvas.put(0, 0, f" {card.key} ", f"yellow bold reverse {style}") + 1
    canvas.put(x, 0, one.title, f"{ICONS[card.name][0]} bold {style}")
    canvas.put(canvas.width - len(card.level) - 1, 0, card.level, f"dim {style}")
    canvas.put(x, 1, one.line, style)


def _blank(canvas: Canvas, style: str) -> None:
    for y in range(canvas.height):
        canvas.put(0, y, " " * canvas.width, style)
