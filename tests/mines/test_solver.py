from itertools import combinations

import ms_toollib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_ecs import Stream
from arcade_mines import GAME, components
from arcade_mines.components import Cell, Mine
from arcade_mines.events import CellsOpened
from arcade_mines.files import parse_position
from arcade_mines.rules.figures import three_bv
from arcade_mines.solver import tutor
from arcade_mines.solver.endgame import winning_guess
from arcade_mines.solver.generator import no_guess_mines
from arcade_mines.solver.grid import cells_of, grid_of, members
from arcade_mines.solver.odds import solve
from arcade_mines.solver.parts import Impossible
from arcade_mines.solver.position import Position


def touching(cell, cells):
    x, y = cell
    return sum((x + dx, y + dy) in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)


def layouts(hidden, numbers, counts):
    """By brute force: every set of hidden cells, of one of these sizes, that fits the numbers."""
    return [
        mines
        for count in counts
        for mines in map(set, combinations(hidden, count))
        if all(touching(cell, mines) == number for cell, number in numbers.items())
    ]


def position_of(width, height, count, numbers):
    faces = "".join(str(numbers.get((x, y), "H")) for y in range(height) for x in range(width))
    return Position.from_faces(width, height, count, faces)


@st.composite
def small_positions(draw, honest=True):
    width = draw(st.integers(1, 6))
    height = draw(st.integers(1, min(14 // width, 6)))
    cells = [(x, y) for y in range(height) for x in range(width)]
    kinds = {cell: draw(st.sampled_from("*..oo")) for cell in cells}
    mines = {cell for cell in cells if kinds[cell] == "*"}
    numbers = {cell: touching(cell, mines) for cell in cells if kinds[cell] == "o"}
    count = len(mines)
    if not honest:
        count = max(count + draw(st.integers(-2, 2)), 0)
        for cell in list(numbers)[: draw(st.integers(0, 1))]:
            numbers[cell] = draw(st.integers(0, 8))
    hidden = [cell for cell in cells if cell not in numbers]
    return position_of(width, height, count, numbers), hidden, numbers


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("honest", [True, False])
@pytest.mark.parametrize("round_", range(3))
@given(data=st.data())
def test_odds_match_brute_force(honest, round_, data):
    position, hidden, numbers = data.draw(small_positions(honest))
    fitting = layouts(hidden, numbers, [position.mines])
    if not fitting:
        with pytest.raises(Impossible):
            solve(position)
        return
    odds = solve(position)
    for cell in hidden:
        index, expected = position.grid.index(*cell), sum(cell in m for m in fitting) / len(fitting)
        assert odds.chance(index) == pytest.approx(expected, abs=1e-12)
        assert (odds.safe >> index & 1, odds.mines >> index & 1) == (expected == 0, expected == 1)


@pytest.mark.exhaustive
@pytest.mark.parametrize(("games", "least"), [(2, 2), (12, 40)])
def test_odds_and_3bv_match_ms_toollib_on_expert_games(games, least):
    compared = 0
    for seed in range(games):
        with GAME.start(seed=seed, autopilot=True, level="expert") as world:
            seen = []
            world.listen(CellsOpened, lambda _, w=world, s=seen: s.append(components.position(w)))
            world.run()
            truth = [-1 if world.has(e, Mine) else cell.number for e, cell in world.query(Cell)]
            rows = [truth[y * 30 : y * 30 + 30] for y in range(16)]
            assert three_bv(world)[1] == ms_toollib.cal_bbbv(rows)
        for position in seen[::25]:
            indexes = [[position.grid.index(x, y) for x in range(30)] for y in range(16)]
            faces = [
                [10 if position.hidden >> i & 1 else position.number(i) for i in row]
                for row in indexes
            ]
            theirs, odds = ms_toollib.cal_probability_onboard(faces, 99.0)[0], solve(position)
            for index in members(position.hidden):
                x, y = position.grid.point(index)
                assert odds.chance(index) == pytest.approx(theirs[y][x], abs=1e-9)
            compared += 1
    assert compared > least


@pytest.mark.exhaustive
def test_a_tangled_position_says_so():
    stream, side = Stream(1, "tangle"), 41
    mines = {
        (x, y) for x in range(side) for y in range(side) if (x % 2 or y % 2) and stream.below(2)
    }
    lattice = {
        (x, y): touching((x, y), mines) for x in range(0, side, 2) for y in range(0, side, 2)
    }
    lattice = {cell: number for cell, number in lattice.items() if 2 <= number <= 6}
    assert tutor.odds_of(position_of(side, side, len(mines), lattice)) is None


def test_the_endgame_prefers_a_cell_that_tells_something():
    position = parse_position("3x1x1\nHHH")  # The middle shows 1 wherever the mine is.
    assert position.grid.point(winning_guess(position, solve(position))) in [(0, 0), (2, 0)]


def cleared_by_logic(grid, mines, start):
    """Uses the exact solver alone, and none of the generator's shortcuts."""
    opened, numbers = 1 << start, grid.count(mines)
    while opened | mines != grid.everything:
        hidden = grid.everything & ~opened
        safe = solve(Position(grid, mines.bit_count(), hidden, opened, numbers)).safe
        if not safe:
            return False
        opened |= safe
    return True


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize(
    ("width", "height", "count"),
    [(8, 8, 12), (9, 9, 35), (16, 16, 40), (30, 16, 99), (30, 16, 170), (2, 30, 12), (60, 40, 480)],
)
def test_no_guess_boards_need_no_guess(width, height, count):
    grid, stream = grid_of(width, height), Stream(7, "boards")
    for _ in range(8):
        start = stream.choice(members(grid.everything))
        mines = no_guess_mines(grid, count, start, stream)
        assert mines.bit_count() == count
        assert not mines & grid.spread(cells_of([start]))
        assert cleared_by_logic(grid, mines, start)
