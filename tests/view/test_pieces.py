"""The ready-made pieces that games share."""

import pytest

from arcade_ecs import Canvas, colour, draw_fireworks, draw_headline, percent
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.look_and_sound import RICHEST
from support import ASCII

TOP, BOTTOM = colour("#ff0000"), colour("#0000ff")


def canvas_of(columns, lines, look=RICHEST):
    return Canvas.over(Frame(columns, lines, look))


@pytest.mark.parametrize(("scale", "under"), [(1, 4), (2, 6), (3, 9)])
def test_a_headline_is_centred_and_gives_the_line_under_it(scale, under):
    canvas = canvas_of(10 + 3 * scale, 12)
    assert draw_headline(canvas, "H", (TOP, BOTTOM), 1, scale) == under
    cells = canvas.frame.stacked()
    assert {place // canvas.width for place in cells} == set(range(1, under))
    assert {place % canvas.width for place in cells} == set(range(5, 5 + 3 * scale))
    assert TOP in cells[min(cells)]
    assert BOTTOM in cells[max(cells)]


def test_a_small_headline_is_text_in_ascii():
    canvas = canvas_of(20, 3, ASCII)
    draw_headline(canvas, "Won", "yellow")
    assert canvas.frame.text().strip() == "W O N"


@pytest.mark.parametrize(("progress", "lit"), [(0, False), (0.5, True), (1, False)])
def test_fireworks_begin_and_end_with_an_empty_sky(progress, lit):
    canvas = canvas_of(40, 12)
    draw_fireworks(canvas, progress)
    assert bool(canvas.frame.text().strip()) == lit


def test_a_chance_is_never_rounded_to_certainty():
    assert [*map(percent, (0, 0.004, 0.375, 0.996, 1))] == ["0%", "<1%", "38%", ">99%", "100%"]
