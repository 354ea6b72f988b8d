"""What a bot sees, and the moves that it may make."""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple

from arcade_cards.blackjack.components import Dealer, Hand, Shoe, Stake, Table
from arcade_cards.blackjack.events import Choose, Deal, Play, Type
from arcade_cards.blackjack.house import INSURANCE, MOST_HANDS, PLAYS
from arcade_cards.blackjack.options import BlackjackOptions
from arcade_cards.blackjack.rules.betting import CENTS
from arcade_cards.blackjack.rules.counting import counts_without
from arcade_cards.blackjack.rules.legality import legal_plays
from arcade_cards.blackjack.rules.rounds import cut_card_is_out
from arcade_cards.cards import LIMIT, TEN
from arcade_ecs import Action, BadInput, Bots, Feature, Result, World

HIGHEST_COUNT = 10
"""The feature `true_count` is cut off at this, above 0 and below."""


class Bet(NamedTuple):
    """Bet so many units, and deal. With less than one unit left, `Bet(1)` bets what there is."""

    units: int


BETS = tuple(map(Bet, range(1, 13)))
LARGEST_STAKE = len(BETS) * (2 * MOST_HANDS + 0.5)
"""The most units that a round can win or lose: every hand doubled, and the insurance."""


class Seen(NamedTuple):
    """The table as a bot sees it.

    A card is its value, with an ace as 1. Between rounds, the last round's cards still show.
    """

    phase: str
    """`betting`, `insurance` or `playing`, whenever there is a move."""
    hand: tuple[int, ...]
    """The hand that is being played."""
    total: int
    soft: bool
    """Whether an ace counts 11 in the total."""
    dealer: tuple[int, ...]
    """The dealer's cards that are face up."""
    hands: tuple[tuple[int, ...], ...]
    """All of the player's hands. There are several after a split."""
    running_count: int
    true_count: float
    """The Hi-Lo counts. Between rounds, both are 0 if the next deal begins with a shuffle."""
    bankroll: float
    """The money that is not on the table. In a simulation the house lends, so it may be below 0."""
    bet: int
    unit: int
    """The table's first bet."""
    gain: float
    """What the last round won or lost."""
    moves: tuple[Choose | Bet, ...]


@cache
def _choices(plays: tuple[Play, ...]) -> tuple[Choose, ...]:
    return tuple(map(Choose, plays))


def see(world: World) -> Seen:
    """A learner calls this at every step, so it looks each component up only once."""
    table = world.one(Table)
    shoe = world.one(Shoe)
    options = world.options
    hands = world.query(Hand, Stake)
    _, (hand, _) = hands[table.active if table.active < len(hands) else -1]
    values = tuple(hand.values)
    all_hands: tuple[tuple[int, ...], ...] = (values,)
    if len(hands) > 1:
        all_hands = tuple(tuple(each.values) for _, (each, _) in hands)

    _, (dealers_hand, dealer) = world.query(Hand, Dealer)[0]
    face_up = tuple(dealers_hand.values)
    face_down: tuple[int, ...] = ()
    if not dealer.hole_shown:
        face_down = face_up[1:]
        face_up = face_up[:1]
    running, true = counts_without(face_down, shoe)

    moves: tuple[Choose | Bet, ...]
    if table.phase == "betting":
        affordable_units = table.bankroll // (CENTS * options.bet)
        moves = BETS[: affordable_units or 1]
        if cut_card_is_out(shoe, options):
            running = 0
            true = 0.0
    else:
        moves = _choices(legal_plays(world))
    bankroll = (table.bankroll - CENTS * options.credit) / CENTS
    return Seen(
        table.phase,
        values,
        hand.total,
        hand.soft,
        face_up,
        all_hands,
        running,
        true,
        bankroll,
        table.bet // CENTS,
        options.bet,
        table.gain / CENTS,
        () if world.over else moves,
    )


def all_moves(options: BlackjackOptions) -> tuple[Choose | Bet, ...]:
    if options.drills or options.ask_count:
        raise BadInput("a bot plays at a table; leave out --drill and --ask-count")
    return *_choices((*PLAYS, *INSURANCE)), *BETS


def actions(move: Choose | Bet, seen: Seen) -> Sequence[Action]:
    """The actions that make a move. A new bet is typed, as a player would type it."""
    if isinstance(move, Choose):
        return (move,)
    bet = move.units * seen.unit
    if bet == seen.bet:
        return (Deal(),)
    return _keys_for(bet)


@lru_cache(64)
def _keys_for(bet: int) -> tuple[Action, ...]:
    return (*map(Type, str(bet)), Deal())


def reward(before: Seen, after: Seen, result: Result | None) -> float:
    return after.gain / after.unit if result else 0.0


def _pair(seen: Seen) -> int:
    """The value of each card of a pair, or 0 for any other hand."""
    is_pair = len(seen.hand) == 2 and seen.hand[0] == seen.hand[1]
    return seen.hand[0] if is_pair else 0


def _true_count(seen: Seen) -> int:
    count = round(seen.true_count)
    if abs(count) <= HIGHEST_COUNT:
        return count
    return HIGHEST_COUNT if count > 0 else -HIGHEST_COUNT


_PHASES = {"insurance": 1, "playing": 2}
FEATURES = {
    "phase": Feature(0, 2, lambda seen: _PHASES.get(seen.phase, 0)),
    "total": Feature(0, LIMIT + TEN, attrgetter("total")),
    "soft": Feature(0, 1, attrgetter("soft")),
    "pair": Feature(0, TEN, _pair),
    "dealer": Feature(0, TEN, lambda seen: seen.dealer[0] if seen.dealer else 0),
    "true_count": Feature(-HIGHEST_COUNT, HIGHEST_COUNT, _true_count),
}

BOTS = Bots(
    see=see,
    all_moves=all_moves,
    actions=actions,
    options={"drill": "off", "ask_count": 0},
    features=lambda options: FEATURES,
    reward=reward,
    penalty=2 * LARGEST_STAKE,
)
