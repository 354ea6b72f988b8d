"""Where things stand on a table of any size."""

from functools import lru_cache
from typing import NamedTuple

from arcade_cards.art.card import Size, largest_card
from arcade_cards.art.table import HEADLINE_LINES, button_lines, lines_under_buttons, rail_lines
from arcade_ecs import Area

LABEL_LINES = 2
"""The lines under each hand, for its total and its bet."""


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
        """The room for one of the player's hands, when there are that many."""
        cards_across = 7 if seats == 1 else 4
        widest = cards_across * self.card.width + 14
        width = min((self.hands.width + 1) // seats, widest)
        left = self.hands.x + (self.hands.width + 1 - width * seats) // 2
        return self.hands._replace(x=left + number * width, width=width - 1)


def _band_lines(height: int) -> int:
    if height < 22:
        return 1
    return 2 if height < 37 else HEADLINE_LINES + 2


def _message_lines(width: int, height: int) -> int:
    if height < 18:
        return 1
    return 3 if width < 80 else 2


@lru_cache(8)
def layout_for(width: int, height: int) -> Layout:
    """Give the two rows of cards the height that the rest leaves, and share out what is spare."""
    rail = rail_lines(height)
    side = 2 * rail
    band_lines = _band_lines(height)
    message_lines = _message_lines(width, height)
    buttons_top = height - lines_under_buttons(height) - button_lines(height)
    spare = buttons_top - rail - band_lines - LABEL_LINES - message_lines
    least_gap = 1 if height >= 22 else 0
    card = largest_card(width // 7, (spare - least_gap) // 2)
    spare -= 2 * card.height

    top = rail + (spare + 1) // 4
    band_top = top + card.height + (spare + 3) // 4
    hands_top = band_top + band_lines + (spare + 2) // 4

    # The tray and the shoe stand in the top corners, with the dealer's cards between them.
    corner_width = max(card.width + 2, 10 if width < 70 else 12)
    corner_inset = side + (width - 50) // 20
    dealer_inset = corner_inset + corner_width + 2
    message_inset = side if lines_under_buttons(height) else 1
    return Layout(
        card,
        tray=Area(corner_inset, top, corner_width // 3 * 3 + 3, max(card.height // 2, 3)),
        dealer=Area(dealer_inset, top, width - 2 * dealer_inset, card.height),
        shoe=Area(width - corner_inset - corner_width, top, corner_width, card.height),
        band=Area(0, band_top, width, band_lines),
        hands=Area(side, hands_top, width - 2 * side, card.height),
        messages=Area(
            message_inset, buttons_top - message_lines, width - 2 * message_inset, message_lines
        ),
        buttons=Area(1, buttons_top, width - 2, button_lines(height)),
    )
