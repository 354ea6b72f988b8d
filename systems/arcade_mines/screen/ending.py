"""The lines under a finished board: its figures, and why the game was lost."""

from functools import cached_property
from typing import Any, NamedTuple

from arcade_ecs import Outcome, Text, View, World, percent, wrap
from arcade_mines.components import Board, Cell, Flagged, indexes_with
from arcade_mines.rules.figures import figures
from arcade_mines.screen.words import NARROW, WIDE, joined
from arcade_mines.solver.grid import Place, members
from arcade_mines.solver.position import Position
from arcade_mines.solver.tutor import TANGLED, odds_of


def misled_by_flag(world: World) -> bool:
    """Whether a number beside the fatal cell looked complete, which takes a wrong flag."""
    board = world.one(Board)
    flags = set(indexes_with(world, Flagged))
    assert board.exploded is not None
    for index in board.neighbours(board.exploded):
        cell = world.get(board.cells[index], Cell)
        if cell.open and cell.number == len(flags.intersection(board.neighbours(index))):
            return True
    return False


class Verdict(NamedTuple):
    """Why a game was lost."""

    sentence: str
    brief: str
    """The same in 24 columns."""
    safe: frozenset[Place] = frozenset()
    """The cells that could have been opened with no risk."""


def missed_start(start: Place) -> Verdict:
    sentence = "The board gave a safe cell to start from (✓)."
    return Verdict(sentence, "The start (✓) was safe", frozenset({start}))


def verdict(position: Position, fatal: Place, wrong_flag: bool) -> Verdict:
    """Why opening the fatal cell lost. `View.think` calls this, and passes no keywords."""
    found = _verdict_by_the_odds(position, fatal, wrong_flag=wrong_flag)
    if wrong_flag:
        blame = "A wrong flag caused it."
        return found._replace(sentence=f"{blame} {found.sentence}", brief=blame)
    return found


def _verdict_by_the_odds(position: Position, fatal: Place, *, wrong_flag: bool) -> Verdict:
    odds = odds_of(position)
    if odds is None:
        return Verdict(TANGLED, "Too tangled to judge")
    chance = odds.chance(position.grid.index(*fatal))
    risk = percent(chance)
    yours = "was a certain mine" if chance == 1 else f"had a risk of {risk}"
    if odds.safe:
        safe = frozenset(map(position.grid.point, members(odds.safe)))
        sentence = f"The numbers proved each ✓ safe. Your cell {yours}."
        return Verdict(sentence, "Each ✓ was proved safe", safe)
    forced = "No cell was certain" if wrong_flag else "The guess was forced"
    sentence = f"{forced}, and your cell {yours}."
    least_risk = percent(odds.lowest())
    if least_risk != risk:
        sentence += f" The safest had {least_risk}."
    return Verdict(sentence, f"Forced guess, {risk} risk")


class Ending:
    """Lays out the lines under a finished board. The figures are worked out only once."""

    def __init__(self, view: View[Any]) -> None:
        self._view = view

    @cached_property
    def _figures(self) -> dict[str, Any]:
        return figures(self._view.world)

    def lines(self, verdict: Verdict | None, width: int, height: int) -> list[Text]:
        """Why the game ended, and its figures if the player wants them."""
        if self._view.shows_details:
            return self._with_figures(verdict, width, height)
        if width < NARROW:  # The arcade has no room for its own hints.
            return [*self._why(verdict, width, height - 1), self._hints()]
        return self._why(verdict, width, height)

    def _hints(self) -> Text:
        keys = self._view.keys
        names = [name for name in (*self._view.hints()[:1], "details") if keys.get(name)]
        return joined([[(keys[name], "bold"), (f" {name}", "dim")] for name in names], "  ")

    def _why(self, verdict: Verdict | None, width: int, height: int) -> list[Text]:
        if verdict:
            return _why_lost(verdict, width, height)
        result = self._view.world.result
        if result and result.outcome is Outcome.WON:
            return ["Every safe cell is open."]
        return []

    def _with_figures(self, verdict: Verdict | None, width: int, height: int) -> list[Text]:
        parts = _captioned(self._figures, width)
        pace = []
        if seconds := self._figures["heading_for"]:
            pace.append([("heading for ", "dim"), (f"{seconds:.1f} s", "bold")])

        lines: list[Text]
        if width >= WIDE:
            lines = [joined(parts + pace, "   ")]
            if verdict:
                lines += _why_lost(verdict, width, height - 1)
        else:
            three_bv, rate, clicks, efficiency = parts
            lines = [[*three_bv, " ", *rate], [*clicks, " ", *efficiency]]
            if verdict:
                lines.append([(verdict.brief, "yellow")])
            lines += pace
        return lines


def _why_lost(verdict: Verdict, width: int, height: int) -> list[Text]:
    """The whole sentence if it fits, and otherwise the brief one."""
    in_full: list[Text] = list(wrap([(verdict.sentence, "yellow")], width))
    return in_full if len(in_full) <= height else [[(verdict.brief, "yellow")]]


def _captioned(found: dict[str, Any], width: int) -> list[list[tuple[str, str]]]:
    """3BV, 3BV/s, clicks and efficiency, each with its caption."""
    done = found["3bv_solved"]
    total = found["3bv"]
    rate = found["3bv_per_second"]
    clicks = str(found["clicks"])
    width_for_kinds = WIDE + (44 if found["heading_for"] else 20)
    if width >= width_for_kinds:
        clicks += " ({left_clicks} left, {right_clicks} right, {chord_clicks} chord)".format(
            **found
        )
    efficiency_caption = "efficiency" if width >= 30 else "eff"
    values = {
        "3BV": str(total) if done == total else f"{done}/{total}",
        "3BV/s": "-" if rate is None else f"{rate:.2f}",
        "clicks": clicks,
        efficiency_caption: f"{found['efficiency']:.0%}",
    }
    return [[(f"{name} ", "dim"), (value, "bold")] for name, value in values.items()]
