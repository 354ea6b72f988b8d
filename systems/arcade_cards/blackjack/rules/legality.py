"""Which plays are open at a table just now."""

from arcade_cards.blackjack.components import Hand, IndexDrill, Stake, Table
from arcade_cards.blackjack.events import Play
from arcade_cards.blackjack.house import INSURANCE, PLAYS, Refusal, objection, plays_for
from arcade_ecs import World

WAITING = ("betting", "insurance", "playing")
"""The phases in which the table waits for the player. In the others, keys are dropped."""


def refusal(world: World, play: Play) -> Refusal | None:
    """Why the player cannot make this play now, or None if they can."""
    table = world.one(Table)
    if table.phase == "insurance":
        return None if play in INSURANCE else Refusal.INSURANCE_FIRST
    if play in INSURANCE:
        return Refusal.NO_INSURANCE
    if table.phase != "playing":
        return Refusal.DEAL_FIRST
    options = world.options
    if options.drills:
        posed = world.one(IndexDrill).posed
        if posed and play not in posed.index:
            return Refusal.NOT_ASKED
    hands = world.query(Hand, Stake)
    _, (hand, stake) = hands[table.active]
    if reason := objection(play, hand.values, len(hands), options.rules):
        return reason
    if play in ("double", "split") and stake.bet > table.bankroll and not options.drills:
        return Refusal.TOO_LITTLE
    return None


def legal_plays(world: World) -> tuple[Play, ...]:
    """The plays that `refusal` allows. The usual case is looked up, which is quicker."""
    table = world.one(Table)
    if table.phase != "playing":
        return INSURANCE if table.phase == "insurance" else ()
    hands = world.query(Hand, Stake)
    _, (hand, stake) = hands[table.active]
    if world.options.drills or stake.bet > table.bankroll:
        return tuple(play for play in PLAYS if not refusal(world, play))
    return plays_for(tuple(hand.values), len(hands), world.options.rules)
