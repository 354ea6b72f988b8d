"""The state of a table. All money is in cents."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from arcade_cards.blackjack.events import Grade, Play, Pose
from arcade_cards.blackjack.mistakes import Case, as_text
from arcade_cards.blackjack.options import QUIZZES
from arcade_cards.blackjack.solver.coach import Spot
from arcade_cards.blackjack.solver.hi_lo import TAGS
from arcade_cards.cards import ACE, LIMIT, VALUE_OF, best_total, ranks_of
from arcade_ecs import World

Phase = Literal["betting", "opening", "insurance", "drawing", "playing", "dealer", "grading"]
"""The table waits for the player in `betting`, `insurance` and `playing`.

`opening` deals the first cards, and `drawing` a later card of the player's. In `dealer` the dealer
plays, and in `grading` the result waits for the coach.
"""


@dataclass(slots=True)
class Shoe:
    cards: list[int]
    size: int
    value_of: dict[int, int]
    """What each card counts, by its entity, so that dealing one needs no search for its `Card`."""
    discards: list[int] = field(default_factory=list)
    shuffled: bool = False
    """Whether the shoe was shuffled in this round."""
    running: int = 0
    """The Hi-Lo count of the cards that are out, the hole card too."""


@dataclass(slots=True)
class Hand:
    """The cards of one hand. Its entity also has a `Stake`, or else the `Dealer`."""

    cards: list[int] = field(default_factory=list)
    values: list[int] = field(default_factory=list)
    """What each card counts, with an ace as 1."""
    total: int = 0
    split: bool = False
    hard: int = 0
    """The sum of `values`."""

    def clear(self) -> None:
        self.cards = []
        self.values = []
        self.total = 0
        self.split = False
        self.hard = 0

    def take(self, card: int, value: int) -> None:
        self.cards.append(card)
        self.values.append(value)
        self.hard += value
        self.total = best_total(self.hard, ACE in self.values)

    @property
    def soft(self) -> bool:
        return self.total != self.hard

    @property
    def blackjack(self) -> bool:
        return self.total == LIMIT and len(self.cards) == 2 and not self.split


@dataclass(slots=True)
class Stake:
    """The money on one of the player's hands, which are played in their entities' order."""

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
    phase: Phase = "betting"
    active: int = 0
    """The number of the hand that is being played, from 0."""
    insurance: int = 0
    gain: int = 0
    """What the last round won or lost."""
    refused: Play | Literal["bet", "offer"] | None = None
    """What could not be had last: a play, a bet in mid-round, or the offer of insurance."""
    typed: int = 0
    """The digits of the bet so far. At 0, the next begins a new one."""
    opening_bet: int = 0
    """The last round's bet, before any double or split."""


@dataclass(slots=True)
class Decision:
    """A play that the player has made, and that waits for its grade."""

    spot: Spot
    play: Play
    bet: int
    true: float | None = None
    """The true count, at a table that goes by it."""


@dataclass(slots=True)
class Lesson:
    """A decision with its grade."""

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
    """The tip, the grades, and the player's record at this table."""

    mistakes: dict[str, int]
    """A weight for each hand that has gone wrong."""
    shows_tip: bool = False
    chart_stays: bool = False
    ungraded: list[Decision] = field(default_factory=list)
    lessons: list[Lesson] = field(default_factory=list)
    """The graded decisions of this round."""
    graded: int = 0
    correct: int = 0
    lost_cents: float = 0.0


@dataclass(slots=True)
class Count:
    """Whether the count is hidden, and the player's answers when asked for it."""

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
    """The bet of this round, judged against the true count at which it was placed."""

    true: float
    amount: int
    wanted: int
    """The bet that the count called for. Like `amount`, it is in whole money and not in cents."""
    right: bool
    own: bool
    """Whether the player sized the bet, and not the table."""
    edge: float


