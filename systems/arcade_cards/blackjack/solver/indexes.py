"""The Hi-Lo index plays for a table's rules, and the player's edge at each true count.

Every play of every first hand is valued in the average shoe of three true counts, and a parabola
through those values gives the counts between. An index is where two plays change places.

The same true count is worth more deep in the shoe. A fixed way of playing gains the same at every
depth, on average over all counts. Its gain is a curve that bends down at both ends, and the counts
spread out with depth, so the whole curve must rise: by half its bend times the count's variance.
"""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, pairwise
from math import exp, prod
from typing import NamedTuple

from arcade_cards.blackjack.events import Play
from arcade_cards.blackjack.house import INSURANCE, Rules, plays_for
from arcade_cards.blackjack.solver import cache
from arcade_cards.blackjack.solver.chart import (
    BLACKJACK_ROW,
    INSURANCE_ROW,
    UPS,
    Row,
    column_for,
    first_hands,
    row_of,
)
from arcade_cards.blackjack.solver.dealer_odds import VALUES
from arcade_cards.blackjack.solver.gains import Gains, full_shoe, without
from arcade_cards.blackjack.solver.hi_lo import COUNTS, DECK, TAGS, EdgeModel, shoe_at
from arcade_cards.cards import ACE, TEN

CACHE_VERSION = 2
"""Part of the cache's key. Raise it when the sums change, so that no old cache is read."""
LISTED = range(-4, 7)
"""An index beyond these comes up too seldom, or with too small a bet, to be worth learning."""
_SAMPLED_COUNTS = (-4, 1, 6)
_EXACT_CARDS = 2
_WEIGHING_ORDER: tuple[Play, ...] = ("hit", "stand", "double", "split", "surrender")
"""Each play is weighed against those before it, which are open whenever it is."""
_USUAL_SWING = 2.5
"""About the standard deviation of the true count over a shoe."""
_DEEP_VARIANCE = 10
"""The true count's variance about where the large bets are made, at which depth is measured."""

Curve = list[float]
"""A value for each of `COUNTS`."""
GainsByHand = dict[tuple[int, int], dict[Play, list[float]]]
"""For each first hand and each of its plays, the gains at several true counts."""


class Index(NamedTuple):
    """The true count at which the best play changes in one cell of the chart."""

    row: Row
    up: int
    play: Play
    true: int
    """From this true count up, `play` is better than `below`."""
    below: Play
    worth: float = 0.0
    """A rough measure of what knowing it earns, to put the indexes in order."""

    @property
    def rule(self) -> tuple[Play, int, Play]:
        return self.play, self.true, self.below

    def play_at(self, true: float) -> Play:
        return self.play if true >= self.true else self.below


class Column(NamedTuple):
    """The indexes against one open card of the dealer, and that card's part in the edge."""

    gains: tuple[float, ...]
    """The open card's part in a round's gain, for each of `COUNTS` before the deal."""
    depth_gains: tuple[float, ...]
    """What each unit of the true count's variance adds to `gains`."""
    indexes: tuple[Index, ...]

    def of(self, values: Sequence[int]) -> list[Index]:
        """The indexes that bear on a hand. A pair goes by its total too."""
        row = row_of(values)
        total = Row("hard", sum(values)) if row.kind == "pairs" else None
        return [index for index in self.indexes if index.row in (total, row)]


class Ruling(NamedTuple):
    play: Play
    by: Index | None
    """The index that decided the play, if any did."""


def ruling(order: Sequence[Play], indexes: Sequence[Index], true: float) -> Ruling:
    """The play at a true count, from the chart's `order` of the plays that are open.

    Each index may swap two of the plays.
    """
    plays = list(order)
    usable = [index for index in indexes if index.play in plays and index.below in plays]
    for index in usable:
        better = index.play_at(true)
        worse = index.below if better == index.play else index.play
        if plays.index(better) > plays.index(worse):
            plays.remove(better)
            plays.insert(plays.index(worse), better)
    rival = order[0] if order[0] != plays[0] else None
    deciding = [index for index in usable if index.play_at(true) == plays[0]]
    # The index to name is that against the chart's own play, or else the nearest to the count.
    deciding.sort(key=lambda index: (rival not in index.rule, abs(index.true - true)))
    return Ruling(plays[0], deciding[0] if deciding else None)


def _parabola(samples: Sequence[float], true: float) -> float:
    """The value at a true count, on the parabola through the values at `_SAMPLED_COUNTS`."""
    return sum(
        value * prod((true - other) / (at - other) for other in _SAMPLED_COUNTS if other != at)
        for at, value in zip(_SAMPLED_COUNTS, samples, strict=True)
    )


