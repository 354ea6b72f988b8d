"""What a player can do, what the coach answers, and what happens."""

from typing import Annotated, Literal

from msgspec import Meta

from arcade_ecs import Action, Event

Play = Literal["hit", "stand", "double", "split", "surrender", "insure", "decline"]
TrueCount = Annotated[int, Meta(ge=-99, le=99)]


class ChangeBet(Action, frozen=True):
    """Step the bet to the next round amount, or by one. In a quiz, step the answer."""

    direction: Literal[-1, 1]
    by_one: bool = False


class Type(Action, frozen=True):
    """A key of the bet, or of an answer about the count."""

    key: Annotated[str, Meta(pattern=r"^([0-9-]|erase)\Z")]


class HideCount(Action, frozen=True):
    """Hide the count, or show it again."""


class ShowChart(Action, frozen=True):
    """The player opens, turns or closes the chart."""

    stays: bool
    """Whether the chart goes on showing through the player's moves."""


class Deal(Action, frozen=True):
    """Place the bet. A player who is broke takes a new bankroll instead."""


class Flip(Action, frozen=True):
    """Turn the next card of a deck that is being counted down."""


class Choose(Action, frozen=True):
    play: Play


class AskForTip(Action, frozen=True):
    pass


class Grade(Action, frozen=True):
    """The coach's answer for the oldest decision that has none."""

    best: Play
    cost_cents: Annotated[float, Meta(ge=0, le=1e15)]
    estimated: bool
    chart: Play | None = None
    tens: int = 0
    """Why `best` is not `chart`: 1 if the shoe is rich in tens, and -1 if it is short of them."""
    own_cards: bool = False
    """Whether the hand's own cards make `best` differ from `chart`, even with a fresh shoe."""
    otherwise: Play | None = None
    """If `chart` is a double, the play for when none is allowed."""
    index: tuple[Play, TrueCount, Play] | None = None
    """The index that `chart` follows: a play, its true count, and the play below that count."""
    against_index: bool = False
    """Whether the play goes against the index in the drill, which is wrong but has no cost."""


class Edges(Action, frozen=True):
    """The solver's answer: the player's gain on a bet of 1, for each of `hi_lo.COUNTS`."""

    gains: tuple[Annotated[float, Meta(ge=-1, le=1)], ...]
    depth_gains: tuple[Annotated[float, Meta(ge=-1, le=1)], ...] = ()
    """See `hi_lo.EdgeModel`. A recording without these goes by the full shoe at every depth."""


class Pose(Action, frozen=True):
    """The solver's next question for the drill of the indexes: a cell, its index and a count."""

    kind: str
    number: int
    up: int
    index: tuple[Play, TrueCount, Play]
    true: TrueCount


class AllGraded(Event, frozen=True):
    """The coach has graded every decision so far."""


class DrillStopped(Event, frozen=True):
    """The course has taken a drill off the table, so its timers must stop."""


class RoundBegan(Event, frozen=True):
    """The bet is placed, and the first cards are about to be dealt."""


class CardOwed(Event, frozen=True):
    """The active hand needs a card."""


class DealFinished(Event, frozen=True):
    """The opening cards, or a card that was owed, have been dealt."""


class DecisionOwed(Event, frozen=True):
    """The table waits for the player's decision."""


class HandsFinished(Event, frozen=True):
    """The player has no decision left, so the dealer plays."""


class DealerFinished(Event, frozen=True):
    """The dealer has stopped, so the bets can be paid."""
