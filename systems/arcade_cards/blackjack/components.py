"""The state of a table. All money is in cents."""

from dataclasses import dataclass, field
from typing import Literal

from arcade_cards.blackjack.events import Grade, Play, Pose
from arcade_cards.blackjack.mistakes import Case, as_text
from arcade_cards.blackjack.options import QUIZZES
from arcade_cards.blackjack.solver.coach import Spot
from arcade_cards.blackjack.solver.hi_lo import TAGS
from arcade_cards.cards import ACE, LIMIT, VALUE_OF, best_total, ranks_of
from arcade_ecs import World


@dataclass(slots=True)
class Shoe:
    cards: list[int]
    size: int
    discards: list[int] = field(default_factory=list)
    shuffled: bool = False
    """Whether that happened in this round."""
    running: int = 0
    """The Hi-Lo count of the cards that are out, the hole card too."""


@dataclass(slots=True)
class Hand:
    """On an entity with a `Stake` or with the `Dealer`."""

    cards: list[int] = field(default_factory=list)
    values: list[int] = field(default_factory=list)
    """What each card counts, with an ace as 1."""
    total: int = 0
    split: bool = False

    def clear(self) -> None:
        self.cards, self.values, self.total, self.split = [], [], 0, False

    def take(self, card: int, value: int) -> None:
        self.cards.append(card)
        self.values.append(value)
        self.total = best_total(sum(self.values), ACE in self.values)

    @property
    def soft(self) -> bool:
        return self.total != sum(self.values)

    @property
    def blackjack(self) -> bool:
        return self.total == LIMIT and len(self.cards) == 2 and not self.split


@dataclass(slots=True)
class Stake:
    """The money on one of the player's hands. Those are played in the order of their entities."""

    bet: int = 0
    closed_by: Literal["stand", "double", "surrender"] | None = None
    gain: int = 0


@dataclass(slots=True)
class Dealer:
    hole_shown: bool = False


@dataclass(slots=True)
class Table:
    bankroll: int
    bet: int
    phase: Literal["betting", "opening", "insurance", "drawing", "playing", "dealer", "grading"] = (
        "betting"
    )
    active: int = 0
    insurance: int = 0
    gain: int = 0
    """Of the last round."""
    refused: Play | Literal["bet", "offer"] | None = None
    """What could not be had last: a play, a bet in mid-round, or the offer of insurance."""
    typed: int = 0
    """The digits of the bet so far. At 0, the next begins a new one."""
    opening_bet: int = 0
    """Of the last round, before any double or split."""


@dataclass(slots=True)
class Decision:
    spot: Spot
    play: Play
    bet: int
    true: float | None = None
    """The true count, at a table that goes by it."""


@dataclass(slots=True)
class Lesson:
    case: Case
    play: Play
    bet: int
    grade: Grade
    true: float | None = None

    @property
    def right(self) -> bool:
        return self.grade.cost_cents == 0 and not self.grade.against_index

    @property
    def disputed(self) -> bool:
        """Whether the chart and the exact cards differ."""
        return self.grade.chart not in (None, self.grade.best)


@dataclass(slots=True)
class Coach:
    mistakes: dict[str, int]
    """A weight for each hand that has gone wrong."""
    shows_tip: bool = False
    chart_stays: bool = False
    ungraded: list[Decision] = field(default_factory=list)
    lessons: list[Lesson] = field(default_factory=list)
    """Of this round."""
    graded: int = 0
    correct: int = 0
    lost_cents: float = 0.0


@dataclass(slots=True)
class Count:
    hidden: bool
    typed: str | None = None
    """The answer so far, while the count is being asked for."""
    answer: tuple[int, int] | None = None
    """What the player said, and the truth, until the next round."""
    peeked: bool = False
    """Whether the count has shown in this round, so that a right answer proves nothing."""
    asked: int = 0
    right: int = 0


@dataclass(slots=True)
class PlacedBet:
    true: float
    amount: int
    wanted: int
    """This and `amount` are in whole money, as bets are."""
    right: bool
    own: bool
    """Whether the player sized it, and not the table."""
    edge: float


@dataclass(slots=True)
class Ramp:
    """How a counter's bet rises with the true count."""

    unit: int
    edges: tuple[float, ...] = ()
    """From the solver, once it has answered."""
    depth_gains: tuple[float, ...] = ()
    """With `edges`, they make a `hi_lo.EdgeModel`."""
    changed: bool = False
    """Whether the player has changed the bet since the last round."""
    placed: PlacedBet | None = None


@dataclass(slots=True)
class IndexDrill:
    posed: Pose | None = None
    coming: Pose | None = None
    waiting: bool = False
    """The player has asked for a hand before the solver had one."""
    missed: dict[str, int] = field(default_factory=dict)


@dataclass(slots=True)
class Quiz:
    """A drill whose answer is a number."""

    stage: Literal["primer", "counting", "asking", "marked"] = "primer"
    typed: str = ""
    running: int = 0
    truth: float = 0.0
    asked: int = 0
    right: int = 0


@dataclass(slots=True)
class Countdown:
    chosen: int = 0
    """Which of `count_drills.PACES` the next deck has."""
    pace: int = 0
    cards: list[int] = field(default_factory=list)
    turned: int = 0
    began_ms: int = 0
    took_ms: int = 0


def running_count(world: World, cards: list[int]) -> int:
    return sum(TAGS[VALUE_OF[rank]] for rank in ranks_of(world, cards))


def unseen_values(world: World) -> list[int]:
    """The shoe, and the hole card until it is shown."""
    hole = [] if world.one(Dealer).hole_shown else dealers_hand(world).values[1:]
    return [*(VALUE_OF[rank] for rank in ranks_of(world, world.one(Shoe).cards)), *hole]


def mistakes(world: World) -> str:
    return as_text(world.one(Coach).mistakes)


def dealers_hand(world: World) -> Hand:
    return world.query(Hand, Dealer)[0][1][0]


def active_hand(world: World) -> tuple[Hand, Stake]:
    return world.query(Hand, Stake)[world.one(Table).active][1]


def worth(world: World) -> int:
    """The bankroll, with whatever is staked on a round that is still open, and not forfeit."""
    table = world.one(Table)
    if table.phase == "betting" or world.over or world.options.drills:
        return table.bankroll
    return table.bankroll + table.insurance + sum(stake.bet for _, stake in world.query(Stake))


def facts(world: World) -> object:
    if world.options.drill in QUIZZES:
        quiz, turned = world.one(Quiz), world.one(Countdown).turned
        return quiz.stage, quiz.running, quiz.asked, quiz.right, turned
    table, shown = world.one(Table), dealers_hand(world).cards
    hands = [(ranks_of(world, h.cards), stake.bet) for _, (h, stake) in world.query(Hand, Stake)]
    dealer = ranks_of(world, shown if world.one(Dealer).hole_shown else shown[:1])
    return table.bankroll, table.bet, table.insurance, hands, dealer, len(world.one(Shoe).cards)
