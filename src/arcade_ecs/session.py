"""One game as a person plays it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from arcade_ecs.game import Game
from arcade_ecs.view.keymap import Keymap


@dataclass(frozen=True)
class Plan:
    """What the player asked for."""

    name: str
    game: Game
    options: Mapping[str, object] = field(default_factory=dict)
    seed: int | None = None
    autopilot: bool = False


class Session:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.keymap = Keymap(plan.game.view.controls)
        self.world = plan.game.start(seed=plan.seed, autopilot=plan.autopilot, **plan.options)

    def successor(self, changes: Mapping[str, object]) -> "Session":
        """The next game: the same plan with these options changed, and a new seed."""
        options = self.plan.game.options.overlay(self.plan.options, changes)
        return Session(replace(self.plan, options=options, seed=None))

    def close(self) -> None:
        self.world.close()