def _before_the_deal(true: float, shown: Sequence[int], decks: int) -> float:
    """The true count that these cards turn into the given one."""
    return (true * (decks - len(shown) / DECK) - sum(TAGS[value] for value in shown)) / decks


def _sampled(rules: Rules, up: int) -> GainsByHand:
    """The gain of every play of every first hand, at each of `_SAMPLED_COUNTS`."""
    found: GainsByHand = {}
    for true in _SAMPLED_COUNTS:
        gains = Gains(without(shoe_at(rules.decks, true), up), up, rules, _EXACT_CARDS)
        for low, high in combinations_with_replacement(VALUES, 2):
            hand = low, high
            legal = plays_for(hand, 1, rules)
            for play, gain in gains.of(hand, legal, out=hand).items():
                found.setdefault(hand, {}).setdefault(play, []).append(gain)
    return found


def _insurance(shoe: Sequence[float], hand: Sequence[int]) -> float:
    """The gain of insurance, from a shoe that the dealer's ace has left."""
    return 1.5 * (shoe[TEN] - hand.count(TEN)) / (sum(shoe) - len(hand)) - 0.5


def _curves_by_row(rules: Rules, up: int, sampled: GainsByHand) -> dict[Row, dict[Play, Curve]]:
    """The gain of each play of each row, by the true count that shows once the hand is dealt."""
    decks = rules.decks
    rows: dict[Row, dict[Play, Curve]] = {}

    def add(row: Row, play: Play, curve: Curve) -> None:
        sums = rows.setdefault(row, {}).setdefault(play, [0.0] * len(COUNTS))
        sums[:] = map(sum, zip(sums, curve, strict=True))

    for hand, chance, _ in first_hands(full_shoe(decks), up, rules):
        before = [_before_the_deal(true, (*hand, up), decks) for true in COUNTS]
        for play, samples in sampled[hand].items():
            add(row_of(hand), play, [chance * _parabola(samples, true) for true in before])
        if up == ACE:
            shoes = (without(shoe_at(decks, true), up) for true in before)
            add(INSURANCE_ROW, "insure", [chance * _insurance(shoe, hand) for shoe in shoes])
    return rows


def _column(rules: Rules, up: int) -> Column:
    sampled = _sampled(rules, up)
    curves = _curves_by_row(rules, up, sampled)
    indexes = [index for row in sorted(curves) for index in _indexes_of_row(row, up, curves[row])]
    choices = _choices(rules, up, sampled)
    full = _best_gains(choices, variance=0)
    deep = _best_gains(choices, variance=_DEEP_VARIANCE)
    depth_gains = [(late - early) / _DEEP_VARIANCE for early, late in zip(full, deep, strict=True)]
    return Column(tuple(full), tuple(depth_gains), tuple(indexes))


def _choices(rules: Rules, up: int, sampled: GainsByHand) -> list[dict[Play, list[float]]]:
    """For each first decision, each play's part in a round's gain.

    The lists go one count beyond `COUNTS` at both ends, so that each count has two neighbours.
    """
    plays: GainsByHand = defaultdict(lambda: defaultdict(list))
    offers: GainsByHand = defaultdict(lambda: defaultdict(list))
    for true in range(COUNTS.start - 1, COUNTS.stop + 1):
        shoe = shoe_at(rules.decks, true)
        for hand, chance, peek_risk in first_hands(shoe, up, rules):
            lost_at_peek = 0 if row_of(hand) == BLACKJACK_ROW else peek_risk
            for play, samples in sampled[hand].items():
                gain = (1 - peek_risk) * _parabola(samples, true) - lost_at_peek
                plays[hand][play].append(chance * gain)
            if up == ACE:
                offers[hand]["insure"].append(chance * _insurance(without(shoe, up), hand))
                offers[hand]["decline"].append(0.0)
    return [*plays.values(), *offers.values()]


def _best_gains(choices: Sequence[dict[Play, list[float]]], variance: float) -> Curve:
    """The gain with the best play of each choice, where the count has that variance."""

    def at_depth(gains: list[float], place: int) -> float:
        bend = gains[place - 1] - 2 * gains[place] + gains[place + 1]
        return gains[place] - bend * variance / 2

    return [
        sum(max(at_depth(gains, place) for gains in choice.values()) for choice in choices)
        for place in range(1, len(COUNTS) + 1)
    ]


