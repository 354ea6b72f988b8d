"""What travels through a world's queue."""

from enum import StrEnum

from msgspec import Struct


class Event(Struct, frozen=True, tag=True, array_like=True):
    """Something that has happened. Subclass it, name it in the past tense and give it fields."""


class Action(Event, frozen=True):
    """Input from outside the rules: a person, a bot or a recording.

    Fields must be plain data (numbers, strings, tuples), since recordings store them.
    """


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    DRAW = "draw"


class Result(Struct, frozen=True):
    """How a game, or one round of it, ended."""

    outcome: Outcome
    score: int | None
    """Orders the best results, highest first. None where a result cannot be a best."""
    label: str
    """The score as a player would say it, such as `12.3 s`."""
    time_ms: int
    assisted: bool


class Finished(Event, frozen=True):
    """A game or a round has ended."""

    result: Result
