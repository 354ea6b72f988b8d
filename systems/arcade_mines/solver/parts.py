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
"""A choice of how many mines a group has: the ids of the states before and after it, those mines
times the layouts that reach the first state, and the ways to place the mines in the group."""

WORK_LIMIT = 1_000_000
"""Steps of counting for one position, which take about a second."""

_FIELD = 5  # Bits for each number in a state. The top one is a guard that catches a borrow.
_GUARD = 1 << _FIELD - 1
_CHOICES = [[(k, comb(size, k)) for k in range(size + 1)] for size in range(9)]
"""For each size of group: every number of mines that it can hold, with the ways to place them."""


class Impossible(Exception):
    """No layout of the mines fits the position."""


class TooTangled(Exception):
    """Counting would take more than the work limit."""


class Budget:
    """The steps of work that are left. Steps, unlike seconds, are the same on every machine."""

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
        _, cells = clue
        for cell in cells:
            touching.setdefault(cell, []).append(clue)

    def sweep(first: Clue) -> list[Clue]:
        order = [first]
        seen = {first}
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
            if len(part) > 8:  # Start again from an end, which keeps the states few.
                part = sweep(part[-1])
            yield tuple(part)


class Part:
    """The counted layouts of one part. `ways[n]` of them have `fewest + n` mines.

    A state is one integer, so that one addition updates every clue. It has a field of bits for
    what each clue still needs, and above those the mines used so far.
    """

    def __init__(self, clues: Sequence[Clue], budget: Budget) -> None:
        needs = 0
        room = 0  # In each field, the clue's cells that are still undecided.
        guards = 0
        shift = 0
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
        step_cost = 1 + shift // 2000  # A longer state makes each step dearer.
        least_work = (len(shifts_by_cell) + len(groups)) * step_cost
        if least_work > WORK_LIMIT:
            budget.spend(least_work)  # This refuses a huge part before any counting.

        self._layers: list[tuple[int, list[Edge]]] = []
        """For each group, how many states come before it, and its edges."""
        state_ids = {needs | guards: 0}  # Edges hold ids, since a state may be very long.
        counts = [1]  # By id, the layouts that reach each state.
        one_mine = 1 << shift
        room += 2 * guards  # One set of guards is left after a state is subtracted.
        for shifts, members in groups.items():
            one_in_each_field = 0
            for clue_shift in shifts:
                one_in_each_field |= 1 << clue_shift
            choices = _CHOICES[len(members)]
            change_per_mine = one_mine - one_in_each_field
            budget.spend(len(state_ids) * len(choices) * step_cost)
            room -= one_in_each_field * len(members)
            edges: list[Edge] = []
            next_ids: dict[int, int] = {}
            next_counts: list[int] = []
            for state, source in state_ids.items():
                count = counts[source]
                for mines, ways in choices:
                    after = state + mines * change_per_mine
                    if after & guards != guards:  # A clue got too many mines.
                        break
                    if (room - after) & guards == guards:  # Each clue can still get enough.
                        target = next_ids.get(after)
                        if target is None:
                            target = len(next_counts)
                            next_ids[after] = target
                            next_counts.append(count * ways)
                        else:
                            next_counts[target] += count * ways
                        edges.append((source, target, mines * count, ways))
            if not next_ids:
                raise Impossible
            self._layers.append((len(state_ids), edges))
            state_ids = next_ids
            counts = next_counts

        self._mines_at_ends = [state >> shift for state in state_ids]
        totals = dict(zip(self._mines_at_ends, counts, strict=True))
        self.fewest = min(totals)
        self.ways = [totals.get(mines, 0) for mines in range(self.fewest, max(totals) + 1)]

    def mines_by_group(self, weights: Sequence[int]) -> list[int]:
        """Each group's mines, summed over all layouts of the whole board.

        `weights[n]` is the ways to fill the rest of the board if this part has `fewest + n` mines.
        """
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
