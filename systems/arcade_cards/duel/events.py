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
    """The computer's answer."""

    hit: bool


class TurnBegan(Event, frozen=True):
    pass
