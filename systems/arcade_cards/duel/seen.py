"""What a bot sees, and the moves that it may make."""

from typing import NamedTuple

from arcade_cards.cards import KING, LIMIT, ranks_of
from arcade_cards.duel.components import Table, seats
from arcade_cards.duel.events import Hit, NextRound, Stand
from arcade_cards.duel.options import UNNAMED
from arcade_cards.duel.solver import CARDS, total
from arcade_ecs import Action, Bots, Feature, World

MOVES = (Stand(), Hit())


class Seen(NamedTuple):
    """The table as one seat sees it: the first against the computer, else the seat to move."""

    mine: tuple[int, ...]
    theirs: tuple[int, ...]
    """The cards, by their numbers from 1 to 13."""
    total: int
    their_total: int
    they_stood: bool
    moves: tuple[Action, ...]


def see(world: World) -> Seen:
    table = world.one(Table)
    scoring = world.options.scoring
    seat = 0 if world.options.vs_computer else table.turn
    both = seats(world)
    other = both[1 - seat]
    mine = ranks_of(world, both[seat].cards)
    theirs = ranks_of(world, other.cards)
    moves = MOVES if table.phase == "turn" and not world.over else ()
    return Seen(mine, theirs, total(mine, scoring), total(theirs, scoring), other.stood, moves)


def _card_holders(seen: Seen) -> list[int]:
    """For each card: 1 in the bot's hand, -1 in the other hand, and 0 in the deck."""
    holders = dict.fromkeys(CARDS, 0)
    for card in seen.mine:
        holders[card] = 1
    for card in seen.theirs:
        holders[card] = -1
    return list(holders.values())


FEATURES = {
    "total": Feature(0, LIMIT + KING, lambda seen: seen.total),
    "their_total": Feature(0, LIMIT + KING, lambda seen: seen.their_total),
    "they_stood": Feature(0, 1, lambda seen: int(seen.they_stood)),
    "cards": Feature(-1, 1, _card_holders, (len(CARDS),)),
}

BOTS = Bots(
    see=see,
    all_moves=lambda options: MOVES,
    options={"vs_computer": True, "players": ("Bot", UNNAMED[1])},
    next_round=NextRound(),
    features=lambda options: FEATURES,
)
