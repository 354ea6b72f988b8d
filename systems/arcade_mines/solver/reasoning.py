"""Deduces as a person does, one small step at a time, and remembers why each cell is known."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from arcade_mines.solver.grid import members
from arcade_mines.solver.odds import open_clues
from arcade_mines.solver.position import Position

Indexes = frozenset[int]
NONE: Indexes = frozenset()

_ROW_PATTERNS = ((1, 2, 1), (1, 2, 2, 1))


class Rule(Enum):
    """The kinds of step."""

    FULL = auto()
    """A number needs all the cells that it has left."""
    MET = auto()
    """A number has all its mines."""
    PAIR = auto()
    """The cells that two numbers share can hold only so many mines."""
    ROW = auto()
    """1-2-1 or 1-2-2-1, along a wall of hidden cells."""
    COUNT = auto()
    """Numbers that share no cell need every mine that is left."""
    SUPPOSE = auto()
    """A cell is taken to be a mine, to see what follows."""
    BROKEN = auto()
    """A number, or a pair, can no longer be right."""
    CASES = auto()
    """Only trying every layout settles the cell."""
    CASES_AND_COUNT = auto()
    """As `CASES`, and the mine count is needed too."""


class Step(NamedTuple):
    """A deduction: from the numbers and the known cells, `mines` and `safe` follow."""

    rule: Rule
    numbers: tuple[int, ...] = ()
    """The indexes of the open cells that the step uses."""
    needs: tuple[int, ...] = ()
    """What each number lacks, once the known mines are taken off."""
    known_mines: Indexes = NONE
    known_safe: Indexes = NONE
    mines: Indexes = NONE
    safe: Indexes = NONE
    shared: Indexes = NONE
    """The cells among which the step counts mines, without saying which cell has one."""


class Reasoner:
    """What is known of a position so far, and the steps that could come next.

    A `number` here is the index of an open cell, and not the digit that the cell shows.
    """

    def __init__(self, position: Position, mines: Iterable[int] = ()) -> None:
        """`mines` are certain, and need no reason."""
        self.position = position
        self.mines = set(mines)
        self.safe: set[int] = set()
        self._step_that_found: dict[int, Step] = {}
        self._digits: dict[int, int] = {}
        self._hidden_around: dict[int, Indexes] = {}
        self._numbers_beside: dict[int, list[int]] = {}
        numbers = members(position.clues & position.grid.spread(position.hidden))
        clues = open_clues(position, mines=0, unknown=position.hidden)
        for number, (digit, cells) in zip(numbers, clues, strict=True):
            self._digits[number] = digit
            self._hidden_around[number] = frozenset(cells)
            for cell in cells:
                self._numbers_beside.setdefault(cell, []).append(number)

    @property
    def numbers(self) -> list[int]:
        """Every number that touches a hidden cell."""
        return list(self._digits)

    def beside(self, cells: Iterable[int]) -> list[int]:
        """The numbers that touch any of the cells."""
        return sorted({number for cell in cells for number in self._numbers_beside.get(cell, ())})

    def need(self, number: int) -> int:
        """How many mines a number still lacks."""
        return self._digits[number] - len(self._hidden_around[number] & self.mines)

    def unknown(self, number: int) -> Indexes:
        """A number's neighbours that are known neither as mines nor as safe."""
        return self._hidden_around[number] - self.mines - self.safe

    def step(self, rule: Rule, numbers: tuple[int, ...], **found: Indexes) -> Step:
        """A step, with what is known around its numbers filled in."""
        cells = NONE.union(*(self._hidden_around[number] for number in numbers))
        needs = tuple(map(self.need, numbers))
        return Step(rule, numbers, needs, cells & self.mines, cells & self.safe, **found)

    def learn(self, step: Step) -> None:
        for cell in (step.mines - self.mines) | (step.safe - self.safe):
            self._step_that_found[cell] = step
        self.mines |= step.mines
        self.safe |= step.safe

    def forget(self, steps: Iterable[Step]) -> None:
        for step in steps:
            for cell in step.mines | step.safe:
                del self._step_that_found[cell]
            self.mines -= step.mines
            self.safe -= step.safe

    def leading_to(self, last: Step) -> list[Step]:
        """The steps that `last` rests on, in the order in which they were learnt, and `last`."""
        needed = {last}
        cells = list(last.known_mines | last.known_safe)
        for cell in cells:  # The list grows as the loop goes.
            step = self._step_that_found.get(cell)
            if step and step not in needed:
                needed.add(step)
                cells += step.known_mines | step.known_safe
        needed.remove(last)
        earlier = dict.fromkeys(step for step in self._step_that_found.values() if step in needed)
        return [*earlier, last]

    # The steps that could come next. They are generators, so that a caller can stop at the first.

    def singles(self, numbers: Iterable[int]) -> Iterator[Step]:
        """The steps that take one number."""
        for number in numbers:
            need = self.need(number)
            unknown = self.unknown(number)
            if not 0 <= need <= len(unknown):
                yield self.step(Rule.BROKEN, (number,))
            elif unknown and need == 0:
                yield self.step(Rule.MET, (number,), safe=unknown)
            elif unknown and need == len(unknown):
                yield self.step(Rule.FULL, (number,), mines=unknown)

    def pairs(self, numbers: Iterable[int]) -> Iterator[Step]:
        """The steps that take two numbers.

        One needs so many more mines than the other that all its unshared cells must be mines.
        """
        for one in numbers:
            for other in self.beside(self.unknown(one)):
                for low, high in ((one, other), (other, one)):
                    low_cells = self.unknown(low)
                    high_cells = self.unknown(high)
                    extra_need = self.need(high) - self.need(low)
                    only_high = high_cells - low_cells
                    if extra_need < len(only_high):
                        continue
                    shared = low_cells & high_cells
                    if extra_need > len(only_high):
                        yield self.step(Rule.BROKEN, (low, high), shared=shared)
                    elif shared and low_cells != high_cells:
                        only_low = low_cells - high_cells
                        yield self.step(
                            Rule.PAIR, (low, high), mines=only_high, safe=only_low, shared=shared
                        )

    def rows(self, numbers: Iterable[int]) -> Iterator[Step]:
        """The steps that take 1-2-1 or 1-2-2-1 along a wall of hidden cells."""
        stride = self.position.grid.stride
        # The offset along the row, and the offset from the row to its wall.
        directions = ((1, stride), (1, -stride), (stride, 1), (stride, -1))
        for needs, (along, to_wall), first in product(_ROW_PATTERNS, directions, numbers):
            row = tuple(first + along * n for n in range(len(needs)))
            if row[-1] not in self._digits or not self._have_needs(row, needs):
                continue
            wall = {first + along * n + to_wall for n in range(-1, len(needs) + 1)}
            cells = NONE.union(*map(self.unknown, row))
            facing_mines = (row[0], row[2]) if len(row) == 3 else (row[1], row[2])
            mines = frozenset(number + to_wall for number in facing_mines)
            if mines < cells <= wall:
                yield self.step(Rule.ROW, row, mines=mines, safe=cells - mines)

    def _have_needs(self, numbers: tuple[int, ...], needs: tuple[int, ...]) -> bool:
        return all(
            number in self._digits and self.need(number) == need
            for number, need in zip(numbers, needs, strict=True)
        )
