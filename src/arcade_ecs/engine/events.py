"""What travels through a world's queue."""

from enum import StrEnum

from msgspec import Struct


class Event(Struct, frozen=True, tag=True, array_like=True):
    """Something that has happened. Subclass it, name it in the past tense and give it fields."""


class Action(Event, frozen=True):
    """Input from outside the rules: a person, a bot or a recording.

    Fields must be plain data (numbers, strings, tuples), since recordings store them.
    """


class Forfeit(Action, frozen=True, tag="forfeit!"):
    """The arcade ends the game as a loss. The tag cannot be the name of a game's own action."""


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    DRAW = "draw"


OPPOSITE = {Outcome.WON: Outcome.LOST, Outcome.LOST: Outcome.WON, Outcome.DRAW: Outcome.DRAW}


def merit_of(score: int | None, *, lower_is_better: bool) -> int | None:
    """A score as a number of which more is always better. Applied twice, this gives it back."""
    if score is not None and lower_is_better:
        return -score
    return score


def is_better(merit: int | None, *, than: int | None) -> bool:
    """Compares two values of `merit_of`. Any score, even a negative one, is better than none."""
    return merit is not None and (than is None or merit > than)


class Result(Struct, frozen=True, omit_defaults=True):
    """How a game, or one round of it, ended for the player in the first seat."""

    outcome: Outcome
    score: int | None
    """Orders the best results. None where a result cannot be a best."""
    label: str
    """The score as a player would say it, such as `12.3 s`."""
    time_ms: int
    assisted: bool
    others: tuple["Result", ...] = ()
    """The results of the seats after the first."""
    lower_is_better: bool = False
    """From the game. A recording holds it, since results are counted without their game."""

    @property
    def merit(self) -> int | None:
        return merit_of(self.score, lower_is_better=self.lower_is_better)

    def of(self, seat: int | None) -> "Result":
        """The result for a seat. A seat that was given none has the opposite of the first's."""
        if seat is None or seat < 1:
            return self
        if seat <= len(self.others):
            return self.others[seat - 1]
        return Result(OPPOSITE[self.outcome], None, "", self.time_ms, self.assisted)


class Finished(Event, frozen=True):
    """A game or a round has ended."""

    result: Result
    is_new: bool = True
    """False where this result takes the place of the one that `World.secure` gave."""


class DetailsChanged(Event, frozen=True):
    """Asks, between rounds, that the last result be stored again with fresh `Game.details`."""
