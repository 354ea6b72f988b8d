"""Lays mines: at random, or so that logic alone clears the board."""

from functools import cache, reduce
from operator import or_

from arcade_ecs import Stream
from arcade_mines.solver.grid import Cells, Grid, cells_of, members
from arcade_mines.solver.odds import solve
from arcade_mines.solver.parts import Budget, TooTangled
from arcade_mines.solver.position import Position

DRAWS = 400
DRAWN_CELLS, DRAWN_DENSITY = 600, 0.22
"""Up to these, boards are drawn until one is solvable, since repair makes a board easier."""
REPAIR_WORK = 30_000_000
"""Rounds of repair times the cells of the board, taking every board as at least 2,000 cells."""


def protected(grid: Grid, count: int, start: int, opening: bool) -> Cells:
    """The cells to keep clear for a first click: its neighbours too, if the board has room."""
    area = grid.spread(1 << start)
    return area if opening and count <= (grid.everything & ~area).bit_count() else 1 << start


def random_mines(grid: Grid, count: int, clear: Cells, stream: Stream) -> Cells:
    return cells_of(stream.sample(members(grid.everything & ~clear), count))


def no_guess_mines(grid: Grid, count: int, start: int, stream: Stream) -> Cells | None:
    """A layout that can be cleared from `start`, or None if bounded work finds none."""
    clear, size = protected(grid, count, start, opening=True), grid.width * grid.height
    pool = members(grid.everything & ~clear)
    if size <= DRAWN_CELLS and count <= DRAWN_DENSITY * size:
        for _ in range(DRAWS):
            mines = cells_of(stream.sample(pool, count))
            if not _has_coin_toss(grid, mines, clear) and is_solvable(grid, mines, start):
                return mines
    return _repaired(grid, cells_of(stream.sample(pool, count)), start, clear, stream)


def is_solvable(grid: Grid, mines: Cells, start: int) -> bool:
    """Whether exact reasoning, with the mine count, opens every safe cell."""
    known, numbers = 1 << start, grid.count(mines)
    while True:
        known = _deduce(grid, mines, known)
        if known | mines == grid.everything:
            return True
        opened = known & ~mines
        position = Position(grid, mines.bit_count(), grid.everything & ~opened, opened, numbers)
        try:
            odds = solve(position, known & mines, budget=Budget(20_000))
        except TooTangled:
            return False
        if not odds.safe:
            return False
        known |= odds.safe | odds.mines


def _has_coin_toss(grid: Grid, mines: Cells, clear: Cells) -> bool:
    """Whether a mine could trade places with the cell beside it and change no other number."""
    safe = grid.everything & ~mines
    for along, across in ((1, grid.stride), (grid.stride, 1)):
        tells = safe | safe << across | safe >> across
        free = grid.everything & ~clear
        pairs = (mines ^ mines >> along) & free & free >> along
        if pairs & ~(tells << along) & ~(tells >> 2 * along):
            return True
    return False


def _deduce(grid: Grid, mines: Cells, known: Cells) -> Cells:
    """Extend the known cells by all that follows from one number, or from two together.

    A player subtracts to see that a number has all its mines. With the layout at hand it is
    quicker, and the same thing, to see that it touches no unknown mine.
    """
    spread, everything = grid.spread, grid.everything
    while True:
        unknown, opened = everything & ~known, known & ~mines
        unknown_mines, unknown_safe = unknown & mines, unknown & ~mines
        if not unknown_mines or not unknown_safe:  # The mine count settles the rest.
            return everything
        plain = opened & ~(spread(unknown_mines) & spread(unknown_safe))
        found = spread(plain) & unknown
        if not found and not (found := _pairs(grid, opened & ~plain, unknown_mines, unknown_safe)):
            return known
        known |= found


def _pairs(grid: Grid, clues: Cells, mines: Cells, safe: Cells) -> Cells:
    """Two numbers settle their unshared cells if one's are all mines and the other's safe."""

    def moved(cells: Cells, offset: int) -> Cells:
        return cells << offset if offset > 0 else cells >> -offset

    mine_at = {offset: moved(mines, -offset) for offset in grid.offsets}
    safe_at = {offset: moved(safe, -offset) for offset in grid.offsets}
    found = 0
    for apart, own in _unshared(grid):
        if not (firsts := clues & moved(clues, -apart)):
            continue
        spoils_first = spoils_second = 0
        for offset in own:
            spoils_first |= safe_at[offset]
            spoils_second |= mine_at[-offset]
        if firsts := firsts & ~spoils_first & ~moved(spoils_second, -apart):
            for offset in own:
                found |= moved(firsts, offset) | moved(firsts, apart - offset)
    return found & (mines | safe)


@cache
def _unshared(grid: Grid) -> list[tuple[int, list[int]]]:
    """For each offset at which two numbers overlap, the neighbours that only the first has."""
    offsets = grid.offsets
    return [
        (apart, [offset for offset in offsets if offset - apart not in offsets])
        for apart in sorted({a - b for a in offsets for b in offsets} - {0})
    ]


def _repaired(grid: Grid, mines: Cells, start: int, clear: Cells, stream: Stream) -> Cells | None:
    """Solve, and move mines wherever that sticks. Then start again, until a run needs no move."""
    known, changed = 1 << start, False
    for _ in range(REPAIR_WORK // max(grid.width * grid.height, 2000)):
        known = _deduce(grid, mines, known)
        if known != grid.everything:
            mines, changed = _loosened(grid, mines, known, clear, stream), True
        elif changed:
            known, changed = 1 << start, False
        else:
            return mines
    return None


def _loosened(grid: Grid, mines: Cells, known: Cells, clear: Cells, stream: Stream) -> Cells:
    """Empty or fill the unknown cells of some stuck numbers, trading with cells far from them."""
    unknown, opened = grid.everything & ~known, known & ~mines
    stuck = members(opened & grid.spread(unknown))
    if stuck:
        chosen = stream.sample(stuck, 1 + len(stuck) // 40)
        patches = [grid.around(clue) & unknown for clue in chosen]
    else:  # Mines wall the rest in, so breach the wall.
        patches = [1 << stream.choice(members(known & mines & grid.spread(unknown)))]
    to_empty = to_fill = 0
    for patch in patches:
        if stream.random() * patch.bit_count() < (patch & mines).bit_count() and patch & ~mines:
            to_fill |= patch & ~mines
        else:
            to_empty |= patch & mines
    surplus = to_empty.bit_count() - to_fill.bit_count()
    partners = (~mines if surplus > 0 else mines) & ~clear & ~reduce(or_, patches)
    # Trading among the last few unknown cells could go round for ever.
    nearby = unknown if stream.random() < 0.8 else 0
    for region in (unknown & ~grid.spread(opened), nearby, grid.everything):
        if (pool := partners & region).bit_count() >= abs(surplus):
            return mines ^ to_empty ^ to_fill ^ cells_of(stream.sample(members(pool), abs(surplus)))
    return mines
