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


class Rule(Enum):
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
    BROKEN = auto()
    """A number, or a pair, can no longer be right."""
    CASES = auto()
    """Only trying every layout shows it."""
    CASES_AND_COUNT = auto()


class Step(NamedTuple):
    """Given the numbers and the known cells, the found cells follow."""

    rule: Rule
    numbers: tuple[int, ...] = ()
    needs: tuple[int, ...] = ()
    """What each number lacks, once the known mines are taken off."""
    known_mines: Indexes = NONE
    known_safe: Indexes = NONE
    mines: Indexes = NONE
    safe: Indexes = NONE
    shared: Indexes = NONE


class Reasoner:
    def __init__(self, position: Position, mines: Iterable[int] = ()) -> None:
        """`mines` are certain, and need no reason."""
        self.position, self.mines, self.safe = position, set(mines), set[int]()
        self._why: dict[int, Step] = {}
        places = members(position.clues & position.grid.spread(position.hidden))
        clues = dict(zip(places, open_clues(position, 0, position.hidden), strict=True))
        self._values = {number: value for number, (value, _) in clues.items()}
        self._around = {number: frozenset(cells) for number, (_, cells) in clues.items()}
        self._beside: dict[int, list[int]] = {}
        for number, cells in self._around.items():
            for cell in cells:
                self._beside.setdefault(cell, []).append(number)

    @property
    def numbers(self) -> list[int]:
        return list(self._values)

    def beside(self, cells: Iterable[int]) -> list[int]:
        return sorted({number for cell in cells for number in self._beside.get(cell, ())})

    def need(self, number: int) -> int:
        return self._values[number] - len(self._around[number] & self.mines)

    def unknown(self, number: int) -> Indexes:
        return self._around[number] - self.mines - self.safe

    def step(self, rule: Rule, numbers: tuple[int, ...], **found: Indexes) -> Step:
        cells = NONE.union(*(self._around[number] for number in numbers))
        needs = tuple(map(self.need, numbers))
        return Step(rule, numbers, needs, cells & self.mines, cells & self.safe, **found)

    def learn(self, step: Step) -> None:
        for cell in step.mines - self.mines | step.safe - self.safe:
            self._why[cell] = step
        self.mines |= step.mines
        self.safe |= step.safe

    def forget(self, steps: Iterable[Step]) -> None:
        for step in steps:
            for cell in step.mines | step.safe:
                del self._why[cell]
            self.mines -= step.mines
            self.safe -= step.safe

    def leading_to(self, last: Step) -> list[Step]:
        """The steps that it rests on, each after its own, and then itself."""
        needed, cells = {last}, list(last.known_mines | last.known_safe)
        for cell in cells:
            if (step := self._why.get(cell)) and step not in needed:
                needed.add(step)
                cells += step.known_mines | step.known_safe
        return [*dict.fromkeys(s for s in self._why.values() if s in needed and s != last), last]

    # What one number or a few give. Each is worked out only when it is asked for.

    def singles(self, numbers: Iterable[int]) -> Iterator[Step]:
        for number in numbers:
            need, unknown = self.need(number), self.unknown(number)
            if not 0 <= need <= len(unknown):
                yield self.step(Rule.BROKEN, (number,))
            elif unknown and need == 0:
                yield self.step(Rule.MET, (number,), safe=unknown)
            elif unknown and need == len(unknown):
                yield self.step(Rule.FULL, (number,), mines=unknown)

    def pairs(self, numbers: Iterable[int]) -> Iterator[Step]:
        """The second number needs so much more than the first that its own cells are mines."""
        for one in numbers:
            for other in self.beside(self.unknown(one)):
                for low, high in ((one, other), (other, one)):
                    lows, highs = self.unknown(low), self.unknown(high)
                    extra, own = self.need(high) - self.need(low), highs - lows
                    if extra > len(own):
                        yield self.step(Rule.BROKEN, (low, high), shared=lows & highs)
                    elif extra == len(own) and lows != highs and lows & highs:
                        found = {"mines": own, "safe": lows - highs, "shared": lows & highs}
                        yield self.step(Rule.PAIR, (low, high), **found)

    def rows(self, numbers: Iterable[int]) -> Iterator[Step]:
        stride = self.position.grid.stride
        shapes = product(((1, 2, 1), (1, 2, 2, 1)), ((1, stride), (stride, 1)), (1, -1))
        for (needs, (along, across), side), first in product(shapes, numbers):
            row = tuple(first + along * n for n in range(len(needs)))
            if row[-1] in self._values and all(
                number in self._values and self.need(number) == need
                for number, need in zip(row, needs, strict=True)
            ):
                wall = {first + along * n + across * side for n in range(-1, len(needs) + 1)}
                cells = NONE.union(*map(self.unknown, row))
                facing = row[::2] if len(row) == 3 else row[1:3]
                mines = frozenset(number + across * side for number in facing)
                if mines < cells <= wall:
                    yield self.step(Rule.ROW, row, mines=mines, safe=cells - mines)
