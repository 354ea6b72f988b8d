"""Basic strategy and the house edge, worked out for a table's rules and then kept in a cache."""

import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from arcade_cards.blackjack.events import Play
from arcade_cards.blackjack.house import PLAYS, Rules, plays_for
from arcade_cards.blackjack.solver import cache
from arcade_cards.blackjack.solver.dealer_odds import VALUES, blackjack_hole
from arcade_cards.blackjack.solver.gains import Counts, Gains, full_shoe, without
from arcade_cards.cards import ACE, LIMIT, best_total

UPS = (*range(2, 11), ACE)
"""The dealer's open cards, in the order of the chart's columns."""
ROWS = {"hard": range(5, 20), "soft": range(13, 21), "pairs": UPS}
LETTERS: dict[Play, str] = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}
CACHE_VERSION = 1
"""Part of the cache's key. Raise it when the sums change, so that no old cache is read."""
_EXACT_CARDS = 4


class Row(NamedTuple):
    kind: str
    number: int
    """The total, or for a pair the value of one card."""


INSURANCE_ROW = Row("insurance", 0)
BLACKJACK_ROW = Row("soft", LIMIT)


class Column(NamedTuple):
    """The part of a chart for one open card of the dealer."""

    gain: float
    """The open card's part in the player's gain from a round."""
    plays: dict[str, dict[int, list[Play]]]
    """The plays of each row, by its kind and number, with the best first."""

    def plays_for(self, values: Sequence[int]) -> list[Play]:
        kind, number = row_of(values)
        return self.plays[kind].get(number, ["stand"])


class Chart(NamedTuple):
    columns: tuple[Column, ...]
    """A column for each of `UPS`, as far as they are worked out."""

    @property
    def complete(self) -> bool:
        return len(self.columns) == len(UPS)

    @property
    def edge_percent(self) -> float:
        return -100 * sum(column.gain for column in self.columns)

    def letter(self, row: Row, up: int) -> str:
        return LETTERS[self.columns[UPS.index(up)].plays[row.kind][row.number][0]]

    def symbol(self, row: Row, up: int) -> str:
        """The letter, or `Ds` for a double that is otherwise a stand, and not a hit."""
        plays = self.columns[UPS.index(up)].plays[row.kind][row.number]
        return "Ds" if instead_of_a_double(plays) == "stand" else LETTERS[plays[0]]

    def plays(self, values: Sequence[int], up: int) -> list[Play]:
        """The plays for a hand in order of preference. The first that is allowed is right."""
        return self.columns[UPS.index(up)].plays_for(values)


def row_of(values: Sequence[int]) -> Row:
    """The row of the chart that a hand belongs to."""
    if len(values) == 2 and values[0] == values[1]:
        return Row("pairs", values[0])
    total = best_total(sum(values), ACE in values)
    return Row("hard" if total == sum(values) else "soft", total)


def instead_of_a_double(plays: Sequence[Play]) -> Play | None:
    """If the first of these plays is a double, whether to hit or stand where none is allowed."""
    if plays[0] != "double":
        return None
    return next(play for play in plays if play in ("hit", "stand"))


def first_hands(
    shoe: Counts, up: int, rules: Rules
) -> Iterator[tuple[tuple[int, int], float, float]]:
    """Each hand of two cards, its chance with that open card, and its risk at the peek.

    The risk is the chance that the dealer then finds a blackjack.
    """
    left = without(shoe, up)
    size = sum(left)
    hole = blackjack_hole(up)
    for low, high in combinations_with_replacement(VALUES, 2):
        ways = left[low] * (left[low] - 1) if low == high else 2 * left[low] * left[high]
        chance = shoe[up] / (size + 1) * ways / size / (size - 1)
        holes = left[hole] - (low, high).count(hole) if rules.hole_card else 0
        yield (low, high), chance, holes / (size - 2)


def _column(rules: Rules, up: int) -> Column:
    """Work out a column. A row's plays go by their gains, averaged over its hands of two cards."""
    shoe = full_shoe(rules.decks)
    gains = Gains(without(shoe, up), up, rules, _EXACT_CARDS)
    column_gain = 0.0
    gains_by_row: dict[Row, dict[Play, float]] = {}
    for hand, chance, peek_risk in first_hands(shoe, up, rules):
        hand_gains = gains.of(hand, plays_for(hand, 1, rules), out=hand)
        chance_to_play = chance * (1 - peek_risk)
        column_gain += chance_to_play * max(hand_gains.values())
        row = row_of(hand)
        if row == BLACKJACK_ROW:  # A blackjack has no decision, and loses nothing at the peek.
            continue
        column_gain -= chance * peek_risk
        row_gains = gains_by_row.setdefault(row, dict.fromkeys(hand_gains, 0.0))
        for play, gain in hand_gains.items():
            row_gains[play] += chance_to_play * gain
    plays: dict[str, dict[int, list[Play]]] = {kind: {} for kind in ROWS}
    for row, row_gains in gains_by_row.items():
        plays[row.kind][row.number] = sorted(row_gains, key=row_gains.__getitem__, reverse=True)
    return Column(column_gain, plays)


_known: dict[Rules, Chart] = {}
"""The charts that this process has worked out or begun."""
_lock = threading.Lock()


def known_chart(rules: Rules) -> Chart:
    """The chart as far as this process has worked it out. This never waits."""
    return _known.get(rules, Chart(()))


def chart_for(rules: Rules, columns: int = len(UPS)) -> Chart:
    """The chart with at least that many columns. Each takes a moment, unless it is cached."""
    while len(known_chart(rules).columns) < columns:
        with _lock:
            chart = _known.get(rules) or _cached_chart(rules)
            if not chart.complete:
                chart = Chart((*chart.columns, _column(rules, UPS[len(chart.columns)])))
                if chart.complete:
                    cache.write(("chart", CACHE_VERSION, *rules), chart)
            _known[rules] = chart
    return _known[rules]


@lru_cache(64)
def column_for(rules: Rules, up: int) -> Column:
    """A single column of the chart, so that a decision need not wait for the whole."""
    columns = _cached_chart(rules).columns or known_chart(rules).columns
    place = UPS.index(up)
    return columns[place] if place < len(columns) else _column(rules, up)


def _cached_chart(rules: Rules) -> Chart:
    """The chart from the disk, or an empty chart if none is there whole."""
    chart = cache.read(("chart", CACHE_VERSION, *rules), Chart)
    if chart and chart.complete and all(map(_is_whole, chart.columns)):
        return chart
    return Chart(())


def _is_whole(column: Column) -> bool:
    """Whether every row has a first play, and both a hit and a stand to fall back on."""
    for kind, numbers in ROWS.items():
        for number in numbers:
            plays = column.plays.get(kind, {}).get(number, [])
            if "hit" not in plays or "stand" not in plays or plays[0] not in PLAYS:
                return False
    return True
