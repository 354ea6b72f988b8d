"""A feature's rows give the same array, whatever kind of sequence and of number they are."""

import numpy as np
import pytest

from arcade_ecs import Feature
from arcade_ecs.gym.spaces import Observer


def observed(rows, shape):
    observer = Observer({"table": Feature(-1, 9, lambda seen: seen, shape)})
    first = observer.observe(rows)["table"]
    first += 100  # A learner may change what it is given.
    return observer.observe(rows)["table"]


@pytest.mark.parametrize(
    ("rows", "shape", "wanted"),
    [
        ([], (2, 2), [[0, 0], [0, 0]]),
        (((1, 2), (3, 4)), (2, 2), [[1, 2], [3, 4]]),
        ([(1, True)], (2, 2), [[1, 1], [0, 0]]),
        ([[1, 2], [3, 4], [5, 6]], (2, 2), [[1, 2], [3, 4]]),
        ([(1, 2), (-5, 2**40)], (2, 2), [[1, 2], [-1, 9]]),
        ([(1.5, 2.5), (0.4, 3)], (2, 2), [[2, 2], [0, 3]]),
        (np.array([[1, 20]]), (2, 2), [[1, 9], [0, 0]]),
        (((None, 2),), (1, 2), [[-1, 2]]),
        ([(None, 2.5)], (1, 2), [[-1, 2]]),
        ((7, 8), (3,), [7, 8, 0]),
        ([0.6, 10], (3,), [1, 9, 0]),
        ([((1, 2), (3, 4))], (1, 2, 2), [[[1, 2], [3, 4]]]),
    ],
)
def test_rows_are_rounded_clipped_and_padded(rows, shape, wanted):
    array = observed(rows, shape)
    assert array.dtype == np.int32
    assert array.tolist() == wanted


def test_a_row_that_the_game_changes_in_place_is_read_afresh():
    observer = Observer({"table": Feature(0, 9, lambda seen: seen, (1, 2))})
    rows = ([1, 2],)
    observer.observe(rows)
    rows[0][0] = 3
    assert observer.observe(rows)["table"].tolist() == [[3, 2]]


def test_rows_of_the_wrong_length_are_refused():
    with pytest.raises(ValueError, match="shape"):
        observed([(1, 2, 3), (4,)], (2, 2))
