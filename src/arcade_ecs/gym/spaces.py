"""An environment's spaces, in the forms that learning libraries take, and its observations."""

import struct
from collections.abc import Callable, Mapping
from functools import lru_cache
from math import prod
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from arcade_ecs.contract.bots import Feature
from arcade_ecs.engine.errors import BadInput

Observation = dict[str, Any]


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


class _Table:
    """Makes the arrays of a feature that has a shape."""

    def __init__(self, feature: Feature) -> None:
        self._feature = feature
        self._shape = feature.shape
        self._byte_count = 4 * prod(feature.shape)
        self._packed_row = lru_cache(256)(self._pack)  # Most rows stay from step to step.

    def filled(self, rows: Any) -> NDArray[np.int32]:
        """The rows, rounded and clipped, and then rows of 0."""
        shape = self._shape
        rows = rows[: shape[0]]
        try:
            if len(shape) == 1:
                data = bytearray(self._packed_row(tuple(rows)))
            else:
                data = bytearray().join(map(self._packed_row, rows))
        except (TypeError, ValueError, struct.error):
            return self._rounded_and_clipped(rows)
        return np.ndarray(shape, np.int32, data.ljust(self._byte_count, b"\0"))

    def _pack(self, row: tuple[int, ...]) -> bytes:
        """Whole numbers within the bounds need none of numpy's work, which is slow for so few."""
        if len(self._shape) > 1 and (len(row),) != self._shape[1:]:
            raise ValueError("the row has another shape")
        if row and (min(row) < self._feature.low or max(row) > self._feature.high):
            raise ValueError("the row needs clipping")
        return struct.pack(f"{len(row)}i", *row)

    def _rounded_and_clipped(self, rows: Any) -> NDArray[np.int32]:
        array = np.zeros(self._shape, np.int32)
        if len(rows):
            rounded = np.rint(np.array(rows, float))
            array[: len(rows)] = rounded.clip(self._feature.low, self._feature.high)
        return array
