"""Which plays are open at a table just now."""

from arcade_cards.blackjack.components import Table
from arcade_cards.blackjack.events import Play
from arcade_cards.blackjack.house import INSURANCE, PLAYS, objection
from arcade_cards.blackjack.options import BlackjackOptions, money

WAITING = ("betting", "insurance", "playing")
"""The phases in which the table waits for the player. In the others, keys are dropped."""


def refusal(table: Table, options: BlackjackOptions, play: Play) -> str:
    """Why the player cannot make this play now, or nothing."""
    if table.phase == "insurance":
        return "" if play in INSURANCE else "First take or refuse insurance."
    if play in INSURANCE:
        return "Insurance is offered only when the dealer turns up an ace."
    if table.phase != "playing":
        return "Deal first."
    hand = table.hands[table.active]
    reason = objection(play, hand.values, len(table.hands), options.no_surrender)
    if not reason and play in ("double", "split") and hand.bet > table.bankroll:
        return f"You need {money(hand.bet)} more on the table to {play}, and have too little."
    return reason


def legal_plays(table: Table, options: BlackjackOptions) -> tuple[Play, ...]:
    return tuple(play for play in (*PLAYS, *INSURANCE) if not refusal(table, options, play))
