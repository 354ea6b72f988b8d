"""The record between each two names at one level, whoever sat first."""

from collections.abc import Mapping, Sequence
from typing import Any

from arcade_cards.duel.components import Table
from arcade_cards.duel.options import bot_name
from arcade_ecs import Outcome, Played, Statistics, World

MOST_PAIRS = 20


def details_of(world: World) -> dict[str, object]:
    """What is stored with a round's result, for the statistics and the medals."""
    assert world.result
    options = world.options
    first, second = options.players
    winners = {Outcome.WON: first, Outcome.LOST: second, Outcome.DRAW: None}
    details: dict[str, object] = {
        "players": options.players,
        "winner": winners[world.result.outcome],
        "ends_match": world.over,
        "vs_computer": options.vs_computer,
        "rival": options.rival,
    }
    if options.vs_computer:
        moves = world.one(Table).moves
        details["first_to"] = options.first_to
        details["moves"] = [[*move.position, move.hit] for move in moves if move.seat == 0]
    return details


class DuelStatistics(Statistics):
    """The record between each two names at one level, whoever sat first."""

    revision = 2

    def add(self, played: Played) -> None:
        first, second = played.details["players"]
        shown = {first: first, second: second}
        if played.details.get("vs_computer"):
            shown[second] = bot_name(second)
        names = sorted(shown.values(), key=str.upper)
        empty = {"rounds": [0, 0], "matches": [0, 0], "draws": 0}
        pair = self.summary.setdefault("\n".join(names).upper(), empty)
        pair["names"] = names
        winner = played.details["winner"]
        if winner is None:
            pair["draws"] += 1
            return
        side = names.index(shown[winner])
        pair["rounds"][side] += 1
        if played.details.get("ends_match"):
            pair["matches"][side] += 1

    def tables(self) -> Sequence[Sequence[Sequence[str]]]:
        pairs = sorted(self.summary.values(), key=lambda pair: -sum(pair["rounds"]))
        if not pairs:
            return []
        rows = [_row_of_pair(pair) for pair in pairs[:MOST_PAIRS]]
        return [[("rounds won", "matches", "draws"), *rows]]


def _row_of_pair(pair: Mapping[str, Any]) -> tuple[str, str, str]:
    """The rounds, matches and draws of two players, with the leader first."""
    names = pair["names"]
    wins = pair["rounds"]
    sides = (0, 1) if wins[0] >= wins[1] else (1, 0)
    gap = ": " if any(name[-1].isdigit() for name in names) else " "
    rounds = ", ".join(f"{names[side]}{gap}{wins[side]}" for side in sides)
    matches = "–".join(str(pair["matches"][side]) for side in sides)
    return rounds, matches, str(pair["draws"])
