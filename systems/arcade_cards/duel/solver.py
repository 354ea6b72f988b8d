"""The duel, solved exactly. A value is the chance of a win less the chance of a loss.

In the search, a hand is an integer with one bit for each card, which makes a quick cache key.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from math import factorial
from typing import NamedTuple

from arcade_cards.cards import ACE, KING, LIMIT, VALUE_OF, best_total

CARDS = range(ACE, KING + 1)
_STOOD = True
_STILL_PLAYING = False
"""Values for `they_stood`. The search passes it by position, since a keyword slows the cache."""


class Position(NamedTuple):
    """The two hands, as the player to move sees them."""

    mine: tuple[int, ...]
    theirs: tuple[int, ...]
    theirs_stood: bool
    scoring: str


class Values(NamedTuple):
    hit: Fraction
    stand: Fraction

    @property
    def should_hit(self) -> bool:
        return self.hit > self.stand

    def of(self, *, hit: bool) -> Fraction:
        return self.hit if hit else self.stand


class Chances(NamedTuple):
    win: Fraction
    draw: Fraction
    loss: Fraction


class Move(NamedTuple):
    seat: int
    position: Position
    hit: bool


def total(cards: Sequence[int], scoring: str) -> int:
    if scoring == "face":
        return sum(cards)
    return best_total(sum(VALUE_OF[card] for card in cards), ACE in cards)


def _bits(hand: Iterable[int]) -> int:
    return sum(1 << card for card in hand)


def values(position: Position) -> Values:
    """The value of a hit and of a stand, if both players go on perfectly."""
    mine = _bits(position.mine)
    theirs = _bits(position.theirs)
    hit, stand = _solve(mine, theirs, position.scoring, position.theirs_stood)
    orders = factorial(len(CARDS) - (mine | theirs).bit_count())
    return Values(Fraction(hit, orders), Fraction(stand, orders))


def chances(position: Position, *, hit: bool) -> Chances:
    """The chances after a move, under best play. Where both moves are as good, a player stands."""
    mine = _bits(position.mine)
    theirs = _bits(position.theirs)
    draw = _draw_chance(mine, theirs, position.scoring, position.theirs_stood, hit=hit)
    value = values(position).of(hit=hit)
    return Chances(win=(1 - draw + value) / 2, draw=draw, loss=(1 - draw - value) / 2)


@cache
def _draw_chance(
    mine: int, theirs: int, scoring: str, they_stood: bool, *, hit: bool | None = None
) -> Fraction:
    """The chance of a drawn round after a move. With `hit` left out, the move is the best one."""
    if hit is None:
        by_hitting, by_standing = _solve(mine, theirs, scoring, they_stood)
        hit = by_hitting > by_standing
    if not hit and they_stood:
        is_level = _total(mine, scoring) == _total(theirs, scoring)
        return Fraction(1 if is_level else 0)
    if not hit:
        return _draw_chance(theirs, mine, scoring, _STOOD)
    hands = [mine | 1 << card for card in CARDS if not (mine | theirs) >> card & 1]
    draws = Fraction()
    for hand in hands:
        if _total(hand, scoring) > LIMIT:
            continue
        if they_stood:
            draws += _draw_chance(hand, theirs, scoring, _STOOD)
        else:
            draws += _draw_chance(theirs, hand, scoring, _STILL_PLAYING)
    return draws / len(hands)


def _cost(move: Move) -> Fraction:
    """The value that a move gave away."""
    found = values(move.position)
    return max(found) - found.of(hit=move.hit)


def mistakes(moves: Iterable[Move]) -> list[Move]:
    """The moves that gave value away, the costliest first."""
    return sorted((move for move in moves if _cost(move)), key=_cost, reverse=True)


@cache
def _total(hand: int, scoring: str) -> int:
    return total([card for card in CARDS if hand >> card & 1], scoring)


@cache
def _solve(mine: int, theirs: int, scoring: str, they_stood: bool) -> tuple[int, int]:
    """Wins less losses after a hit and after a stand, counted over every order of the deck."""
    deck = [1 << card for card in CARDS if not (mine | theirs) >> card & 1]
    hit = 0
    for card in deck:
        if _total(mine | card, scoring) > LIMIT:
            hit -= factorial(len(deck) - 1)
        elif they_stood:
            hit += max(_solve(mine | card, theirs, scoring, _STOOD))
        else:
            hit -= max(_solve(theirs, mine | card, scoring, _STILL_PLAYING))
    if not they_stood:
        return hit, -max(_solve(theirs, mine, scoring, _STOOD))
    lead = _total(mine, scoring) - _total(theirs, scoring)
    if lead == 0:
        return hit, 0
    orders = factorial(len(deck))
    return hit, orders if lead > 0 else -orders