def _indexes_of_row(row: Row, up: int, curves: dict[Play, Curve]) -> Iterator[Index]:
    """The indexes worth listing. A pair has only those of the split, and its total the others."""
    if row == INSURANCE_ROW:
        yield from _crossings(row, up, "insure", {**curves, "decline": [0.0] * len(COUNTS)})
        return
    plays = [play for play in _WEIGHING_ORDER if play in curves]
    weighed = {plays[0]: curves[plays[0]]}
    found = {}
    for play in plays[1:]:
        weighed[play] = curves[play]
        for index in _crossings(row, up, play, weighed):
            wanted = row.kind != "pairs" or "split" in index.rule
            if wanted and index.play != "hit" and index.true in LISTED:
                # If a play has two indexes, the later is against the better rival, and stays.
                found[index.play] = index
    yield from found.values()


def _crossings(row: Row, up: int, play: Play, curves: dict[Play, Curve]) -> Iterator[Index]:
    """An index wherever the play overtakes the best of the others, or falls behind it."""
    others = [other for other in curves if other != play]
    rivals = [max(others, key=lambda other: curves[other][place]) for place in range(len(COUNTS))]
    leads = [curves[play][place] - curves[rival][place] for place, rival in enumerate(rivals)]
    for place, (lead, next_lead) in enumerate(pairwise(leads)):
        if (lead > 0) == (next_lead > 0):
            continue
        crossing = COUNTS[place] + lead / (lead - next_lead)
        worth = _worth(leads, crossing)
        if next_lead > 0:
            yield Index(row, up, play, round(crossing), rivals[place], worth)
        else:
            yield Index(row, up, rivals[place + 1], round(crossing), play, worth)


def _worth(leads: Curve, crossing: float) -> float:
    """What an index earns at the counts beyond it, by their rough bet and their likelihood."""
    return sum(
        abs(lead) * max(true, 1) * exp(-((true / _USUAL_SWING) ** 2) / 2)
        for true, lead in zip(COUNTS, leads, strict=True)
        if (true > crossing) == (crossing > 0)
    )


_known: dict[tuple[Rules, int], Column] = {}
_locks: dict[tuple[Rules, int], threading.Lock] = {}
"""A lock for each column, so that none is worked out twice, and none waits for another."""


def _stored(rules: Rules, up: int) -> Column | None:
    """A column from memory or from the disk. This never waits for the solver."""
    if (rules, up) not in _known:
        column = cache.read(("indexes", CACHE_VERSION, *rules, up), Column)
        if column and len(column.gains) == len(column.depth_gains) == len(COUNTS):
            _known[rules, up] = column
    return _known.get((rules, up))


def indexes_against(rules: Rules, up: int) -> Column:
    """The column for one open card, which takes a moment unless it is cached."""
    with _locks.setdefault((rules, up), threading.Lock()):
        column = _stored(rules, up)
        if not column:
            column = _column(rules, up)
            _known[rules, up] = column
            cache.write(("indexes", CACHE_VERSION, *rules, up), column)
    return column


def missing_columns(rules: Rules) -> list[int]:
    """The dealer's open cards whose indexes have yet to be worked out."""
    return [up for up in UPS if not _stored(rules, up)]


def by_the_book(
    rules: Rules, hand: Sequence[int], up: int, plays: Sequence[Play], true: float | None
) -> Ruling:
    """The chart's choice of the open plays. With a true count, the indexes come first."""
    insures = "insure" in plays
    order = INSURANCE if insures else column_for(rules, up).plays_for(hand)
    order = [play for play in order if play in plays]
    if true is None:
        return Ruling(order[0], None)
    column = indexes_against(rules, up)
    return ruling(order, column.indexes if insures else column.of(hand), true)


class Indexes(NamedTuple):
    columns: tuple[Column, ...]
    """A column for each of `UPS`, as far as they are worked out."""

    @property
    def complete(self) -> bool:
        return len(self.columns) == len(UPS)

    @property
    def edges(self) -> tuple[float, ...]:
        """The player's gain on a bet of 1 in a full shoe, for each of `COUNTS`."""
        return tuple(map(sum, zip(*(column.gains for column in self.columns), strict=True)))

    @property
    def model(self) -> EdgeModel:
        by_count = zip(*(column.depth_gains for column in self.columns), strict=True)
        return EdgeModel(self.edges, tuple(map(sum, by_count)))

    @property
    def all(self) -> list[Index]:
        return [index for column in self.columns for index in column.indexes]

    @property
    def most_valuable_first(self) -> list[Index]:
        return sorted(self.all, key=lambda index: -index.worth)

    @property
    def insurance(self) -> Index:
        return next(index for index in self.all if index.row == INSURANCE_ROW)

    def bearing_on(self, hand: Sequence[int], up: int) -> list[Index]:
        """The indexes that bear on a hand against that open card."""
        return self.columns[UPS.index(up)].of(hand)


def indexes_for(rules: Rules, columns: int = len(UPS)) -> Indexes:
    return Indexes(tuple(indexes_against(rules, up) for up in UPS[:columns]))
