"""What the table says about the count and a counter's bets."""

from arcade_cards.art.palette import CHALK, GOLD
from arcade_cards.blackjack.components import Count, Ramp, Shoe, Table
from arcade_cards.blackjack.rules.counting import reading
from arcade_cards.blackjack.rules.rounds import cut_card_is_out
from arcade_cards.blackjack.rules.spread import suggested_bet, units
from arcade_cards.blackjack.screen.wording import signed
from arcade_cards.blackjack.solver.hi_lo import COUNTS
from arcade_ecs import Text, World


def count_status(world: World, width: int) -> list[tuple[str, str]]:
    """The count's part of the status line."""
    count = world.one(Count)
    if count.hidden:
        score = f", {count.right} of {count.asked} right" if count.asked else ""
        return [("   Count ", "dim"), (f"hidden{score}", "bold")]
    now = reading(world)
    true_label = "  True " if width >= 60 else " T"
    return [
        ("   Count ", "dim"),
        (f"{now.running:+}", "cyan bold"),
        (true_label, "dim"),
        (f"{now.true:+.1f}", "cyan bold"),
    ]


def count_line(world: World) -> Text:
    """The line between rounds: the question on the count, or its mark and the next bet."""
    count = world.one(Count)
    if world.one(Table).phase != "betting":
        return ""
    if count.typed is not None:
        return [("What is the running count? Type it, or use the arrows.", f"{GOLD} bold")]
    words = ""
    if count.answer:
        given, truth = count.answer
        words = f"Yes, {truth:+}. " if given == truth else f"It is {truth:+}, not {given:+}. "
    if cut_card_is_out(world.one(Shoe), world.options):
        words += "A shuffle comes next. "
    if world.one(Ramp).edges:
        if world.options.spreads and (count.hidden or not world.result_count):
            words += _ramp_in_words(world)
        elif count.answer or not count.hidden:
            words += f"Suggested bet {suggested_bet(world)}."
    return [(words, "cyan")] if words else ""


def _ramp_in_words(world: World) -> str:
    """The bet at every count: for the first round, and where one bet would give away the count."""
    unit = world.one(Ramp).unit
    first_count_of_bet: dict[int, int] = {}
    for true in range(COUNTS.stop):
        first_count_of_bet.setdefault(unit * units(world, true), true)
    least, *higher_bets = first_count_of_bet
    if not higher_bets:
        return f"Bet {least} at any count."
    steps = ", ".join(f"{signed(first_count_of_bet[bet])} bet {bet}" for bet in higher_bets)
    return f"Bet {least}. From a true count of {steps}."


def bet_remark(world: World) -> Text:
    """The coach's remark on a bet that the player has sized."""
    placed = world.one(Ramp).placed
    options = world.options
    if not (placed and placed.own and options.coach and options.spreads):
        return ""
    count = "the count" if world.one(Count).hidden else f"a true count of {placed.true:+.1f}"
    if placed.right:
        return [(f"Right. Your bet of {placed.amount} suited {count}.", CHALK)]
    return [(f"A mistake. You bet {placed.amount}, and {count} called for {placed.wanted}.", GOLD)]
