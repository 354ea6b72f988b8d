"""An environment's spaces, in the forms that learning libraries take, and its observations."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from arcade_ecs.contract.bots import Feature
from arcade_ecs.engine.errors import BadInput

Observation = dict[str, Any]


class ActionSpace(spaces.Discrete):  # type: ignore[type-arg]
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
        return {name: convert(read(seen)) for name, read, convert in self._readers}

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


def _converter(feature: Feature) -> Any:
    """The function that makes a member of the feature's space from the game's numbers."""
    if feature.shape:
        return _Table(feature).filled
    return _array_of_one if feature.low < 0 else int


def _array_of_one(number: int) -> NDArray[np.int32]:
    return np.array((number,), np.int32)


class _Table:
    """Makes the arrays of a feature that has a shape."""

    def __init__(self, feature: Feature) -> None:
        self._shape = feature.shape
        # numpy compares with an array of the same type sooner than with a Python number.
        self._low = np.array(feature.low, float)
        self._high = np.array(feature.high, float)

    def filled(self, rows: Any) -> NDArray[np.int32]:
        """The rows, rounded and clipped, and then rows of 0."""
        array = np.zeros(self._shape, np.int32)
        rows = rows[: len(array)]
        if len(rows):
            rounded = np.rint(np.array(rows, float))
            array[: len(rows)] = np.minimum(np.maximum(rounded, self._low), self._high)
        return array
