"""An environment's spaces, in the forms that learning libraries take, and its observations."""

import struct
from collections.abc import Callable, Mapping
from itertools import chain
from math import prod
from operator import index
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from arcade_ecs.contract.bots import Feature
from arcade_ecs.engine.errors import BadInput

Observation = dict[str, Any]
_INT32 = np.dtype(np.int32)
_NUMBERS_KEPT = 4096


class ActionSpace(spaces.Discrete):
    """A `Discrete` that draws the same actions from a mask, but quickly.

    Gymnasium's own draw from a mask takes longer than a step of a card game.
    """

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if probability is None and isinstance(mask, np.ndarray) and mask.shape == (self.n,):
            legal = mask.nonzero()[0]
            if len(legal):
                action: np.int64 = legal[self.np_random.integers(len(legal))]
                return action
        drawn: np.int64 = super().sample(mask, probability)
        return drawn


class Observer:
    """Turns what a bot sees into a learner's observation, by the game's features."""

    def __init__(self, features: Mapping[str, Feature]) -> None:
        self._features = features
        self._readers = [(name, one.of, _converter(one)) for name, one in features.items()]

    def space(self) -> spaces.Dict:
        return spaces.Dict({name: _space(one) for name, one in self._features.items()})

    def observe(self, seen: Any) -> Observation:
        observation = {}
        for name, read, convert in self._readers:
            observation[name] = convert(read(seen))
        return observation

    def check(self, seen: Any) -> None:
        """Name a feature whose numbers do not fit what it declares."""
        for name, feature in self._features.items():
            try:
                value = feature.of(seen)
                if feature.shape:
                    _Table(feature).filled(value)
            except (TypeError, ValueError) as error:
                raise BadInput(f"the feature {name!r} does not fit its shape: {error}") from error
            allowed = spaces.Discrete(feature.high - feature.low + 1, start=feature.low)
            if not feature.shape and value not in allowed:
                raise BadInput(
                    f"the feature {name!r} has no shape, so it must be one whole number within "
                    f"its bounds, unlike {value!r}"
                )


def _space(feature: Feature) -> spaces.Space[Any]:
    """Learners use a `Discrete` number as an index, so none starts above or below 0."""
    if feature.shape:
        low = min(feature.low, 0)  # Unused rows are 0, whatever the bounds.
        high = max(feature.high, 0)
        return spaces.Box(low, high, feature.shape, np.int32)
    if feature.low < 0:
        return spaces.Box(feature.low, feature.high, (1,), np.int32)
    return spaces.Discrete(feature.high + 1)


def _converter(feature: Feature) -> Callable[[Any], Any]:
    """The function that makes a member of the feature's space from the game's numbers."""
    if feature.shape:
        return _Table(feature).filled
    return _array_of_one if feature.low < 0 else int


def _array_of_one(number: int) -> NDArray[np.int32]:
    array = np.empty(1, np.int32)
    array[0] = number
    return array


class _PackedNumbers(dict[int | None, bytes]):
    """A cache of the bytes that stand for each whole number in a feature's array."""

    def __init__(self, feature: Feature) -> None:
        self._low = feature.low
        self._high = feature.high

    def __missing__(self, number: int | None) -> bytes:
        whole = self._low if number is None else index(number)  # This refuses a fraction.
        packed = struct.pack("i", min(max(whole, self._low), self._high))
        if len(self) >= _NUMBERS_KEPT:
            self.clear()
        self[number] = packed
        return packed


class _Table:
    """Makes the arrays of a feature that has a shape."""

    def __init__(self, feature: Feature) -> None:
        self._feature = feature
        self._shape = feature.shape
        self._byte_count = _INT32.itemsize * prod(feature.shape)
        self._row_lengths = {feature.shape[1]} if len(feature.shape) == 2 else set()
        """The length that a plain row may have. A table of more dimensions has no plain rows."""
        self._packed = _PackedNumbers(feature).__getitem__
        self._last: tuple[Any, NDArray[np.int32]] = ((), np.zeros(feature.shape, _INT32))
        """The last rows that came as tuples, and so cannot have changed, with their array."""

    def filled(self, rows: Any) -> NDArray[np.int32]:
        """The rows, rounded and clipped, and then rows of 0."""
        rows = rows[: self._shape[0]]
        last_rows, last_array = self._last
        try:
            if type(rows) is tuple and rows == last_rows:
                return last_array.copy()
            data = self._packed_rows(rows).ljust(self._byte_count, b"\0")
        except (TypeError, ValueError):
            return self._rounded_and_clipped(rows)
        array: NDArray[np.int32] = np.ndarray(self._shape, _INT32, data)
        if type(rows) is tuple and (array.ndim == 1 or set(map(type, rows)) == {tuple}):
            self._last = (rows, array.copy())
        return array

    def _packed_rows(self, rows: Any) -> bytearray:
        """The bytes of plain rows, for which numpy would be slow. Raises for any others."""
        if isinstance(rows, np.ndarray):
            raise TypeError("numpy is quicker with its own arrays")
        if len(self._shape) == 1:
            numbers = rows
        elif self._row_lengths.issuperset(map(len, rows)):
            numbers = chain.from_iterable(rows)
        else:
            raise ValueError("the rows have another shape")
        return bytearray().join(map(self._packed, numbers))

    def _rounded_and_clipped(self, rows: Any) -> NDArray[np.int32]:
        array = np.zeros(self._shape, np.int32)
        if len(rows):
            rounded = np.rint(np.array(rows, float))  # None becomes NaN, which `fmax` passes over.
            array[: len(rows)] = np.minimum(np.fmax(rounded, self._feature.low), self._feature.high)
        return array
