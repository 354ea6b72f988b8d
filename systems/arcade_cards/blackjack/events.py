"""What a player can do, what the coach answers, and what happens."""

from typing import Annotated, Literal

from msgspec import Meta

from arcade_ecs import Action, Event

Play = Literal["hit", "stand", "double", "split", "surrender", "insure", "decline"]
TrueCount = Annotated[int, Meta(ge=-99, le=99)]


class ChangeBet(Action, frozen=True):
    direction: Literal[-1, 1]
    by_one: bool = False


class Type(Action, frozen=True):
    """A key of the bet, or of an answer about the count."""

    key: Annotated[str, Meta(pattern=r"^([0-9-]|erase)\Z")]


class HideCount(Action, frozen=True):
    """Or show it again."""


class ShowChart(Action, frozen=True):
    """The player opens, turns or closes the chart. One that `stays` shows through their moves."""

    stays: bool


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
    """Or because of the cards in the hand, so that the two differ even with a fresh shoe."""
    otherwise: Play | None = None
    """If `chart` is a double, the play for when none is allowed."""
    index: tuple[Play, TrueCount, Play] | None = None
    """The one that `chart` follows: a play, its true count, and the play below that count."""
    against_index: bool = False
    """In the drill of the indexes that is wrong, though it has no cost."""


class Edges(Action, frozen=True):
    """The solver's answer: the player's gain on a bet of 1, for each of `hi_lo.COUNTS`."""

    gains: tuple[Annotated[float, Meta(ge=-1, le=1)], ...]
    depth_gains: tuple[Annotated[float, Meta(ge=-1, le=1)], ...] = ()
    """As in `hi_lo.EdgeModel`. A recording without them goes by the full shoe at every depth."""


class Pose(Action, frozen=True):
    """The solver's next question for the drill of the indexes: a cell, its index and a count."""

    kind: str
    number: int
    up: int
    index: tuple[Play, TrueCount, Play]
    true: TrueCount


class AllGraded(Event, frozen=True):
    pass


class RoundBegan(Event, frozen=True):
    pass


class CardOwed(Event, frozen=True):
    pass


class DealFinished(Event, frozen=True):
    pass


class DecisionOwed(Event, frozen=True):
    pass


class HandsFinished(Event, frozen=True):
    pass


class DealerFinished(Event, frozen=True):
    pass
