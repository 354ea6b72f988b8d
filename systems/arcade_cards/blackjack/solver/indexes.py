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
from arcade_cards.cards import ACE, LIMIT, TEN

METHOD = 2
"""Raise it when the sums change, so that no old cache is read."""
LISTED = range(-4, 7)
"""An index beyond these comes up too seldom, or with too small a bet, to be worth learning."""
_SAMPLES = (-4, 1, 6)
_EXACT_CARDS = 2
_RISING: tuple[Play, ...] = ("hit", "stand", "double", "split", "surrender")
"""Each play is weighed against those before it, which are open whenever it is."""
_USUAL_SWING = 2.5
"""About the standard deviation of the true count over a shoe."""
_DEEP_VARIANCE = 10
"""The true count's, about where the large bets are made. The best plays are also found there."""

Curve = list[float]
"""A value for each of `COUNTS`."""


class Index(NamedTuple):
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
    """For one open card of the dealer."""

    gains: tuple[float, ...]
    """Its part in the player's gain from a round, for each of `COUNTS` before the deal."""
    depth_gains: tuple[float, ...]
    """What each unit of the true count's variance adds to those."""
    indexes: tuple[Index, ...]

    def of(self, values: Sequence[int]) -> list[Index]:
        """Those that bear on a hand. A pair goes by its total too."""
        row = row_of(values)
        total = Row("hard", sum(values)) if row.kind == "pairs" else None
        return [index for index in self.indexes if index.row in (total, row)]


class Ruling(NamedTuple):
    play: Play
    by: Index | None
    """The index that decided it."""


def ruling(order: Sequence[Play], indexes: Sequence[Index], true: float) -> Ruling:
    """`order` is the chart's, of the plays that are open. Each index may swap two of them."""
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
    deciding.sort(key=lambda index: (rival not in index.rule, abs(index.true - true)))
    return Ruling(plays[0], deciding[0] if deciding else None)


def _parabola(samples: Sequence[float], true: float) -> float:
    return sum(
        value * prod((true - other) / (at - other) for other in _SAMPLES if other != at)
        for at, value in zip(_SAMPLES, samples, strict=True)
    )


def _before_the_deal(true: float, shown: Sequence[int], decks: int) -> float:
    """The true count that these cards turn into the given one."""
    return (true * (decks - len(shown) / DECK) - sum(TAGS[value] for value in shown)) / decks


def _sampled(rules: Rules, up: int) -> dict[tuple[int, int], dict[Play, list[float]]]:
    found: dict[tuple[int, int], dict[Play, list[float]]] = {}
    for true in _SAMPLES:
        gains = Gains(without(shoe_at(rules.decks, true), up), up, rules, _EXACT_CARDS)
        for low, high in combinations_with_replacement(VALUES, 2):
            hand = low, high
            legal = plays_for(hand, 1, rules)
            for play, gain in gains.of(hand, legal, out=hand).items():
                found.setdefault(hand, {}).setdefault(play, []).append(gain)
    return found


def _insurance(shoe: Sequence[float], hand: Sequence[int]) -> float:
    """Its gain, from a shoe that the dealer's ace has left."""
    return 1.5 * (shoe[TEN] - hand.count(TEN)) / (sum(shoe) - len(hand)) - 0.5


def _column(rules: Rules, up: int) -> Column:
    sampled, decks = _sampled(rules, up), rules.decks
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
    indexes = [i for row in sorted(rows) for i in _indexes(row, up, rows[row])]
    choices = _choices(rules, up, sampled)
    full = _best_gains(choices, variance=0)
    deep = _best_gains(choices, variance=_DEEP_VARIANCE)
    depth_gains = [(late - early) / _DEEP_VARIANCE for early, late in zip(full, deep, strict=True)]
    return Column(tuple(full), tuple(depth_gains), tuple(indexes))


def _choices(
    rules: Rules, up: int, sampled: dict[tuple[int, int], dict[Play, list[float]]]
) -> list[dict[Play, list[float]]]:
    """For each first decision, each play's part in a round's gain.

    The lists go one count beyond `COUNTS` at both ends, so that each count has two neighbours.
    """
    plays: dict[tuple[int, int], dict[Play, list[float]]] = defaultdict(lambda: defaultdict(list))
    offers: dict[tuple[int, int], dict[Play, list[float]]] = defaultdict(lambda: defaultdict(list))
    for true in range(COUNTS.start - 1, COUNTS.stop + 1):
        shoe = shoe_at(rules.decks, true)
        for hand, chance, peeked in first_hands(shoe, up, rules):
            lost_at_peek = 0 if row_of(hand) == ("soft", LIMIT) else peeked
            for play, samples in sampled[hand].items():
                gain = (1 - peeked) * _parabola(samples, true) - lost_at_peek
                plays[hand][play].append(chance * gain)
            if up == ACE:
                offers[hand]["insure"].append(chance * _insurance(without(shoe, up), hand))
                offers[hand]["decline"].append(0.0)
    return [*plays.values(), *offers.values()]


