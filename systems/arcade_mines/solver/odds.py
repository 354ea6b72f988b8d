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
    mines: Cells
    """Hidden cells that are certainly mines."""
    safe: Cells
    frontier: dict[int, float]
    """The chance of a mine in each uncertain cell that touches a number."""
    interior: Cells
    """The other uncertain cells, which all have the chance `elsewhere`."""
    elsewhere: float
    log_layouts: float

    def chance(self, index: int) -> float:
        if index in self.frontier:
            return self.frontier[index]
        return self.elsewhere if self.interior >> index & 1 else float(self.mines >> index & 1)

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
    """The odds, taking these cells as known. Raises Impossible or TooTangled."""
    budget, memo = budget or Budget(position.steps), {} if memo is None else memo
    mines, safe = position.obvious(mines, safe)
    unknown = position.hidden & ~(mines | safe)
    parts = []
    for clues in connected(open_clues(position, mines, unknown)):
        if clues not in memo:
            memo[clues] = Part(clues, budget)
        parts.append(memo[clues])
    interior = unknown & ~position.grid.spread(position.clues)
    spare = position.mines - mines.bit_count() - sum(part.fewest for part in parts)

    # before[i][n]: layouts of the first i parts with n mines above their fewest.
    before = [[1]]
    for part in parts:
        budget.spend(len(before[-1]) * len(part.ways) * (1 + len(before[-1]) // 100))
        before.append(_convolved(before[-1], part.ways))
    size = interior.bit_count()
    onward, log_scale = _interior_ways(size, spare, len(before[-1]))
    weighted = list(map(mul, before.pop(), onward))
    total = sum(weighted)
    if not total:
        raise Impossible
    interior_mines = sum(ways * (spare - n) for n, ways in enumerate(weighted))
    if interior_mines == 0:
        safe, interior = safe | interior, 0
    elif interior_mines == total * size:
        mines, interior = mines | interior, 0

    frontier: dict[int, float] = {}
    for part in reversed(parts):
        earlier, ways = before.pop(), part.ways
        weights = [sum(map(mul, earlier, onward[n:])) for n in range(len(ways))]
        onward = [sum(map(mul, ways, onward[n : n + len(ways)])) for n in range(len(earlier))]
        for group, count in zip(part.groups, part.mines_by_group(weights), strict=True):
            if count == 0:
                safe |= cells_of(group)
            elif count == (whole := total * len(group)):
                mines |= cells_of(group)
            else:
                frontier.update(dict.fromkeys(group, count / whole))
    elsewhere = interior_mines / (total * size) if interior else 0.0
    return Odds(mines, safe, frontier, interior, elsewhere, log(total) + log_scale)


def open_clues(position: Position, mines: Cells, unknown: Cells) -> list[Clue]:
    """What each number that touches an unknown cell still needs. The others must be met."""
    grid = position.grid
    active = position.clues & grid.spread(unknown)
    if differing(grid.count(mines), position.numbers) & position.clues & ~active:
        raise Impossible
    origin, window, clues = grid.origin, grid.window, []
    for index in members(active):
        corner = index - origin
        need = position.number(index) - (mines >> corner & window).bit_count()
        clues.append((need, tuple([corner + n for n in _offsets(unknown >> corner & window)])))
    return clues


_offsets = lru_cache(4096)(members)


def _convolved(first: Sequence[int], second: Sequence[int]) -> list[int]:
    sums = [0] * (len(first) + len(second) - 1)
    for start, factor in enumerate(second):
        for n, value in enumerate(first, start):
            sums[n] += factor * value
    return sums


def _interior_ways(size: int, spare: int, count: int) -> tuple[list[int], float]:
    """comb(size, spare - n) for each n below `count`, up to a factor whose log is returned.

    On a large board the coefficients have thousands of digits, and their ratios only a few.
    """
    fewest, most = max(spare - count + 1, 0), min(spare, size)
    if fewest > most:
        raise Impossible
    weight = 1
    for mines in range(fewest + 1, most + 1):
        weight *= mines
    log_comb = lgamma(size + 1) - lgamma(fewest + 1) - lgamma(size - fewest + 1)
    ways, log_scale = [0] * count, log_comb - log(weight)
    for mines in range(fewest, most + 1):
        ways[spare - mines] = weight
        weight = weight * (size - mines) // (mines + 1)
    return ways, log_scale
