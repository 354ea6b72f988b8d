"""What can be set."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from arcade_cards.cards import RANK_NAMES, Ranks
from arcade_ecs import BadInput, Number, Option, Options, Speed, Switch, quoted

CHIPS = (1, 2, 5, 10, 15, 20, 25, 50, 75, 100, 150, 200, 250, 500, 1000, 2500, 5000, 10_000)
LARGEST_BET, LARGEST_START = 10**9, 10**13


def next_chip(amount: int, direction: int) -> int:
    """The next round amount up or down."""
    beyond = [chip for chip in CHIPS[::direction] if (chip - amount) * direction > 0]
    return beyond[0] if beyond else amount * 2 if direction > 0 else 1


def money(cents: int, sign: str = "") -> str:
    return f"{'-' if cents < 0 else sign}{abs(cents) // 100}.{abs(cents) % 100:02}"


class Money(Option[float]):
    """An amount as people write it. The table counts in whole cents."""

    metavar = "N"

    def parse(self, raw: object) -> float:
        if not re.fullmatch(r"[0-9]{1,15}([.,][0-9]{1,2})?", text := str(raw).strip()):
            raise BadInput(f"{quoted(text)} is not an amount such as 1000 or 99.50")
        return float(text.replace(",", "."))

    def read(self, raw: object) -> float:
        if (amount := self.parse(raw)) < 1:
            raise BadInput("a new table needs at least 1")
        if amount >= LARGEST_START:
            raise BadInput(f"a new table starts with less than {LARGEST_START:,}")
        return amount

    def show(self, value: float) -> str:
        return money(round(value * 100))

    def step(self, value: float, direction: int) -> float:
        return float(next_chip(int(value), direction))


def check_supply(ranks: Iterable[int], decks: int) -> None:
    for rank, count in Counter(ranks).items():
        if count > 4 * decks:
            shoe = "1 deck has" if decks == 1 else f"{decks} decks have"
            raise BadInput(f"{RANK_NAMES[rank]} is named {count} times, and {shoe} {4 * decks}")


class BlackjackOptions(Options):
    coach = Switch("Grade every decision.", rule=False)
    decks = Number(6, 1, 8, "Decks in the shoe.", ranked=True)
    h17 = Switch("The dealer hits a soft 17.", ranked=True, caption="Dealer hits soft 17")
    no_surrender = Switch("Do not offer surrender.", ranked=True)
    bankroll = Money(1000.0, "Start a new table with this much.", ranked=True, rule=False)
    bet = Number(10, 1, LARGEST_BET, "The first bet.", ranked=True, caption="First bet")
    shoe = Ranks(
        (), "Cards that come first, such as A,9,K,7.", practice=True, caption="First cards"
    )
    deal_speed = Speed(
        300, "Time for one card.", ranked=True, rule=False, caption="Time for a card"
    )

    cut_percent = Number(75, 1, 100)
    fresh_bankroll = Number(1000, 1, LARGEST_BET)

    def preset(self) -> Mapping[str, object]:
        return {"bet": max(min(BlackjackOptions.bet.default, int(self.bankroll)), 1)}

    def check(self) -> None:
        check_supply(self.shoe, self.decks)
        if self.bet > self.bankroll >= 1:
            bankroll = BlackjackOptions.bankroll.show(self.bankroll)
            raise BadInput(f"a bet of {self.bet} is more than the bankroll of {bankroll}")

    def category(self) -> str:
        rules = ", h17" * self.h17 + ", no surrender" * self.no_surrender
        return f"{self.decks} deck{'s' * (self.decks > 1)}{rules}"
