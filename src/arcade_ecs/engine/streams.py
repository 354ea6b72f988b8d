"""Seeded randomness that is the same on every Python version."""

import os
from collections.abc import MutableSequence, Sequence
from copy import copy
from functools import partial
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")

SEEDS = range(-(2**63), 2**64)


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8))


class Stream:
    """One named sequence of random numbers. Streams of other names do not disturb it.

    Python promises stable output for `random()` alone, so everything here is built on it.
    """

    def __init__(self, seed: int, name: str) -> None:
        self.__setstate__(Random(f"{seed}/{name}"))

    def __getstate__(self) -> Random:
        return self._source

    def __setstate__(self, source: Random) -> None:
        self._source = source
        # Python 3.15's deepcopy would share the bare method between a world and its copy.
        self.random = partial(source.random)

    def copy(self) -> "Stream":
        twin = Stream.__new__(Stream)
        twin.__setstate__(copy(self._source))
        return twin

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1."""
        return int(self.random() * limit)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        random = self.random
        for last in range(len(items) - 1, 0, -1):
            other = int(random() * (last + 1))
            items[last], items[other] = items[other], items[last]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """That many different items, in random order."""
        pool = list(items)
        random = self.random
        for first in range(count):
            other = first + int(random() * (len(pool) - first))
            pool[first], pool[other] = pool[other], pool[first]
        return pool[:count]
