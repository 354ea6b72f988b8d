import asyncio
import io

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.layout import Layout
from prompt_toolkit.output.vt100 import Vt100_Output

from arcade_ecs import Canvas, colour, text_width, wrap
from arcade_ecs.terminal.display import COLOUR_DEPTHS, Display
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.look_and_sound import Look
from arcade_ecs.view.themes import COLOURS
from support import ASCII, Emulator, until

COLUMNS, LINES = 10, 4
SKY, GREY = colour("#102040", 17), colour("#eeeeee", 255, "paper")
strokes = st.tuples(
    st.integers(-2, COLUMNS),
    st.integers(-1, LINES),
    st.text("ab █日\x1b", min_size=1, max_size=5),
    st.sampled_from(
        [
            "",
            "red",
            "blue bold",
            "ink on-flame",
            "reverse",
            "dim underline",
            f"on-{SKY}",
            f"{GREY} bold",
        ]
    ),
    st.booleans(),
)
ZIGZAG = [(4, 0), (4, 1), (3, 2), (4, 3)]
ways = st.sampled_from(["refresh", "full", "mend"])


def visible(cell):
    """What an eye can tell: a plain blank has no colour of its own."""
    if cell.data == " " and not (cell.reverse or cell.underscore):
        return cell.bg
    return cell


async def screens(script, fast, depth):
    """The screen after each (strokes, how to paint them) of a script."""
    stdout, current, seen = io.StringIO(), [], []

    def draw(canvas):
        for *stroke, cached in current:
            if stroke[2] == "aa":
                canvas.pixels().disc(*stroke[:2], 2, GREY)
            elif stroke[2] == "b":
                canvas.cached(Canvas.fill, SKY) if cached else canvas.fill(SKY)
            elif stroke[2] == "a":
                canvas.dots().line(0, 0, 2 * stroke[0], 4 * stroke[1], GREY)
            elif cached:
                canvas.cached(Canvas.put, *stroke)
            else:
                canvas.put(*stroke)

    output = Vt100_Output(
        stdout, lambda: Size(LINES, COLUMNS), default_color_depth=COLOUR_DEPTHS[depth]
    )
    with create_pipe_input() as pipe:
        display = Display(draw, pytest.fail, fast=fast)
        app = Application(Layout(display.window), full_screen=True, input=pipe, output=output)
        display.attach(app)
        display.look = Look("monochrome" if depth == 1 else "default", "all", depth, depth >= 8)
        running = asyncio.create_task(app.run_async())
        await until(lambda: app.render_counter)
        for current[:], way in script:
            if way == "mend":
                stdout.write("\x1b[2;2H\x1b[7;35;42mjunk\n\n\n\n")
            {"full": app.invalidate, "refresh": display.refresh, "mend": display.mend}[way]()
            while app.invalidated:
                await asyncio.sleep(0)
            emulator = Emulator(COLUMNS, LINES)
            emulator.feed(stdout.getvalue().encode())
            rows = emulator.screen.buffer
            seen.append([[visible(rows[y][x]) for x in range(COLUMNS)] for y in range(LINES)])
        paints = app.render_counter
        app.exit()
        await running
    return seen, paints


@given(
    st.lists(st.tuples(st.lists(strokes, max_size=6), ways), min_size=2, max_size=8),
    st.sampled_from(list(COLOUR_DEPTHS)),
)
@example([([(8, 3, "ab", "red", False)], "refresh"), ([], "full")], 8)
@example([([], "full"), ([(x, y, "█", "", False) for x, y in ZIGZAG], "refresh")], 24)
@example([([], "full"), ([(9, 0, "█", "", False), (0, 2, "█", "", False)], "refresh")], 24)
@example([([], "full"), ([(8, 0, "█", "", False), (7, 3, "█", "", False)], "refresh")], 24)
@example([([], "full"), ([(0, 0, "█", "", False), (9, 1, "█", "", False)], "refresh")], 24)
def test_the_fast_path_gives_the_same_screen_as_full_paints(script, depth):
    quick, paints = asyncio.run(screens(script, True, depth))
    slow, _ = asyncio.run(screens(script, False, depth))
    assert quick == slow
    assert paints == 1 + sum(way == "full" for _, way in script)


def test_no_control_code_reaches_a_cell():
    frame = Frame(12, 1)
    Canvas.over(frame).put(0, 0, "a\x1b[2J\x9b\x07\u202e\nb")
    assert frame.text().strip() == "a?[2J???b"


def test_ascii_frames_hold_nothing_else():
    frame = Frame(12, 1, ASCII)
    Canvas.over(frame).put(0, 0, "█▀╭é日♠")
    assert frame.text().strip() == "#v+e?s"


def test_combining_marks_stay_on_their_letters():
    frame = Frame(8, 1)
    assert Canvas.over(frame).put(0, 0, "सुरेश राम") == text_width("सुरेश राम") == 7
    assert frame.text().strip() == "सुरेश राम"


def test_a_region_is_cut_off_at_the_edges():
    region = Canvas.over(Frame(8, 4)).region(-3, 2, 5, 5)
    assert region.visible == (3, 0, 2, 2)
    assert (region.width, region.height) == (5, 2)


def test_a_cached_layer_is_redrawn_only_when_its_arguments_change():
    calls, frame = [], None

    def draw(canvas, word):
        calls.append(word)
        canvas.put(0, 0, word)

    for word in ("one", "one", "two"):
        frame = Frame(3, 1, previous=frame)
        Canvas.over(frame).cached(draw, word)
        assert frame.text() == word
    assert calls == ["one", "two"]


def test_wrapping_keeps_styles():
    lines = wrap(["one\ttwo\n", ("three", "red"), " four"], 9)
    assert ["".join(part for part, _ in line) for line in lines] == ["one two", "three", "four"]
    assert lines[1][0] == ("three", "red")


def contrast(first, second):
    def luminance(colour):
        channels = [int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    low, high = sorted(map(luminance, (first, second)))
    return high / low


@pytest.mark.parametrize(
    ("theme", "backgrounds"),
    [
        ("default", ["#000000", "#ffffff"]),
        ("colour-blind", ["#000000", "#ffffff"]),
        ("dark", ["#000000"]),
        ("light", ["#ffffff"]),
    ],
)
def test_text_colours_are_readable_on_their_backgrounds(theme, backgrounds):
    for name in ("red", "orange", "yellow", "green", "cyan", "blue", "magenta", "dim"):
        assert all(contrast(COLOURS[theme][name], paper) >= 3 for paper in backgrounds), name
