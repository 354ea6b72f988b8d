"""What can be set."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from arcade_cards.blackjack.house import DOUBLES, PAYOUTS, Rules
from arcade_cards.blackjack.mistakes import Mistakes
from arcade_cards.blackjack.solver.chart import ROWS
from arcade_cards.cards import RANK_NAMES, Ranks
from arcade_ecs import BadInput, Choice, Number, Option, Options, Speed, Switch, quoted

CHIPS = (1, 2, 5, 10, 15, 20, 25, 50, 75, 100, 150, 200, 250, 500, 1000, 2500, 5000, 10_000)
DRILL_DEAL_MS = 60
LARGEST_BET = 10**9
LARGEST_START = 10**13
MOST_UNITS = 100
USUAL_SPREAD = (1, 8)
CHART_DRILLS = (*ROWS, "mistakes")
QUIZZES = ("deck", "true-count")
"""The drills that deal no hand."""


def next_chip(amount: int, direction: int) -> int:
    """The next round amount up or down. Above the largest chip, the amount doubles."""
    if direction > 0:
        return min((chip for chip in CHIPS if chip > amount), default=2 * amount)
    return max((chip for chip in CHIPS if chip < amount), default=1)


def money(cents: int, sign: str = "") -> str:
    """An amount such as `12.50`. `sign` stands before an amount that is not negative."""
    whole, rest = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else sign}{whole}.{rest:02}"


class Money(Option[float]):
    """An amount as people write it. The table counts in whole cents."""

    metavar = "N"

    def parse(self, raw: object) -> float:
        text = str(raw).strip()
        if not re.fullmatch(r"[0-9]{1,15}([.,][0-9]{1,2})?", text):
            raise BadInput(f"{quoted(text)} is not an amount such as 1000 or 99.50")
        return float(text.replace(",", "."))

    def check_typed(self, value: float) -> None:
        if value < 1:
            raise BadInput("a new table needs at least 1")
        if value >= LARGEST_START:
            raise BadInput(f"a new table starts with less than {LARGEST_START:,}")

    def show(self, value: float) -> str:
        return money(round(value * 100))

    def step(self, value: float, direction: int) -> float:
        return float(next_chip(int(value), direction))


class Percent(Number):
    metavar = "PERCENT"

    def parse(self, raw: object) -> int:
        return super().parse(str(raw).strip().removesuffix("%"))

    def step(self, value: int, direction: int) -> int:
        return super().step(value, 5 * direction)


class Spread(Option[str]):
    """The least and the most units to bet, such as `1-12`."""

    metavar = "1-12"
    _STOPS = ("off", "1-2", "1-4", "1-6", "1-8", "1-10", "1-12", "1-16", "1-20")

    def parse(self, raw: object) -> str:
        text = str(raw).strip().lower()[:100]
        if text == "off":
            return text
        match = re.fullmatch(r"(?:([0-9]{1,3}) *(?:[-\u2013\u2014:]|to) *)?([0-9]{1,3})", text)
        if match:
            least = int(match[1] or 1)
            most = int(match[2])
            if 1 <= least <= most <= MOST_UNITS:
                return f"{least}-{most}"
        raise BadInput(
            f"{quoted(raw)} is not a spread such as 1-12: the least units to bet and then "
            f"the most, from 1 to {MOST_UNITS}"
        )

    def step(self, value: str, direction: int) -> str:
        place = self._STOPS.index(value if value in self._STOPS else "1-12") + direction
        return self._STOPS[min(max(place, 0), len(self._STOPS) - 1)]


RULE_OPTIONS = (
    "decks",
    "h17",
    "no_surrender",
    "payout",
    "no_das",
    "double",
    "resplit_aces",
    "no_hole_card",
)
"""The options that `BlackjackOptions.rules` is made from."""


def check_supply(ranks: Iterable[int], decks: int) -> None:
    """Refuse cards that name a rank more often than the shoe holds it."""
    for rank, count in Counter(ranks).items():
        if count > 4 * decks:
            shoe = "1 deck has" if decks == 1 else f"{decks} decks have"
            raise BadInput(f"{RANK_NAMES[rank]} is named {count} times, and {shoe} {4 * decks}")


class BlackjackOptions(Options):
    coach = Switch("Grade every decision.", rule=False)
    drill = Choice(
        "off",
        ("off", *CHART_DRILLS, *QUIZZES, "indexes"),
        "Practise one kind of hand, or counting cards, for no money.",
        ranked=False,
        rule=False,
    )
    count = Switch("Count the cards for you, and suggest a bet.", ranked=True, rule=False)
    spread = Spread("off", "Bet this many units, by the true count.", caption="Bet spread")
    ask_count = Number(
        0,
        0,
        99,
        "Hide the count, and ask for it every N rounds.",
        ranked=True,
        rule=False,
        caption="Ask the count every",
    )
    decks = Number(6, 1, 8, "Decks in the shoe.", ranked=True)
    h17 = Switch("The dealer hits a soft 17.", ranked=True, caption="Dealer hits soft 17")
    no_surrender = Switch("Do not offer surrender.", ranked=True)
    payout = Choice("3:2", tuple(PAYOUTS), "What a blackjack pays.", caption="Blackjack pays")
    no_das = Switch("No doubling after a split.", ranked=True, caption="No double after split")
    double = Choice("any", tuple(DOUBLES), "The totals that may double.", caption="Double on")
    resplit_aces = Switch("Aces may split again.", ranked=True, caption="Split aces again")
    no_hole_card = Switch("The dealer draws the second card last.", ranked=True)
    penetration = Percent(
        75, 1, 100, "How much of the shoe is dealt before a shuffle.", ranked=True
    )
    bankroll = Money(1000.0, "Start a new table with this much.", ranked=True)
    bet = Number(10, 1, LARGEST_BET, "The first bet.", ranked=True, caption="First bet")
    shoe = Ranks(
        (), "Cards that come first, such as A,9,K,7.", practice=True, caption="First cards"
    )
    deal_speed = Speed(
        300, "Time for one card.", ranked=True, rule=False, caption="Time for a card"
    )

    # Options with no help text are hidden from the player.
    mistakes = Mistakes("", ranked=True)
    cut_percent = Number(75, 1, 100)
    fresh_bankroll = Number(1000, 1, LARGEST_BET)
    credit = Number(0, 0, 10**15)
    """Money lent on top of the bankroll, so that a simulation never runs short."""

    def preset(self) -> Mapping[str, object]:
        bet = max(min(BlackjackOptions.bet.default, int(self.bankroll)), 1)
        quick = {"deal_speed": DRILL_DEAL_MS} if self.drills else {}
        return {"bet": bet, "cut_percent": self.penetration, **quick}

    def offers(self, drills: Sequence[str]) -> bool:
        """Whether one of these drills can come on the table."""
        return self.drill in drills

    @cached_property
    def drills(self) -> bool:
        """Whether this is a drill, which is played for no money."""
        return self.drill != "off"

    @cached_property
    def grades(self) -> bool:
        """Whether the coach grades each decision."""
        return self.coach or self.drills

    @cached_property
    def counts(self) -> bool:
        """Whether the table keeps the Hi-Lo count for the player."""
        return bool(self.count or self.ask_count or self.spreads) and not self.drills

    @cached_property
    def spreads(self) -> bool:
        """Whether the bet follows the true count."""
        return self.spread != "off" and not self.drills

    @cached_property
    def units(self) -> tuple[int, int]:
        """The least and the most units to bet."""
        least, _, most = self.spread.partition("-")
        return (int(least), int(most)) if most else USUAL_SPREAD

    @cached_property
    def rules(self) -> Rules:
        return Rules(
            decks=self.decks,
            h17=self.h17,
            surrender=not (self.no_surrender or self.no_hole_card),
            payout_percent=PAYOUTS[self.payout],
            double_after_split=not self.no_das,
            double=self.double,
            resplit_aces=self.resplit_aces,
            hole_card=not self.no_hole_card,
        )

    def check(self) -> None:
        check_supply(self.shoe, self.decks)
        funds = self.bankroll + self.credit
        is_broke = funds < 1  # Such a table opens, and offers a new bankroll.
        if self.bet > funds and not is_broke:
            bankroll = BlackjackOptions.bankroll.show(self.bankroll)
            raise BadInput(f"a bet of {self.bet} is more than the bankroll of {bankroll}")

    def category(self) -> str:
        if self.drills:
            return f"drill {self.drill}"
        differences = {
            "h17": self.h17,
            "no surrender": self.no_surrender and not self.no_hole_card,
            self.payout: self.payout != "3:2",
            "no das": self.no_das,
            f"double {self.double}": self.double != "any",
            "resplit aces": self.resplit_aces,
            "no hole card": self.no_hole_card,
        }
        decks = "1 deck" if self.decks == 1 else f"{self.decks} decks"
        return ", ".join([decks, *(name for name, differs in differences.items() if differs)])
