"""What the table says."""

from arcade_cards.art.palette import CHALK, GOLD
from arcade_cards.art.table import badge
from arcade_cards.blackjack.components import (
    Count,
    Hand,
    IndexDrill,
    Stake,
    Table,
    active_stake,
    dealers_hand,
)
from arcade_cards.blackjack.house import PAYOUTS, Refusal, Rules
from arcade_cards.blackjack.options import money
from arcade_cards.blackjack.rules.betting import CENTS
from arcade_cards.blackjack.rules.legality import refusal
from arcade_cards.blackjack.solver.hi_lo import DECK
from arcade_cards.cards import LIMIT
from arcade_ecs import Outcome, Text, World

_REFUSALS = {
    Refusal.SPLIT_ACE: "A split ace gets one card only.",
    Refusal.NO_DOUBLE_AFTER_SPLIT: "This table allows no double after a split.",
    Refusal.WRONG_TOTAL: "This table doubles only on a hard {totals}.",
    Refusal.ACES_SPLIT_ONCE: "Aces split only once at this table.",
    Refusal.NO_SURRENDER: "This table has no surrender.",
    Refusal.NOT_FIRST_TWO: "You can {play} only on your first two cards.",
    Refusal.SPLIT_HAND: "A split hand cannot surrender.",
    Refusal.NOT_A_PAIR: "Only two cards of equal value can split.",
    Refusal.TOO_MANY_HANDS: "You can split to four hands at most.",
    Refusal.INSURANCE_FIRST: "First insure or decline.",
    Refusal.NO_INSURANCE: "Insurance is offered only when the dealer turns up an ace.",
    Refusal.DEAL_FIRST: "Deal first.",
    Refusal.NOT_ASKED: "Choose one of the two plays below.",
    Refusal.TOO_LITTLE: "You need {bet} more on the table to {play}, and have too little.",
}


def signed(count: int) -> str:
    return f"{count:+}" if count else "0"


def decks(cards: int) -> str:
    """A number of cards in decks, such as `2.5 decks`."""
    return "1 deck" if cards == DECK else f"{cards / DECK:g} decks"


def total(hand: Hand, *, active: bool = False) -> tuple[str, str]:
    """A hand's total as a badge."""
    if hand.blackjack:
        return badge("BLACKJACK", GOLD)
    if hand.total > LIMIT:
        return badge(f"{hand.total} bust", "red")
    points = f"soft {hand.total}" if hand.soft and hand.total < LIMIT else str(hand.total)
    return badge(f"▸ {points} ◂", GOLD) if active else badge(points, "")


def wager(stake: Stake, width: int, *, settled: bool) -> tuple[str, str]:
    """What rides on a hand, or what came of it."""
    if not settled:
        bet = f"bet {stake.bet // CENTS}"
        doubled = f"{bet}, doubled"
        if stake.closed_by == "double" and len(doubled) <= width:
            return doubled, CHALK
        return bet, CHALK
    if stake.gain == 0:
        return "push", f"{GOLD} bold"
    if stake.gain > 0:
        return f"won {money(stake.gain)}", f"{GOLD} bold"
    verb = "gave up" if stake.closed_by == "surrender" else "lost"
    return f"{verb} {money(-stake.gain)}", CHALK


def verdict(world: World) -> Text:
    """The mark for the answer in a drill."""
    if world.result and world.result.outcome is Outcome.WON:
        return [badge("Right", "green")]
    return [badge("Wrong", "red")]


def headline(world: World) -> Text:
    """The words in the middle of the felt: a question, or how the round ended."""
    table = world.one(Table)
    posed = world.one(IndexDrill).posed
    if posed and not world.result:
        above, _, below = posed.index
        choice = f"{above.capitalize()} or {below}?"
        return [badge(f"The true count is {signed(posed.true)}. {choice}", GOLD)]
    if table.phase == "insurance":
        return [badge(f"Insurance for {money(table.bet // 2)}? It pays 2:1.", GOLD)]
    if world.result:
        return verdict(world) if world.options.drills else _settlement(world)
    peeked = world.options.rules.hole_card and table.phase in ("playing", "drawing")
    if table.insurance and peeked:
        return [("The dealer has no blackjack, so the insurance is lost.", CHALK)]
    return ""


def _settlement(world: World) -> Text:
    """What a round won or lost in all."""
    table = world.one(Table)
    if table.gain > 0:
        words = f"You win {money(table.gain)}"
        colour = "green"
    elif table.gain < 0:
        words = f"You lose {money(-table.gain)}"
        colour = "red"
    else:
        money_moved = any(stake.gain for _, stake in world.query(Stake))
        words = "You break even" if money_moved else "Push"
        colour = GOLD
    if table.insurance:
        fate = "paid" if dealers_hand(world).blackjack else "lost"
        words += f", with the insurance {fate}"
    return [badge(words, colour)]


def insurance_note(world: World) -> Text:
    words = "Insurance is a side bet that the dealer has blackjack."
    return [(words, CHALK)] if world.one(Table).phase == "insurance" else ""


def prompt(world: World, deal_key: str) -> Text:
    """Why the last key was refused, or the offer of a new bankroll."""
    table = world.one(Table)
    if table.phase == "betting" and (world.options.drills or world.one(Count).typed is not None):
        return ""
    match table.refused:
        case "bet":
            return [("Finish this round first.", GOLD)]
        case "offer":
            return [("You have too little left for insurance.", GOLD)]
        case str(play):
            if reason := refusal(world, play):
                bet = active_stake(world).bet if reason is Refusal.TOO_LITTLE else 0
                totals = world.options.double.replace("-", " to ")
                return [(_REFUSALS[reason].format(play=play, bet=money(bet), totals=totals), GOLD)]
    if table.phase == "betting" and table.bankroll < CENTS:
        fresh = world.options.fresh_bankroll
        offer = f"You are out of money. Press {deal_key} for a new bankroll of {fresh}."
        return [(offer, f"bold @{deal_key}")]
    return ""


def house_rules(rules: Rules, edge_percent: float | None, cut_percent: int = 0) -> list[str]:
    """A table's rules as phrases, with the most telling first."""
    payout = next(name for name, percent in PAYOUTS.items() if percent == rules.payout_percent)
    edge = [] if edge_percent is None else [f"house edge {edge_percent:.2f}%"]
    others = {
        "no hole card": not rules.hole_card,
        f"double {rules.double} only": rules.double != "any",
        "no double after split": not rules.double_after_split,
        "aces resplit": rules.resplit_aces,
        "no surrender": not rules.surrender,
        "double after split": rules.double_after_split,
        "late surrender": rules.surrender,
        f"{cut_percent}% dealt": cut_percent,
    }
    return [
        f"Blackjack pays {payout}",
        *edge,
        f"dealer {'hits soft 17' if rules.h17 else 'stands on 17'}",
        decks(rules.decks * DECK),
        *(words for words, holds in others.items() if holds),
        "insurance pays 2:1",
    ]
