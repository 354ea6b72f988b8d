import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_ecs import Canvas, colour
from arcade_ecs.view.cells import BLANK
from arcade_ecs.view.frame import Changes, Frame

COLUMNS, LINES = 8, 4
SKY, SAND = colour("#102040", 17), colour("#f0e0a0", 223, "yellow")
STROKES = {
    "fill": lambda canvas, x, y, ink: canvas.region(0, y - 1, COLUMNS, LINES).fill(ink),
    "text": lambda canvas, x, y, ink: canvas.put(x, y, "ab", ink),
    "wide": lambda canvas, x, y, ink: canvas.put(x, y, "日", ink),
    "disc": lambda canvas, x, y, ink: canvas.pixels().disc(x, y, 2.5, ink),
    "sprite": lambda canvas, x, y, ink: canvas.pixels().sprite(x, y, ["#.", "##"], {"#": ink}),
    "line": lambda canvas, x, y, ink: canvas.dots().line(0, 0, 15, 4 * y, ink, x / 3),
}
strokes = st.tuples(
    st.sampled_from(list(STROKES)),
    st.integers(0, 3),
    st.integers(0, 2),
    st.sampled_from([SKY, SAND]),
    st.booleans(),
)


def drawn(picture, previous=None):
    canvas = Canvas.over(Frame(COLUMNS, LINES, previous=previous))
    for name, *args, cached in picture:
        canvas.cached(STROKES[name], *args) if cached else STROKES[name](canvas, *args)
    return canvas.frame


@given(st.lists(strokes, max_size=6), st.lists(st.integers(0, 63), min_size=2, max_size=6))
def test_the_changes_add_up_to_the_picture_drawn_from_nothing(choice, subsets):
    changes, screen = Changes(COLUMNS, LINES), dict.fromkeys(range(COLUMNS * LINES), BLANK)
    for subset in subsets:
        picture = [stroke for n, stroke in enumerate(choice) if subset >> n & 1]
        screen |= changes.advance_to(drawn(picture, changes.frame))
        assert screen == dict.fromkeys(screen, BLANK) | drawn(picture).stacked()


places = st.tuples(st.integers(-3, COLUMNS), st.integers(-2, LINES))


@given(
    st.lists(strokes, min_size=1, max_size=3), st.lists(st.lists(places, max_size=3), max_size=5)
)
def test_cached_drawings_whose_regions_come_move_and_go_show_as_if_drawn_anew(sprite, frames):
    def draw(canvas):
        for name, *args, _ in sprite:
            STROKES[name](canvas, *args)
        canvas.put(1, 1, "c", "cursor")

    def picture(corners, previous=None):
        canvas = Canvas.over(Frame(COLUMNS, LINES, previous=previous))
        for corner in corners:
            canvas.region(*corner, 4, 2).cached(draw)
        return canvas.frame

    frame = None
    for corners in frames:
        frame, anew = picture(corners, frame), picture(corners)
        assert (frame.stacked(), frame.cursor) == (anew.stacked(), anew.cursor)


def test_a_cached_drawing_that_only_moves_is_not_drawn_again():
    calls, frame = [], None

    def draw(canvas):
        calls.append(canvas.put(0, 0, "ab"))

    for x in range(3):
        frame = Frame(COLUMNS, LINES, previous=frame)
        Canvas.over(frame).region(x, x, 2, 1).cached(draw)
        assert frame.find("ab") == (x, x)
    assert len(calls) == 1


@given(st.tuples(*[st.integers(-6, 22)] * 4), st.floats(0, 1.2), st.floats(0, 1))
def test_a_part_of_a_line_has_exactly_the_dots_of_its_steps(ends, share, skip):
    line, dots = (Canvas.over(Frame(COLUMNS, LINES)) for _ in range(2))
    line.dots().line(*ends, SAND, share, skip)
    x, y, across, down = *ends[:2], ends[2] - ends[0], ends[3] - ends[1]
    steps = max(abs(across), abs(down), 1)
    for step in range(int(skip * steps), int(min(share, 1) * steps) + 1):
        moved = [(way * step + steps // 2) // steps for way in (across, down)]
        dots.dots().dot(x + moved[0], y + moved[1], SAND)
    assert line.frame.stacked() == dots.frame.stacked()


@pytest.mark.exhaustive
def test_shapes_that_never_come_again_take_no_more_and_more_memory():
    """The cache of texts is emptied at 2,048, so the peaks of longer stretches are compared."""
    frame, sizes = None, []
    tracemalloc.start()
    for number in range(6301):
        frame = Frame(20 + number, 8, previous=frame)
        canvas = Canvas.over(frame)
        canvas.put(0, 0, str(number))
        canvas.pixels().disc(5, 8, 2, SAND)
        canvas.pixels().sprite(10, 4, ["##"], {"#": SAND})
        canvas.dots().line(30, 4, 30, 20, SAND)
        if number in (4200, 6300):
            sizes.append(tracemalloc.get_traced_memory()[1])
    tracemalloc.stop()
    assert sizes[1] - sizes[0] < 100_000
