"""What is stored with each result, for the statistics."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from arcade_cards.blackjack.components import (
    Coach,
    Count,
    Countdown,
    Hand,
    Ramp,
    Stake,
    Table,
    worth,
)
from arcade_cards.blackjack.options import QUIZZES
from arcade_cards.blackjack.rules.count_drills import PACES
from arcade_ecs import World


class StoredDecision(NamedTuple):
    """A graded decision. A result's details hold it as a list of these fields."""

    kind: str
    number: int
    up: int
    best: str
    right: bool
    cost_cents: float


def _stored_decisions(details: Mapping[str, Any]) -> list[StoredDecision]:
    return [StoredDecision(*fields) for fields in details.get("decisions", ())]


def details_of(world: World) -> dict[str, object]:
    """What is stored with a round's result. Amounts are in money, and not in cents."""
    table = world.one(Table)
    stakes = [stake.bet for _, stake in world.query(Stake)]
    staked = 0 if world.options.drills else sum(stakes) + table.insurance
    details: dict[str, object] = {
        "staked": staked / 100,
        "gain": table.gain / 100,
        "bankroll": worth(world) / 100,
        "hands": len(stakes),
    }
    if world.options.drills:
        details |= _drill_details(world)
    elif not world.over:
        details |= _bet_details(world)
    details |= _decision_details(world)
    count = world.one(Count)
    if count.answer and not count.peeked:
        given, truth = count.answer
        details["count_right"] = given == truth
    return details


def _drill_details(world: World) -> dict[str, object]:
    drill = world.options.drill
    if drill not in QUIZZES or world.over:
        return {}
    if drill != "deck":
        return {"drill": drill}
    deck = world.one(Countdown)
    return {"drill": drill, "pace": PACES[deck.pace].name, "took_ms": deck.took_ms}


def _bet_details(world: World) -> dict[str, object]:
    """The bet, with a counter's edge, or else the rules by which to look up the chart's edge."""
    options = world.options
    details: dict[str, object] = {"bet": world.one(Table).opening_bet / 100}
    if options.coach:
        details["coached"] = True
    if how := _how_the_bet_grew(world):
        details["how"] = how
    placed = world.one(Ramp).placed
    if not placed:
        details["rules"] = list(options.rules)
        return details
    if placed.own and options.coach and options.spreads:
        details["bet_right"] = placed.right
    details["edge"] = round(placed.edge, 6)
    return details


def _how_the_bet_grew(world: World) -> str:
    """What let a round win more than its bet, such as `2 hands, doubled`."""
    hands = [hand for _, (hand, _) in world.query(Hand, Stake)]
    doubles = sum(stake.closed_by == "double" for _, stake in world.query(Stake))
    ways = []
    if hands[0].blackjack:
        ways.append("blackjack")
    if len(hands) > 1:
        ways.append(f"{len(hands)} hands")
    if doubles:
        ways.append("doubled" if doubles == 1 else f"{doubles} doubled")
    return ", ".join(ways)


def _decision_details(world: World) -> dict[str, object]:
    lessons = world.one(Coach).lessons
    if not lessons:
        return {}
    decisions = []
    for lesson in lessons:
        row, up = lesson.case
        grade = lesson.grade
        best = grade.chart or grade.best
        cost_cents = 0 if world.options.drills else grade.cost_cents
        decisions.append(
            list(StoredDecision(row.kind, row.number, up, best, lesson.right, cost_cents))
        )
    by_index = [lesson.grade.index is not None for lesson in lessons]
    if any(by_index):
        return {"decisions": decisions, "by_index": by_index}
    return {"decisions": decisions}
