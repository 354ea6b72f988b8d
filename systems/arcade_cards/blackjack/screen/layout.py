"""Where things stand on a table of any size."""

from functools import lru_cache
from typing import NamedTuple

from arcade_cards.art.card import Size, largest_card
from arcade_cards.art.table import HEADLINE_LINES, rail_lines
from arcade_ecs import Area

LABEL_LINES = 2
"""Under each hand: its total and its bet."""


class Layout(NamedTuple):
    card: Size
    tray: Area
    dealer: Area
    shoe: Area
    band: Area
    """The middle of the felt: the house rules, or how the round ended."""
    hands: Area
    messages: Area
    buttons: Area

    def seat(self, number: int, seats: int) -> Area:
        width = min(
            (self.hands.width + 1) // seats, (7 if seats == 1 else 4) * self.card.width + 14
        )
        left = self.hands.x + (self.hands.width + 1 - width * seats) // 2
        return self.hands._replace(x=left + number * width, width=width - 1)


@lru_cache(8)
def layout_for(width: int, height: int) -> Layout:
    rail = rail_lines(height)
    side = 2 * rail
    band = 1 if height < 22 else 2 if height < 37 else HEADLINE_LINES + 2
    messages, buttons = 1 if height < 18 else 3 if width < 80 else 2, 1 if height < 30 else 3
    foot = rail if height >= 20 else 0  # On a low table the buttons lie on the rail.
    spare = height - rail - band - LABEL_LINES - messages - buttons - foot
    card = largest_card(width // 7, (spare - (height >= 22)) // 2)
    spare -= 2 * card.height
    top = rail + (spare + 1) // 4
    band_top = top + card.height + (spare + 3) // 4
    hands_top = band_top + band + (spare + 2) // 4
    buttons_top = height - foot - buttons
    corner = max(card.width + 2, 10 if width < 70 else 12)
    edge = side + (width - 50) // 20
    margin = edge + corner + 2
    inset = side if foot else 1
    return Layout(
        card,
        tray=Area(edge, top, corner // 3 * 3 + 3, max(card.height // 2, 3)),
        dealer=Area(margin, top, width - 2 * margin, card.height),
        shoe=Area(width - edge - corner, top, corner, card.height),
        band=Area(0, band_top, width, band),
        hands=Area(side, hands_top, width - 2 * side, card.height),
        messages=Area(inset, buttons_top - messages, width - 2 * inset, messages),
        buttons=Area(1, buttons_top, width - 2, buttons),
    )
