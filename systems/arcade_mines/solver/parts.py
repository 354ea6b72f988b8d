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
"""The numbers of its two states, its mines times the layouts that reach it, and its own ways."""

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
        shifts_by_cell: dict[int, tuple[int, ...]] = {}
        for need, cells in clues:
            if not 0 <= need <= len(cells):
                raise Impossible
            needs |= need << shift
            room |= len(cells) << shift
            guards |= _GUARD << shift
            for cell in cells:
                shifts_by_cell[cell] = (*shifts_by_cell.get(cell, ()), shift)
            shift += _FIELD
        groups: dict[tuple[int, ...], list[int]] = {}
        for cell, shifts in shifts_by_cell.items():
            groups.setdefault(shifts, []).append(cell)
        self.groups = list(groups.values())
        cost = 1 + shift // 2000  # Of one step, which grows with the length of a state.
        least_work = (len(shifts_by_cell) + len(groups)) * cost
        if least_work > WORK_LIMIT:
            budget.spend(least_work)  # This refuses a huge part before any counting.
        self._layers: list[tuple[int, list[Edge]]] = []
        """For each group, how many states come before it, and its edges."""
        states = {needs | guards: 0}  # Edges hold these numbers, since a state may be very long.
        counts = [1]
        one_mine = 1 << shift
        room += 2 * guards
        for shifts, members in groups.items():
            field = 0
            for clue_shift in shifts:
                field |= 1 << clue_shift
            choices = _CHOICES[len(members)]
            step = one_mine - field
            budget.spend(len(states) * len(choices) * cost)
            room -= field * len(members)
            edges: list[Edge] = []
            next_states: dict[int, int] = {}
            next_counts: list[int] = []
            for state, source in states.items():
                count = counts[source]
                for mines, ways in choices:
                    after = state + mines * step
                    if after & guards != guards:  # A number got too many.
                        break
                    if (room - after) & guards == guards:  # Each can still get enough.
                        target = next_states.get(after)
                        if target is None:
                            target = next_states[after] = len(next_counts)
                            next_counts.append(count * ways)
                        else:
                            next_counts[target] += count * ways
                        edges.append((source, target, mines * count, ways))
            if not next_states:
                raise Impossible
            self._layers.append((len(states), edges))
            states = next_states
            counts = next_counts
        self._mines_at_ends = [state >> shift for state in states]
        totals = dict(zip(self._mines_at_ends, counts, strict=True))
        self.fewest = min(totals)
        self.ways = [totals.get(mines, 0) for mines in range(self.fewest, max(totals) + 1)]

    def mines_by_group(self, weights: Sequence[int]) -> list[int]:
        """Each group's mines, summed over all layouts, where `weights` runs beside `ways`."""
        onward = [weights[mines - self.fewest] for mines in self._mines_at_ends]
        sums = []
        for state_count, edges in reversed(self._layers):
            total = 0
            before = [0] * state_count
            for source, target, arriving_mines, ways in edges:
                if weight := onward[target]:
                    weight *= ways
                    before[source] += weight
                    total += arriving_mines * weight
            sums.append(total)
            onward = before
        return sums[::-1]
