"""The Hi-Lo count, and the questions about it at the table."""

from collections.abc import Sequence
from typing import NamedTuple

from arcade_cards.blackjack.components import (
    Count,
    IndexDrill,
    Shoe,
    Table,
    hidden_hole,
)
from arcade_cards.blackjack.events import ChangeBet, Deal, HideCount, RoundBegan, Type
from arcade_cards.blackjack.options import BlackjackOptions
from arcade_cards.blackjack.solver.hi_lo import TAGS, true_count
from arcade_ecs import DetailsChanged, Event, Finished, System, World, on


class Reading(NamedTuple):
    """The running count and the true count at one moment."""

    running: int
    true: float


def reading(world: World) -> Reading:
    """The count of the cards that the player has seen, which leaves out a hidden hole card."""
    return Reading(*counts_without(hidden_hole(world), world.one(Shoe)))


def counts_without(hidden: Sequence[int], shoe: Shoe) -> tuple[int, float]:
    """The running count and the true count, as if cards of these values were still in the shoe."""
    running = shoe.running
    for value in hidden:
        running -= TAGS[value]
    return running, true_count(running, len(shoe.cards) + len(hidden))


def count_to_play_by(world: World) -> float | None:
    """The true count, or None where the chart alone decides."""
    if world.options.counts:
        return reading(world).true
    posed = world.one(IndexDrill).posed
    return posed.true if posed else None


def number_in(typed: str) -> int | None:
    """The typed number. None with no digit yet, so that a habitual Enter is no wrong answer."""
    return int(typed) if typed.strip("-") else None


def edited(typed: str, action: Type | ChangeBet) -> str:
    """An answer of up to two digits, after one more key. The arrows step it."""
    if isinstance(action, ChangeBet):
        stepped = (number_in(typed) or 0) + action.direction
        return str(min(max(stepped, -99), 99))
    if action.key == "erase":
        return typed[:-1]
    if action.key == "-":
        return typed[1:] if typed.startswith("-") else "-" + typed
    digits = typed.strip("-")
    return typed + action.key if len(digits) < 2 else typed


class AskForCount(System[BlackjackOptions]):
    """Asks for a hidden count between rounds. Betting waits for the answer."""

    def start(self) -> None:
        self.world.spawn(Count(hidden=self.options.ask_count > 0))

    def is_needed(self) -> bool:
        return self.options.counts

    @on(HideCount)
    def hide_or_show(self, _: Event) -> None:
        count = self.world.one(Count)
        count.hidden = not count.hidden
        count.typed = None
        if self.world.one(Table).phase != "betting":
            count.peeked = True

    @on(Finished)
    def ask(self, _: Event) -> None:
        count = self.world.one(Count)
        if count.hidden and self.world.result_count % max(self.options.ask_count, 1) == 0:
            count.typed = ""

    @on(RoundBegan)
    def forget_answer(self, _: Event) -> None:
        count = self.world.one(Count)
        count.answer = None
        count.peeked = False

    @on(Type, ChangeBet, Deal)
    def take_key(self, action: Type | ChangeBet | Deal) -> None:
        count = self.world.one(Count)
        if count.typed is None:
            return
        if not isinstance(action, Deal):
            count.typed = edited(count.typed, action)
            return
        given = number_in(count.typed)
        if given is None:
            return
        truth = reading(self.world).running
        count.answer = (given, truth)
        count.typed = None
        count.asked += 1
        if given == truth:
            count.right += 1
        self.world.emit(DetailsChanged())
