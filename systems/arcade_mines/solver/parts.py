"""Counts the layouts of the frontier: the unknown cells that touch a number.

Cells that touch the same numbers are interchangeable, and form a group. Groups that share
numbers form a part. A part is counted by dynamic programming, group by group, over states that
say how many mines each number still needs. Its cost follows the frontier's width, not its length.
"""

from collections.abc import Iterator, Sequence
from math import comb

Clue = tuple[int, tuple[int, ...]]
"""How many mines a number still needs, and the unknown cells that it touches."""
Edge = tuple[int, int, int, int]
"""From a state, to a state, its mines times the layouts that reach it, and its own ways."""

WORK_LIMIT = 1_000_000
"""Steps of counting for one position, which take about a second."""

_FIELD = 5  # Bits for each number in a state. The top one is a guard that catches a borrow.
_GUARD = 1 << _FIELD - 1
_CHOICES = [[(k, comb(size, k)) for k in range(size + 1)] for size in range(9)]


class Impossible(Exception):
    """No layout of the mines fits the position."""


class TooTangled(Exception):
    """Counting would take more than the work limit."""


class Budget:
    def __init__(self, steps: int = WORK_LIMIT) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooTangled


def connected(clues: Sequence[Clue]) -> Iterator[tuple[Clue, ...]]:
    """Split clues into parts, each in an order that sweeps from one end to the other."""
    touching: dict[int, list[Clue]] = {}
    for clue in clues:
        for cell in clue[1]:
            touching.setdefault(cell, []).append(clue)

    def sweep(first: Clue) -> list[Clue]:
        order, seen = [first], {first}
        for _, cells in order:
            for cell in cells:
                for other in touching[cell]:
                    if other not in seen:
                        seen.add(other)
                        order.append(other)
        return order

    done: set[Clue] = set()
    for clue in clues:
        if clue not in done:
            part = sweep(clue)
            done.update(part)
            yield tuple(sweep(part[-1]) if len(part) > 8 else part)


class Part:
    """`ways[n]` is the number of this part's layouts that have `fewest + n` mines."""

    def __init__(self, clues: Sequence[Clue], budget: Budget) -> None:
        # A state is one integer: a field for each clue, and above them the mines used so far.
        needs = room = guards = shift = 0
        fields: dict[int, int] = {}
        for need, cells in clues:
            if not 0 <= need <= len(cells):
                raise Impossible
            needs |= need << shift
            room |= len(cells) << shift
            guards |= _GUARD << shift
            unit = 1 << shift
            for cell in cells:
                fields[cell] = fields.get(cell, 0) | unit
            shift += _FIELD
        groups: dict[int, list[int]] = {}
        for cell, field in fields.items():
            groups.setdefault(field, []).append(cell)
        self.groups = list(groups.values())
        self._layers: list[list[Edge]] = []
        self._shift = shift
        layer, one_mine = {needs | guards: 1}, 1 << shift
        room += 2 * guards
        for field, members in groups.items():
            choices, step = _CHOICES[len(members)], one_mine - field
            budget.spend(len(layer) * len(choices) * (1 + shift // 2000))
            room -= field * len(members)
            edges: list[Edge] = []
            following: dict[int, int] = {}
            for state, count in layer.items():
                for mines, ways in choices:
                    after = state + mines * step
                    if after & guards != guards:  # A number got too many.
                        break
                    if (room - after) & guards == guards:  # Each can still get enough.
                        following[after] = following.get(after, 0) + count * ways
                        edges.append((state, after, mines * count, ways))
            if not following:
                raise Impossible
            self._layers.append(edges)
            layer = following
        self._ends = layer
        totals = {state >> shift: count for state, count in layer.items()}
        self.fewest = min(totals)
        self.ways = [totals.get(mines, 0) for mines in range(self.fewest, max(totals) + 1)]

    def mines_by_group(self, weights: Sequence[int]) -> list[int]:
        """Each group's mines, summed over all layouts, where `weights` runs beside `ways`."""
        onward = {state: weights[(state >> self._shift) - self.fewest] for state in self._ends}
        sums = []
        for edges in reversed(self._layers):
            total = 0
            before: dict[int, int] = {}
            for state, after, arriving_mines, ways in edges:
                if weight := onward.get(after):
                    weight *= ways
                    before[state] = before.get(state, 0) + weight
                    total += arriving_mines * weight
            sums.append(total)
            onward = before
        return sums[::-1]
