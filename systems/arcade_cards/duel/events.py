"""What a player can do, and what happens."""

from arcade_ecs import Action, Event


class Hit(Action, frozen=True):
    pass


class Stand(Action, frozen=True):
    pass


class NextRound(Action, frozen=True):
    pass


class AskForTip(Action, frozen=True):
    pass


class Decide(Action, frozen=True):
    """The computer's move, recorded so that a replay need not work it out again."""

    hit: bool


class TurnBegan(Event, frozen=True):
    pass