def _best_gains(choices: Sequence[dict[Play, list[float]]], variance: float) -> Curve:
    """With the best play of each choice, at the depth where the true count has that variance."""

    def at_depth(gains: list[float], place: int) -> float:
        bend = gains[place - 1] - 2 * gains[place] + gains[place + 1]
        return gains[place] - bend * variance / 2

    return [
        sum(max(at_depth(gains, place) for gains in choice.values()) for choice in choices)
        for place in range(1, len(COUNTS) + 1)
    ]


def _indexes(row: Row, up: int, curves: dict[Play, Curve]) -> Iterator[Index]:
    """Of a pair, only those that turn on the split. The others are its total's."""
    if row == INSURANCE_ROW:
        yield from _crossings(row, up, "insure", {**curves, "decline": [0.0] * len(COUNTS)})
        return
    plays, found = [play for play in _RISING if play in curves], {}
    for known in range(2, len(plays) + 1):
        weighed = {play: curves[play] for play in plays[:known]}
        for index in _crossings(row, up, plays[known - 1], weighed):
            wanted = row.kind != "pairs" or "split" in index.rule
            if wanted and index.play != "hit" and index.true in LISTED:
                found[index.play] = index  # Of two for one play, that against the better rival.
    yield from found.values()


def _crossings(row: Row, up: int, play: Play, curves: dict[Play, Curve]) -> Iterator[Index]:
    """Where the play overtakes the best of the others, or falls behind it."""
    others = [other for other in curves if other != play]
    rivals = [max(others, key=lambda other: curves[other][n]) for n in range(len(COUNTS))]
    leads = [curves[play][n] - curves[rival][n] for n, rival in enumerate(rivals)]
    for n, (here, next_) in enumerate(pairwise(leads)):
        if (here > 0) != (next_ > 0):
            crossing = COUNTS[n] + here / (here - next_)
            worth = sum(
                abs(lead) * max(true, 1) * exp(-((true / _USUAL_SWING) ** 2) / 2)
                for true, lead in zip(COUNTS, leads, strict=True)
                if (true > crossing) == (crossing > 0)
            )
            above, below = (play, rivals[n]) if next_ > 0 else (rivals[n + 1], play)
            yield Index(row, up, above, round(crossing), below, worth)


_known: dict[tuple[Rules, int], Column] = {}
_working: dict[tuple[Rules, int], threading.Lock] = {}
"""A lock for each column, so that none is worked out twice, and none waits for another."""


def _stored(rules: Rules, up: int) -> Column | None:
    """From memory or the cache. This never waits for the solver."""
    if (rules, up) not in _known:
        column = cache.read(("indexes", METHOD, *rules, up), Column)
        if column and len(column.gains) == len(column.depth_gains) == len(COUNTS):
            _known[rules, up] = column
    return _known.get((rules, up))


def indexes_against(rules: Rules, up: int) -> Column:
    """It takes a moment, unless it is in the cache."""
    with _working.setdefault((rules, up), threading.Lock()):
        if not (column := _stored(rules, up)):
            column = _known[rules, up] = _column(rules, up)
            cache.write(("indexes", METHOD, *rules, up), column)
    return column


def missing_columns(rules: Rules) -> list[int]:
    """The dealer's open cards whose indexes have yet to be worked out."""
    return [up for up in UPS if not _stored(rules, up)]


def by_the_book(
    rules: Rules, hand: Sequence[int], up: int, plays: Sequence[Play], true: float | None
) -> Ruling:
    """Of the plays that are open, the chart's. With a true count, the indexes come first."""
    insures = "insure" in plays
    order = INSURANCE if insures else column_for(rules, up).plays_for(hand)
    order = [play for play in order if play in plays]
    if true is None:
        return Ruling(order[0], None)
    column = indexes_against(rules, up)
    return ruling(order, column.indexes if insures else column.of(hand), true)


class Indexes(NamedTuple):
    columns: tuple[Column, ...]
    """For as many of `UPS` as are known."""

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
    def insurance(self) -> Index:
        return next(index for index in self.all if index.row == INSURANCE_ROW)


def indexes_for(rules: Rules, columns: int = len(UPS)) -> Indexes:
    return Indexes(tuple(indexes_against(rules, up) for up in UPS[:columns]))
