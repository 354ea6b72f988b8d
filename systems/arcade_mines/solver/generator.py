"""Lays mines: at random, or so that logic alone clears the board.

A day's board must be the same for ever, so the order of the random draws here must not change.
"""

from functools import cache, reduce
from operator import or_

from arcade_ecs import Stream
from arcade_mines.solver.grid import Cells, Grid, cells_of, members, members_of_dense
from arcade_mines.solver.odds import solve
from arcade_mines.solver.parts import Budget, TooTangled
from arcade_mines.solver.position import Position

DRAWS = 400
DRAWN_CELLS = 600
DRAWN_DENSITY = 0.22
"""Up to that size and density, that many random boards are tried before one is repaired, since
repair makes a board easier."""
REPAIR_WORK = 30_000_000
"""Rounds of repair times the cells of the board, taking every board as at least 2,000 cells."""


def protected(grid: Grid, count: int, start: int, *, opening: bool) -> Cells:
    """The cells to keep clear for a first click. An opening takes its neighbours, if they fit."""
    area = grid.spread(1 << start)
    has_room = count <= (grid.everything & ~area).bit_count()
    return area if opening and has_room else 1 << start


def random_mines(grid: Grid, count: int, clear: Cells, stream: Stream) -> Cells:
    return cells_of(stream.sample(members_of_dense(grid.everything & ~clear), count))


def no_guess_mines(grid: Grid, count: int, start: int, stream: Stream) -> Cells | None:
    """A layout that can be cleared from `start`, or None if bounded work finds none."""
    clear = protected(grid, count, start, opening=True)
    size = grid.width * grid.height
    pool = members(grid.everything & ~clear)
    if size <= DRAWN_CELLS and count <= DRAWN_DENSITY * size:
        for _ in range(DRAWS):
            mines = cells_of(stream.sample(pool, count))
            if not _has_coin_toss(grid, mines, clear) and is_solvable(grid, mines, start):
                return mines
    return _repaired(grid, cells_of(stream.sample(pool, count)), start, clear, stream)


def is_solvable(grid: Grid, mines: Cells, start: int) -> bool:
    """Whether exact reasoning, with the mine count, opens every safe cell."""
    known = 1 << start
    numbers = grid.count(mines)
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
    movable = grid.everything & ~clear
    for along, across in ((1, grid.stride), (grid.stride, 1)):
        pairs = (mines ^ mines >> along) & movable & movable >> along
        # Only a number among the three cells beyond either end of a pair tells its cells apart.
        number_in_three = safe | safe << across | safe >> across
        if pairs & ~(number_in_three << along) & ~(number_in_three >> 2 * along):
            return True
    return False


def _deduce(grid: Grid, mines: Cells, known: Cells) -> Cells:
    """Extend the known cells by all that follows from one number, or from two together.

    A player subtracts to see that a number has all its mines. With the layout at hand it is
    quicker, and the same thing, to see that it touches no unknown mine.
    """
    spread = grid.spread
    everything = grid.everything
    while True:
        unknown = everything & ~known
        opened = known & ~mines
        unknown_mines = unknown & mines
        unknown_safe = unknown & ~mines
        if not unknown_mines or not unknown_safe:  # The mine count settles the rest.
            return everything
        touching_both = opened & spread(unknown_mines) & spread(unknown_safe)
        found = spread(opened & ~touching_both) & unknown
        if not found:
            found = _settled_by_pairs(grid, touching_both, unknown_mines, unknown_safe)
        if not found:
            return known
        known |= found


def _settled_by_pairs(grid: Grid, clues: Cells, mines: Cells, safe: Cells) -> Cells:
    """The unknown cells that two overlapping numbers settle.

    They settle their unshared cells if the first number's are all mines and the second's all safe.
    """

    def moved(cells: Cells, offset: int) -> Cells:
        return cells << offset if offset > 0 else cells >> -offset

    mine_at = {offset: moved(mines, -offset) for offset in grid.offsets}
    safe_at = {offset: moved(safe, -offset) for offset in grid.offsets}
    found = 0
    for apart, own_offsets in _unshared(grid):
        firsts = clues & moved(clues, -apart)
        if not firsts:
            continue
        first_has_safe_cell = 0
        second_has_mine = 0
        for offset in own_offsets:
            first_has_safe_cell |= safe_at[offset]
            second_has_mine |= mine_at[-offset]
        firsts &= ~first_has_safe_cell & ~moved(second_has_mine, -apart)
        if firsts:
            for offset in own_offsets:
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
    known = 1 << start
    has_moved_mines = False
    for _ in range(REPAIR_WORK // max(grid.width * grid.height, 2000)):
        known = _deduce(grid, mines, known)
        if known != grid.everything:
            mines = _with_mines_moved(grid, mines, known, clear, stream)
            has_moved_mines = True
        elif has_moved_mines:
            known = 1 << start
            has_moved_mines = False
        else:
            return mines
    return None


def _with_mines_moved(
    grid: Grid, mines: Cells, known: Cells, clear: Cells, stream: Stream
) -> Cells:
    """Empty or fill the unknown cells of some stuck numbers, trading with cells far from them."""
    unknown = grid.everything & ~known
    opened = known & ~mines
    stuck = members(opened & grid.spread(unknown))
    if stuck:
        chosen = stream.sample(stuck, 1 + len(stuck) // 40)
        patches = [grid.around(clue) & unknown for clue in chosen]
    else:  # Mines wall the rest in, so breach the wall.
        wall = known & mines & grid.spread(unknown)
        patches = [1 << stream.choice(members(wall))]

    to_empty = 0
    to_fill = 0
    for patch in patches:
        # The fuller a patch is, the likelier it is to be filled.
        fills = stream.random() * patch.bit_count() < (patch & mines).bit_count()
        if fills and patch & ~mines:
            to_fill |= patch & ~mines
        else:
            to_empty |= patch & mines

    # Other cells take or give the difference, so that the mine count stays.
    surplus = to_empty.bit_count() - to_fill.bit_count()
    partners = ~mines if surplus > 0 else mines
    partners &= ~clear & ~reduce(or_, patches)
    interior = unknown & ~grid.spread(opened)
    # Trading among the last few unknown cells could go round for ever, so it is sometimes skipped.
    nearby = unknown if stream.random() < 0.8 else 0
    for region in (interior, nearby, grid.everything):
        pool = partners & region
        if pool.bit_count() >= abs(surplus):
            traded = cells_of(stream.sample(members(pool), abs(surplus)))
            return mines ^ to_empty ^ to_fill ^ traded
    return mines
