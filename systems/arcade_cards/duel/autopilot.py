"""A bot that plays every person's turn perfectly."""

from functools import partial

from arcade_cards.duel.components import Table, position
from arcade_cards.duel.events import Hit, NextRound, Stand, TurnBegan
from arcade_cards.duel.options import DuelOptions
from arcade_cards.duel.solver import Position, values
from arcade_ecs import Action, Event, Finished, Question, System, on


def _best_move(seen: Position) -> list[Action]:
    return [Hit() if values(seen).should_hit else Stand()]


class Autopilot(System[DuelOptions]):
    """Moves after a pause, which is longer at the end of a round so that it can be read."""

    def start(self) -> None:
        self.move_is_due = False
        self.wake()

    def period(self) -> int:
        return self.options.deal_speed * (6 if self.world.result else 1)

    @on(TurnBegan, Finished)
    def schedule_next_move(self, _: Event) -> None:
        self.wake()

    def process(self) -> None:
        self.park()
        self.move_is_due = self.world.one(Table).phase == "turn"
        if self.world.result:
            self.world.act(NextRound())

    def question(self) -> Question | None:
        if not self.move_is_due:
            return None
        self.move_is_due = False
        return partial(_best_move, position(self.world))
