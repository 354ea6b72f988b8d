"""Lines break at spaces, wherever the styles change."""

import pytest

from arcade_ecs import wrap


@pytest.mark.parametrize("width", range(1, 30))
def test_punctuation_stays_with_its_word_across_styles(width):
    text = ["Set (", ("ann", "bold"), "), and ", ("bob", "bold"), ".", " Go"]
    lines = ["".join(piece for piece, _ in line) for line in wrap(text, width)]
    assert " ".join(lines) == "Set (ann), and bob. Go"
    assert all(len(line) <= width or " " not in line for line in lines)