@dataclass(slots=True)
class Ramp:
    """How a counter's bet rises with the true count."""

    unit: int
    edges: tuple[float, ...] = ()
    """The player's edge at each true count. Empty until the solver has answered."""
    depth_gains: tuple[float, ...] = ()
    """The other half of a `hi_lo.EdgeModel`: what depth in the shoe adds to `edges`."""
    changed: bool = False
    """Whether the player has changed the bet since the last round."""
    placed: PlacedBet | None = None


@dataclass(slots=True)
class Drill:
    """The drill that is on the table. Only the course changes it, or stops it."""

    name: str
    """`off` at a table that plays for money."""
    is_running: bool = True

    def runs(self, names: Sequence[str]) -> bool:
        """Whether one of these drills takes the player's keys."""
        return self.is_running and self.name in names


@dataclass(slots=True)
class IndexDrill:
    """The question on the table in the drill of the indexes, and the next one."""

    posed: Pose | None = None
    coming: Pose | None = None
    waiting: bool = False
    """Whether the player has asked for a hand before the solver had one."""
    missed: dict[str, int] = field(default_factory=dict)
    """A weight for each index that the player has got wrong."""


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
    """A deck that the player counts down against the clock."""

    chosen: int = 0
    """Which of `count_drills.PACES` the next deck has."""
    pace: int = 0
    """Which of them the present deck has."""
    cards: list[int] = field(default_factory=list)
    turned: int = 0
    began_ms: int = 0
    took_ms: int = 0


def running_count(world: World, cards: list[int]) -> int:
    """The Hi-Lo count of these cards."""
    return sum(TAGS[VALUE_OF[rank]] for rank in ranks_of(world, cards))


def hidden_hole(world: World) -> list[int]:
    """The value of the dealer's hole card while it lies face down, and otherwise nothing."""
    if world.one(Dealer).hole_shown:
        return []
    return dealers_hand(world).values[1:]


def unseen_values(world: World) -> list[int]:
    """The values of the cards in the shoe, and of the hole card until it is shown."""
    shoe = world.one(Shoe)
    return [shoe.value_of[card] for card in shoe.cards] + hidden_hole(world)


def mistakes(world: World) -> str:
    """The hands that have gone wrong, as the text that is kept for the next game."""
    return as_text(world.one(Coach).mistakes)


def dealers_hand(world: World) -> Hand:
    _entity, (hand, _dealer) = world.query(Hand, Dealer)[0]
    return hand


def up_card(world: World) -> int:
    """The value of the dealer's open card."""
    return dealers_hand(world).values[0]


def active_hand(world: World) -> Hand:
    """The hand that is being played."""
    _entity, (hand, _stake) = world.query(Hand, Stake)[world.one(Table).active]
    return hand


def worth(world: World) -> int:
    """The bankroll, with the stakes of a round that is still open and not forfeit."""
    table = world.one(Table)
    if table.phase == "betting" or world.over or world.options.drills:
        return table.bankroll
    return table.bankroll + table.insurance + sum(stake.bet for _, stake in world.query(Stake))


def active_stake(world: World) -> Stake:
    """The money on the hand that is being played."""
    _entity, (_hand, stake) = world.query(Hand, Stake)[world.one(Table).active]
    return stake


def facts(world: World) -> object:
    """What a replay must reproduce for a recording to verify."""
    if world.one(Drill).name in QUIZZES:
        quiz = world.one(Quiz)
        return quiz.stage, quiz.running, quiz.asked, quiz.right, world.one(Countdown).turned
    table = world.one(Table)
    hands = [
        (ranks_of(world, hand.cards), stake.bet) for _, (hand, stake) in world.query(Hand, Stake)
    ]
    dealer = ranks_of(world, dealers_hand(world).cards)
    if not world.one(Dealer).hole_shown:
        dealer = dealer[:1]
    return table.bankroll, table.bet, table.insurance, hands, dealer, len(world.one(Shoe).cards)
