"""What is stored with each round, and the statistics and medals that are made from it.

Only a round against the computer stores the moves that the medals need.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from arcade_cards.duel.components import Table
from arcade_cards.duel.options import bot_name
from arcade_cards.duel.rivals import RIVALS
from arcade_cards.duel.solver import Move, Position, mistakes
from arcade_ecs import Medal, Outcome, Played, Statistics, World

MOST_PAIRS = 20
SHORTEST_MATCH = 5
"""The fewest wins of a match that counts."""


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
        if "players" not in played.details:  # An old result has no details.
            return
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


def _won_match_against(rival: str, played: Played) -> bool:
    details = played.details
    is_match = details["ends_match"] and details.get("first_to", 0) >= SHORTEST_MATCH
    return is_match and details["rival"] == rival and played.outcome is Outcome.WON


def _moves(played: Played) -> list[Move]:
    """The person's moves in a round against the computer."""
    return [
        Move(0, Position(tuple(mine), tuple(theirs), stood, scoring), hit)
        for mine, theirs, stood, scoring, hit in played.details.get("moves", ())
    ]


def _all_right(moves: list[Move]) -> bool | None:
    """Whether no move was a mistake. None for no moves, which neither adds to a run nor ends it."""
    if not moves:
        return None
    return not mistakes(moves)


def _is_hard_choice(move: Move) -> bool:
    """Whether the fair computer would get this choice wrong."""
    fair_move = move._replace(hit=RIVALS["fair"](move.position))
    return bool(mistakes([fair_move]))


def _made_no_mistake(played: Played) -> bool | None:
    return _all_right(_moves(played))


def _got_hard_choices_right(played: Played) -> bool | None:
    return _all_right([move for move in _moves(played) if _is_hard_choice(move)])


def _match_medal(name: str, rival: str) -> Medal:
    task = f"beat the {rival} rival, first to {SHORTEST_MATCH}"
    return Medal(name, task, partial(_won_match_against, rival))


MEDALS = (
    _match_medal("Contender", "easy"),
    Medal("Steady", "play 10 rounds with no mistake", _made_no_mistake, 10),
    _match_medal("Challenger", "fair"),
    Medal("Sharp eye", "get 5 hard choices right in a row", _got_hard_choices_right, 5),
    _match_medal("Giant killer", "perfect"),
    Medal("Flawless", "play 40 rounds with no mistake", _made_no_mistake, 40),
)
