"""Tips and reviews in plain words. They run the solver, so the view asks through `think`."""

from collections.abc import Sequence
from fractions import Fraction

from arcade_cards.art.palette import CHALK, GOLD
from arcade_cards.duel.solver import Move, Position, chances, mistakes, total, values
from arcade_ecs import Text

_PLAYS = {True: "Hitting", False: "Standing"}


def percentages(shares: Sequence[Fraction]) -> list[int]:
    """The nearest whole numbers that add up to 100. What can happen gets at least 1."""
    whole = [max(round(100 * share), 1) if share else 0 for share in shares]
    while sum(whole) != 100:
        step = -1 if sum(whole) > 100 else 1
        errors = {
            place: step * (whole[place] - 100 * share)
            for place, share in enumerate(shares)
            if share and whole[place] + step != 0
        }
        least_harmed = min(errors, key=errors.__getitem__)
        whole[least_harmed] += step
    return whole


def odds(position: Position, *, hit: bool) -> str:
    win, draw, loss = percentages(chances(position, hit=hit))
    return f"win {win}%, draw {draw}%, lose {loss}%"


def tip(position: Position) -> list[Text]:
    found = values(position)
    hit = found.should_hit
    best = "hit" if hit else "stand"
    other = "stand" if hit else "hit"
    if found.hit == found.stand:
        best = "either"
    return [
        [(f"Tip: {best}. ", f"{GOLD} bold"), f"You {odds(position, hit=hit)}."],
        [(f"If you {other}: {odds(position, hit=not hit)}.", CHALK)],
    ]


def review(moves: tuple[Move, ...], names: Sequence[str]) -> list[Text]:
    """The costliest mistake of a round, with the chances of both moves."""
    found = mistakes(moves)
    if not found:
        return [[("No mistakes.", CHALK)]]
    seat, position, hit = found[0]
    did = "hit" if hit else "stood"
    mine = total(position.mine, position.scoring)
    theirs = total(position.theirs, position.scoring)
    return [
        [("Costliest mistake: ", GOLD), f"{names[seat]} {did} on {mine} against {theirs}."],
        [(f"{_PLAYS[hit]}: {odds(position, hit=hit)}.", CHALK)],
        [f"{_PLAYS[not hit]}: {odds(position, hit=not hit)}."],
    ]
