"""Exact mine probabilities. Layouts are counted in whole numbers, and divided only at the end."""

from collections.abc import Sequence
from functools import lru_cache
from math import lgamma, log
from operator import mul
from typing import NamedTuple

from arcade_mines.solver.grid import Cells, cells_of, differing, members
from arcade_mines.solver.parts import Budget, Clue, Impossible, Part, connected
from arcade_mines.solver.position import Position

Memo = dict[tuple[Clue, ...], Part]
"""Parts that were counted already, to share between positions that differ little."""


class Odds(NamedTuple):
    """The chance of a mine in every hidden cell."""

    mines: Cells
    """Hidden cells that are certainly mines."""
    safe: Cells
    frontier: dict[int, float]
    """The chance of a mine in each uncertain cell that touches a number."""
    interior: Cells
    """The other uncertain cells, which all have the chance `elsewhere`."""
    elsewhere: float
    log_layouts: float
    """The natural logarithm of the number of layouts that fit."""

    def chance(self, index: int) -> float:
        if index in self.frontier:
            return self.frontier[index]
        if self.interior >> index & 1:
            return self.elsewhere
        return 1.0 if self.mines >> index & 1 else 0.0

    def lowest(self) -> float:
        """The least chance of any uncertain cell."""
        return min([*self.frontier.values(), self.elsewhere if self.interior else 1.0])


def solve(
    position: Position,
    mines: Cells = 0,
    safe: Cells = 0,
    budget: Budget | None = None,
    memo: Memo | None = None,
) -> Odds:
    """The odds, taking `mines` and `safe` as known. Raises Impossible or TooTangled."""
    if budget is None:
        budget = Budget(position.steps)
    if memo is None:
        memo = {}
    mines, safe = position.obvious(mines, safe)
    unknown = position.hidden & ~(mines | safe)
    parts = _counted_parts(open_clues(position, mines, unknown), budget, memo)
    interior = unknown & ~position.grid.spread(position.clues)
    interior_size = interior.bit_count()
    spare_mines = position.mines - mines.bit_count() - sum(part.fewest for part in parts)

    # Forwards. before[i][n] counts the layouts of the first i parts with n of the spare mines.
    before = [[1]]
    for part in parts:
        budget.spend(len(before[-1]) * len(part.ways) * (1 + len(before[-1]) // 100))
        before.append(_convolved(before[-1], part.ways))

    # The interior takes the spare mines that the frontier leaves.
    frontier_ways = before.pop()
    onward, log_scale = _interior_ways(interior_size, spare_mines, len(frontier_ways))
    whole_board_ways = list(map(mul, frontier_ways, onward))
    total = sum(whole_board_ways)
    if not total:
        raise Impossible
    interior_mines = sum(ways * (spare_mines - n) for n, ways in enumerate(whole_board_ways))
    if interior_mines == 0:
        safe |= interior
        interior = 0
    elif interior_mines == total * interior_size:
        mines |= interior
        interior = 0

    # Backwards. onward[n] counts the ways to fill what follows a part, with n spare mines used.
    frontier: dict[int, float] = {}
    for part in reversed(parts):
        earlier = before.pop()
        ways = part.ways
        weights = [sum(map(mul, earlier, onward[n:])) for n in range(len(ways))]
        onward = [sum(map(mul, ways, onward[n : n + len(ways)])) for n in range(len(earlier))]
        for group, count in zip(part.groups, part.mines_by_group(weights), strict=True):
            count_if_always_full = total * len(group)
            if count == 0:
                safe |= cells_of(group)
            elif count == count_if_always_full:
                mines |= cells_of(group)
            else:
                frontier.update(dict.fromkeys(group, count / count_if_always_full))
    elsewhere = interior_mines / (total * interior_size) if interior else 0.0
    return Odds(mines, safe, frontier, interior, elsewhere, log(total) + log_scale)


def _counted_parts(clues: Sequence[Clue], budget: Budget, memo: Memo) -> list[Part]:
    parts = []
    for part_clues in connected(clues):
        if part_clues not in memo:
            memo[part_clues] = Part(part_clues, budget)
        parts.append(memo[part_clues])
    return parts


def open_clues(position: Position, mines: Cells, unknown: Cells) -> list[Clue]:
    """A clue for each number that touches an unknown cell.

    Raises Impossible if any other number does not have exactly its mines.
    """
    grid = position.grid
    active = position.clues & grid.spread(unknown)
    if differing(grid.count(mines), position.numbers) & position.clues & ~active:
        raise Impossible
    origin = grid.origin
    window = grid.window
    clues = []
    for index in members(active):
        corner = index - origin
        need = position.number(index) - (mines >> corner & window).bit_count()
        offsets = _cached_members(unknown >> corner & window)
        clues.append((need, tuple([corner + offset for offset in offsets])))
    return clues


_cached_members = lru_cache(4096)(members)


def _convolved(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """The layouts of two independent regions together, by their total of mines."""
    sums = [0] * (len(first) + len(second) - 1)
    for start, factor in enumerate(second):
        for n, value in enumerate(first, start):
            sums[n] += factor * value
    return sums


def _interior_ways(size: int, spare: int, count: int) -> tuple[list[int], float]:
    """comb(size, spare - n) for each n below `count`, up to a factor whose log is returned.

    On a large board the coefficients have thousands of digits, and their ratios only a few.
    """
    fewest = max(spare - count + 1, 0)
    most = min(spare, size)
    if fewest > most:
        raise Impossible
    weight = 1
    for mines in range(fewest + 1, most + 1):
        weight *= mines
    log_comb = lgamma(size + 1) - lgamma(fewest + 1) - lgamma(size - fewest + 1)
    log_scale = log_comb - log(weight)
    ways = [0] * count
    for mines in range(fewest, most + 1):
        ways[spare - mines] = weight
        weight = weight * (size - mines) // (mines + 1)
    return ways, log_scale
