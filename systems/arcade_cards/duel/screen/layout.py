"""Where things stand on a table of any size. Tuples hold one area for each seat."""

from functools import lru_cache
from typing import NamedTuple

from arcade_cards.art.card import largest_card
from arcade_cards.art.table import HEADLINE_LINES, button_lines, lines_under_buttons, rail_lines
from arcade_ecs import Area


class Layout(NamedTuple):
    names: tuple[Area, ...]
    hands: tuple[Area, ...]
    totals: tuple[Area, ...]
    deck: Area
    remaining: Area
    champion: Area
    """The final score of a match, which takes the place of the cards that remain."""
    messages: Area
    buttons: Area


def _remaining_lines(height: int) -> int:
    """The lines for the cards that are still in the deck, with their heading."""
    if height < 28:
        return 2
    return 4 if height < 46 else 6


def _name_area(hand: Area, table_width: int) -> Area:
    """The line over a hand. For a long name, the line may be wider than the hand."""
    width = max(hand.width, min(28, table_width // 2))
    centred = hand.x - (width - hand.width) // 2
    x = min(max(centred, 0), table_width - width)
    y = hand.y - (2 if hand.y > 3 else 1)
    return Area(x, y, width, 1)


@lru_cache(8)
def layout_for(width: int, height: int) -> Layout:
    """Give the cards all the height that the rest leaves, and share out what is then spare."""
    rail = rail_lines(height)
    margin = 2 * rail + 1
    inner_width = width - 2 * margin
    total_lines = 1 if height < 33 else HEADLINE_LINES + 2
    remaining_lines = _remaining_lines(height)
    message_lines = 5 if width < 80 else 4
    buttons_top = height - lines_under_buttons(height) - button_lines(height)
    spare = buttons_top - rail - total_lines - remaining_lines - message_lines
    card = largest_card(width // 6, spare)
    spare -= card.height

    top = rail + (spare + 2) // 3
    if spare > 8:
        top -= 1
    totals_top = top + card.height
    totals_bottom = totals_top + total_lines
    remaining_top = totals_bottom + (spare + 1) // 3
    messages_top = remaining_top + remaining_lines + spare // 6
    champion_top = max(min(remaining_top, messages_top - HEADLINE_LINES), totals_bottom)

    # The deck is a size smaller, so that it seems to belong to neither hand.
    deck_size = largest_card(card.width - 1, card.height)
    deck_top = top + (card.height - deck_size.height) // 2
    deck = Area((width - deck_size.width) // 2, deck_top, *deck_size)
    hand_width = deck.x - margin - 1
    hands = (
        Area(margin, top, hand_width, card.height),
        Area(width - margin - hand_width, top, hand_width, card.height),
    )
    return Layout(
        names=tuple(_name_area(hand, width) for hand in hands),
        hands=hands,
        totals=tuple(hand._replace(y=totals_top, height=total_lines) for hand in hands),
        deck=deck,
        remaining=Area(0, remaining_top, width, remaining_lines),
        champion=Area(margin, champion_top, inner_width, messages_top - champion_top),
        messages=Area(margin, messages_top, inner_width, buttons_top - messages_top),
        buttons=Area(1, buttons_top, width - 2, button_lines(height)),
    )
