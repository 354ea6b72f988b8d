"""The medals. Only a round against the computer stores what they need."""

from functools import partial

from arcade_cards.duel.rivals import RIVALS
from arcade_cards.duel.solver import Move, Position, mistakes
from arcade_ecs import Medal, Outcome, Played

SHORTEST_MATCH = 5
"""The fewest wins of a match that counts."""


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
