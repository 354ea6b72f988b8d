"""The lines under a finished board: its figures, and why the game was lost."""

from functools import cached_property
from typing import Any, NamedTuple

from arcade_ecs import Text, View, World, percent, wrap
from arcade_mines.components import Board, Cell, Flagged, indexes_with
from arcade_mines.rules.figures import figures
from arcade_mines.screen.words import WIDE
from arcade_mines.solver.grid import Place, members
from arcade_mines.solver.position import Position
from arcade_mines.solver.tutor import TANGLED, odds_of


def misled_by_flag(world: World) -> bool:
    """Whether a number beside the fatal cell looked complete, which takes a wrong flag."""
    board, flags = world.one(Board), set(indexes_with(world, Flagged))
    assert board.exploded is not None
    return any(
        (cell := world.get(board.cells[index], Cell)).open
        and cell.number == len(flags.intersection(board.neighbours(index)))
        for index in board.neighbours(board.exploded)
    )


class Verdict(NamedTuple):
    sentence: str
    brief: str
    """The same in 24 columns."""
    safe: frozenset[Place] = frozenset()


def missed_start(start: Place) -> Verdict:
    sentence = "The board gave a safe cell to start from (✓)."
    return Verdict(sentence, "The start (✓) was safe", frozenset({start}))


def verdict(position: Position, fatal: Place, wrong_flag: bool) -> Verdict:
    grid, odds = position.grid, odds_of(position)
    blame = "A wrong flag caused it. " if wrong_flag else ""
    if odds is None:
        return Verdict(blame + TANGLED, blame.strip() or "Too tangled to judge")
    chance = odds.chance(grid.index(*fatal))
    risk = percent(chance)
    yours = "was a certain mine" if chance == 1 else f"had a risk of {risk}"
    if odds.safe:
        sentence, brief = (
            f"The numbers proved each ✓ safe. Your cell {yours}.",
            "A safe cell was there",
        )
    else:
        best = percent(odds.lowest())
        better = f" The safest had {best}." if best != risk else ""
        forced = "No cell was certain" if wrong_flag else "The guess was forced"
        sentence = f"{forced}, and your cell {yours}.{better}"
        brief = f"Forced guess, {risk} risk"
    safe = frozenset(map(grid.point, members(odds.safe)))
    return Verdict(blame + sentence, blame.strip() or brief, safe)


class Ending:
    def __init__(self, view: View[Any]) -> None:
        self._view = view

    @cached_property
    def _figures(self) -> dict[str, Any]:
        return figures(self._view.world)

    def lines(self, verdict: Verdict | None, width: int, height: int) -> list[Text]:
        """The figures, and why the game was lost."""
        parts = _captioned(self._figures, width)
        pace = self._figures["heading_for"]
        heading = [[("heading for ", "dim"), (f"{pace:.1f} s", "bold")]] if pace else []
        if width >= WIDE:
            parts += heading
            lines: list[Text] = [[span for part in parts for span in (("   ", ""), *part)][1:]]
            if verdict:
                why = wrap([(verdict.sentence, "yellow")], width)
                lines += why if len(why) < height else [[(verdict.brief, "yellow")]]
        else:
            lines = [[*parts[0], " ", *parts[1]], [*parts[2], " ", *parts[3]]]
            lines += [[(verdict.brief, "yellow")]] if verdict else []
            lines += heading
        return lines


def _captioned(found: dict[str, Any], width: int) -> list[list[tuple[str, str]]]:
    done, total, rate = found["3bv_solved"], found["3bv"], found["3bv_per_second"]
    kinds = " ({left_clicks} left, {right_clicks} right, {chord_clicks} chord)".format(**found)
    has_room = width >= WIDE + (44 if found["heading_for"] else 20)
    values = {
        "3BV": str(total) if done == total else f"{done}/{total}",
        "3BV/s": "-" if rate is None else f"{rate:.2f}",
        "clicks": f"{found['clicks']}{kinds if has_room else ''}",
        "efficiency" if width >= 30 else "eff": f"{found['efficiency']:.0%}",
    }
    return [[(f"{name} ", "dim"), (value, "bold")] for name, value in values.items()]
