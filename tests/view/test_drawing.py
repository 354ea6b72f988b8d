import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_ecs import BadInput, Canvas, Game, System, View, colour, gradient, lettering, mix
from arcade_ecs.terminal.abilities import abilities_of
from arcade_ecs.testing import play
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.look_and_sound import RICHEST, Look, LookAndSound
from arcade_ecs.view.styles import appearance_of
from support import ASCII, MONOCHROME, PLAIN

SKY, SAND = colour("#102040", 17), colour("#f0e0a0", 223, "yellow")


def canvas_of(columns=6, lines=3, look=RICHEST):
    return Canvas.over(Frame(columns, lines, look))


def set_pixels(frame):
    return {
        (place % frame.columns, place // frame.columns * 2 + half): cell[1 + half]
        for place, cell in frame.stacked().items()
        for half in (0, 1)
        if cell[1 + half]
    }


@pytest.mark.parametrize("cached", [False, True])
def test_text_dots_and_pixels_take_the_background_behind_them(cached):
    canvas = canvas_of(4, 1)
    canvas.cached(Canvas.fill, SKY) if cached else canvas.fill(SKY)
    canvas.put(0, 0, ["a", ("b", "on-paper")], "red")
    canvas.dots().dot(4, 0, SKY)
    canvas.cached(lambda layer: layer.dots().dot(5, 3, SAND))
    canvas.pixels().rectangle(3, 1, 1, 1, SAND)
    assert list(canvas.frame.cells().values()) == [
        ("a", f"red on-{SKY}"),
        ("b", "on-paper"),
        ("⢁", f"{SAND} on-{SKY}"),
        ("▄", f"{SAND} on-{SKY}"),
    ]


@given(st.lists(st.tuples(*[st.integers(-4, 12)] * 4, st.booleans()), max_size=4))
def test_discs_and_rectangles_set_exactly_their_pixels_inside_the_region(shapes):
    canvas, expected = canvas_of(12, 7), {}
    pixels = canvas.region(1, 1, 9, 5).pixels()
    for (x, y, a, b, is_disc), ink in zip(shapes, gradient([SKY, SAND], 4), strict=False):
        pixels.disc(x, y, a / 2, ink) if is_disc else pixels.rectangle(x, y, a, b, ink)
        for px in range(9):
            for py in range(10):
                in_disc = a >= 0 and (px - x) ** 2 + (py - y) ** 2 <= (a / 2) ** 2
                if in_disc if is_disc else x <= px < x + a and y <= py < y + b:
                    expected[px + 1, py + 2] = ink
    assert set_pixels(canvas.frame) == expected


def test_lines_sprites_and_lettering():
    canvas = canvas_of(7, 3, PLAIN)
    canvas.pixels().sprite(0, 0, lettering("T"), {"#": "red"})
    canvas.pixels().line(4, 0, 6, 2, "red")
    assert canvas.frame.text().split("\n") == ["▀█▀ ▀▄ ", " █    ▀", " ▀     "]


def test_a_growing_line_keeps_its_dots():
    seen = {}
    for tenths in range(11):
        canvas = canvas_of(20, 5)
        canvas.dots().line(0, 0, 37, 19, "red", share=tenths / 10)
        dots = {place: ord(cell[0]) for place, cell in canvas.frame.cells().items()}
        assert all(dots[place] & bits == bits for place, bits in seen.items())
        seen = dots
    assert len(seen) >= 19


@pytest.mark.parametrize(("look", "text"), [(PLAIN, "█▀⠁"), (MONOCHROME, "█▀⠁"), (ASCII, '#".')])
def test_without_scenery_only_what_has_a_plain_colour_shows_and_on_no_background(look, text):
    canvas = canvas_of(3, 1, look)
    canvas.fill(SKY)
    canvas.pixels().sprite(0, 0, ["ss", "sk"], {"s": SAND, "k": SKY})
    canvas.dots().dot(4, 0, SAND)
    assert canvas.frame.text() == text
    assert {
        appearance_of(style, look).background for _, style in canvas.frame.cells().values()
    } == {None}


def test_own_colours_are_exact_or_hand_chosen_and_plain_text_suits_them():
    assert appearance_of(f"on-{SKY}", RICHEST)[:2] == ((228, 228, 228), (16, 32, 64))
    assert appearance_of(f"on-{SKY}", Look("light", depth=8))[:2] == (253, 17)
    assert appearance_of(f"on-{SAND}", Look(depth=8))[:2] == (233, 223)
    assert appearance_of(SAND, Look(depth=4, scenery=False)).text == 3
    assert gradient([SKY, SAND], 3) == [SKY, mix(SKY, SAND, 0.5), SAND]
    assert mix(SKY, SAND, 0.25) == "#485058/17/"
    with pytest.raises(BadInput, match="not a colour"):
        colour("blue")


@pytest.mark.parametrize(
    ("variables", "wanted", "depth", "scenery"),
    [
        ({"TERM": "xterm-256color"}, {}, 8, True),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, {}, 24, True),
        ({"TERM": "xterm-kitty"}, {"theme": "colour-blind"}, 24, True),
        ({"TERM": "xterm-kitty"}, {"theme": "light"}, 24, False),
        ({"TERM": "xterm-kitty"}, {"no_scenery": True}, 24, False),
        ({"TERM": "xterm-kitty"}, {"ascii": True}, 24, False),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1"}, {}, 1, False),
        ({"TERM": "linux", "COLORTERM": "truecolor"}, {}, 4, False),
    ],
)
def test_the_look_follows_the_terminal_and_the_settings(variables, wanted, depth, scenery):
    look = abilities_of(variables, "utf-8").look(LookAndSound(**wanted), "default")
    assert (look.depth, look.scenery) == (depth, scenery)


class Tick(System):
    def start(self):
        self.wake(100)

    def process(self):
        self.park()


class Sliding(View):
    def draw(self, canvas):
        if self.world.now >= 100:
            canvas.put(0, 0, f"at {canvas.progress('slide', 1000):.1f}")


SLIDING = Game(title="Sliding", summary="", systems=[Tick], view=Sliding)


async def test_an_animation_stops_in_a_pause_and_never_wakes_once_it_is_over():
    async with play(SLIDING) as pilot:
        await pilot.wait(600)
        await pilot.press("p")
        await pilot.wait(5000)
        assert (pilot.idle, "at 0.5" in pilot.text) == (True, True)
        await pilot.press("p")
        await pilot.wait(300)
        assert (pilot.idle, "at 0.8" in pilot.text) == (False, True)
        await pilot.wait(300)
        assert (pilot.idle, "at 1.0" in pilot.text) == (True, True)


async def test_with_no_scenery_an_animation_is_over_at_once():
    async with play(SLIDING, no_scenery=True) as pilot:
        await pilot.wait(100)
        assert (pilot.idle, "at 1.0" in pilot.text) == (True, True)
