import pytest

from arcade_ecs.screens.menu.inset import Inset
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.frame import Frame


@pytest.mark.parametrize("room", [54, 55])
@pytest.mark.parametrize("columns", [80, 81])
def test_a_cropped_picture_keeps_all_of_a_centred_text_that_fits(columns, room):
    text = "[" + "-" * (room - 2) + "]"
    screen = Frame(room, 1)
    Inset().draw(Canvas.over(screen), (columns, 1), lambda canvas: canvas.centre(0, text))
    assert screen.text() == text
