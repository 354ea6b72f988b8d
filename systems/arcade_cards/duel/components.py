"""The state of a table."""

from dataclasses import dataclass, field
from typing import Literal

from arcade_cards.cards import ranks_of
from arcade_cards.duel.solver import Move, Position
from arcade_ecs import World


@dataclass(slots=True)
class Deck:
    cards: list[int]


@dataclass(slots=True)
class Seat:
    cards: list[int] = field(default_factory=list)
    stood: bool = False
    wins: int = 0


@dataclass(slots=True)
class Table:
    phase: Literal["turn", "dealing", "waiting", "thinking", "over"] = "over"
    """`turn` waits for a person, and in `dealing` a move is under way. The computer pauses in
    `waiting`, and works out its move in `thinking`. `over` lies between rounds."""
    turn: int = 0
    round: int = 0
    draws: int = 0
    moves: list[Move] = field(default_factory=list)
    shows_tip: bool = False


def seats(world: World) -> list[Seat]:
    return [seat for _, seat in world.query(Seat)]


def position(world: World) -> Position:
    """What the player to move can see."""
    turn = world.one(Table).turn
    both = seats(world)
    mover = both[turn]
    other = both[1 - turn]
    mine = ranks_of(world, mover.cards)
    theirs = ranks_of(world, other.cards)
    return Position(mine, theirs, other.stood, world.options.scoring)


def facts(world: World) -> object:
    table = world.one(Table)
    hands = [(ranks_of(world, seat.cards), seat.stood, seat.wins) for seat in seats(world)]
    return table.round, table.turn, hands
