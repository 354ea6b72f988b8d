"""A canvas that scrolls, places with fractions, a flipped sprite, and areas that overlap."""

from contextlib import asynccontextmanager
from dataclasses import dataclass

import pytest

from arcade_ecs import (
    Action,
    Area,
    Button,
    Canvas,
    Control,
    Game,
    System,
    View,
    draw_buttons,
    draw_headline,
    draw_sparks,
    on,
    overlap,
)
from arcade_ecs.testing import play
from arcade_ecs.view.frame import Frame

COLUMNS, LINES = 20, 8


@dataclass
class Counter:
    count: int = 0


class Next(Action, frozen=True):
    pass


class Count(System):
    def start(self):
        self.world.spawn(Counter())

    @on(Next)
    def count(self, action):
        self.world.one(Counter).count += 1


class Window:
    """The cells of a view's canvas, as the screen shows them."""

    def __init__(self, pilot):
        self.pilot = pilot
        left, top = pilot.find("╭")
        self.left, self.top = left + 1, top + 1

    def cells(self, x=0, y=0):
        columns = range(self.left + x, self.left + x + COLUMNS)
        lines = range(self.top + y, self.top + y + LINES)
        return [[self.pilot.cell(column, line) for column in columns] for line in lines]

    def marks(self):
        rows = self.cells()
        return {
            (x, y): cell.character
            for y, row in enumerate(rows)
            for x, cell in enumerate(row)
            if cell.character != " "
        }

    def surroundings(self):
        """The frame's two sides, and the lines above and below the canvas."""
        lines = self.pilot.text.split("\n")
        inside = range(self.top, self.top + LINES)
        return [
            line[: self.left] + line[self.left + COLUMNS :] if y in inside else line
            for y, line in enumerate(lines)
        ]


@asynccontextmanager
async def showing(draw, canvas_size=(COLUMNS, LINES)):
    """`draw` gets the canvas, and how often `n` has been pressed."""

    class Screen(View):
        size = canvas_size
        controls = [Control("next", "n", Next())]

        def draw(self, canvas):
            draw(canvas, self.world.one(Counter).count)

    game = Game(title="Camera", summary="Scrolls.", systems=[Count], view=Screen)
    async with play(game, theme="dark") as pilot:
        yield Window(pilot)


def draw_level(level):
    """Every drawing call, on 40 by 14 cells."""
    level.fill(["tile", "paper", "low"] * 5)
    level.box(1, 1, level.width - 2, level.height - 2)
    level.centre(4, "the middle of the level")
    level.region(8, 5, 9, 3).region(-2, -1, 30, 9).put(0, 1, "in a nested region")
    level.cached(lambda layer: layer.put(3, 8, "abcdefghijklmnopqrstuvwxyz0123456789"))
    pixels = level.pixels()
    pixels.rectangle(2, 5, 30, 2, "red")
    pixels.disc(24, 13, 4.5, "green")
    pixels.line(0, 27, pixels.width, 3, "blue")
    pixels.sprite(5, 17, ["#.#", ".##"], {"#": "yellow"}, 2)
    dots = level.dots()
    dots.line(0, 0, dots.width, dots.height, "cyan")
    dots.dot(33, 41, "red")
    draw_sparks(level, (50, 40), 8, 9, 0.5, "yellow")


@pytest.mark.parametrize("corner", [(0, 0), (7, 0), (0, 3), (20, 6)])
async def test_a_camera_shows_that_part_of_the_whole_picture(corner):
    x, y = corner

    def draw_scrolled(canvas, count):
        if count:
            draw_level(canvas.follow(x + canvas.width // 2, y + canvas.height // 2, 40, 14))

    async with showing(lambda canvas, _: draw_level(canvas), (40, 14)) as whole:
        expected = whole.cells(x, y)
    async with showing(draw_scrolled) as window:
        surroundings = window.surroundings()
        await window.pilot.press("n")
        assert window.cells() == expected
        assert window.surroundings() == surroundings


async def test_a_region_that_begins_left_of_the_canvas_keeps_its_corner():
    async with showing(lambda canvas, _: canvas.region(-10, 0, 100, 12).put(12, 0, "X")) as window:
        assert window.marks() == {(2, 0): "X"}


@pytest.mark.parametrize("corner", [(-90, 0), (90, 0), (0, -90), (0, 90)])
async def test_a_region_that_lies_outside_shows_nothing(corner):
    async with showing(lambda canvas, _: draw_level(canvas.region(*corner, 40, 14))) as window:
        assert "─" not in window.marks().values()
        assert len({cell for row in window.cells() for cell in row}) == 1


async def test_a_cached_drawing_moves_with_its_region():
    def draw_post(level):
        level.put(5, 0, "X")

    def draw(canvas, count):
        canvas.region(-count, 0, 99, 9).cached(draw_post)

    async with showing(draw) as window:
        await window.pilot.press("n")
        assert window.marks() == {(4, 0): "X"}


async def test_a_wide_character_that_the_edge_would_halve_is_left_out():
    async with showing(
        lambda canvas, _: canvas.region(-1, 0, 99, 1).put(0, 0, "日" * 20)
    ) as window:
        assert f"│ {'日' * 9} │" in window.pilot.text


def test_the_cursor_moves_with_its_region_and_stays_away_from_what_does_not_show():
    canvas = Canvas.over(Frame(COLUMNS, LINES))
    level = canvas.region(5, 2, 10, 4).region(-30, -5, 99, 99)
    level.put(32, 6, "", "cursor")
    level.put(29, 6, "abc", "cursor")
    assert divmod(canvas.frame.cursor, COLUMNS) == (3, 7)


async def test_a_button_in_a_scrolled_region_takes_a_click_where_it_shows():
    def draw(canvas, _):
        draw_buttons(canvas.region(-30, -5, 99, 99).region(32, 6, 12, 1), [Button("n", "more")])

    async with showing(draw) as window:
        await window.pilot.click(*window.pilot.find("more"))
        assert window.pilot.world.one(Counter).count == 1


@pytest.mark.parametrize(
    ("hero", "shown", "visible"),
    [
        ((3, 1), (3, 1), (0, 0)),
        ((50, 20), (10, 4), (40, 16)),
        ((99, 39), (19, 7), (80, 32)),
    ],
)
async def test_a_camera_follows_the_hero_and_stops_at_the_levels_edges(hero, shown, visible):
    def draw(canvas, _):
        level = canvas.follow(*hero, 100, 40)
        level.put(*hero, "@")
        assert level.visible == (*visible, COLUMNS, LINES)

    async with showing(draw) as window:
        assert window.marks() == {shown: "@"}


async def test_a_level_that_is_smaller_than_the_canvas_does_not_scroll():
    async with showing(lambda canvas, _: canvas.follow(9, 3, 10, 4).put(9, 3, "@!")) as window:
        assert window.marks() == {(9, 3): "@"}


HEROES = {
    "text": lambda level, x, y: level.put(x, y, "@"),
    "region": lambda level, x, y: level.region(x, y, 2, 1).put(0, 0, "@"),
    "pixels": lambda level, x, y: level.pixels().sprite(x, 2 * y, ["#"], {"#": "red"}),
    "dots": lambda level, x, y: level.dots().dot(2 * x, 4 * y, "red"),
}
CAMERAS = {
    "follow": lambda canvas, x, y: canvas.follow(x, y, 100, 100),
    "region": lambda canvas, x, y: canvas.region(10 - x, 4 - y, 100, 100),
}


@pytest.mark.parametrize(
    ("camera", "hero"), [*(("follow", hero) for hero in HEROES), ("region", "text")]
)
async def test_a_hero_does_not_jitter_in_the_camera_that_follows_it(camera, hero):
    def draw(canvas, count):
        x, y = 30 + count / 8, 30 + count * 0.35
        HEROES[hero](CAMERAS[camera](canvas, x, y), x, y)

    async with showing(draw) as window:
        first = window.marks()
        assert list(first) == [(10, 4)]
        for _ in range(13):
            await window.pilot.press("n")
            assert window.marks() == first


CALLS = {
    "put": lambda canvas, n: canvas.put(n, n + 1, ["ab", ("cd", "red")]),
    "centre": lambda canvas, n: canvas.centre(n + 2, "ab"),
    "box": lambda canvas, n: canvas.box(n, n, n + 7, n + 5),
    "panel": lambda canvas, n: canvas.panel(["ab"], y=n),
    "headline": lambda canvas, n: draw_headline(canvas, "AB", "red", n),
    "rectangle": lambda canvas, n: canvas.pixels().rectangle(n, n, n + 7, n + 5, "red"),
    "pixel line": lambda canvas, n: canvas.pixels().line(n, n, n + 7, n + 5, "red"),
    "sprite": lambda canvas, n: canvas.pixels().sprite(n, n, ["###"] * 3, {"#": "red"}),
    "dot": lambda canvas, n: canvas.dots().dot(n + 2, n + 2, "red"),
    "dot line": lambda canvas, n: canvas.dots().line(n, n, n + 7, n + 5, "red"),
}


@pytest.mark.parametrize("call", CALLS)
async def test_a_fraction_goes_to_the_nearest_place_and_a_half_goes_up(call):
    numbers = [-1, -1.5, -0.51, 0, -0.5, 0.49, 1, 0.5, 1.0]
    pictures = []
    async with showing(lambda canvas, n: CALLS[call](canvas, numbers[n % 9])) as window:
        for _ in numbers:
            pictures.append(window.pilot.text)
            await window.pilot.press("n")
    assert [pictures.index(picture) for picture in pictures] == [0, 0, 0, 3, 3, 3, 6, 6, 6]


async def test_a_flipped_sprite_swaps_left_and_right_though_its_rows_differ_in_length():
    def draw(canvas, _):
        canvas.pixels().sprite(0, 0, ["#", "", "#.#", "#"], {"#": "red"}, flip=True)

    async with showing(draw) as window:
        pixel = window.pilot.pixel
        places = [(x, y) for y in range(4) for x in range(4)]
        red = pixel(window.left + 2, 2 * window.top)
        lit = [(x, y) for x, y in places if pixel(window.left + x, 2 * window.top + y) == red]
    assert lit == [(2, 0), (0, 2), (2, 2), (2, 3)]


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (Area(3.9, 3.9, 1, 1), True),
        (Area(1, 1, 1, 1), True),
        (Area(-5, 1, 20, 1), True),
        (Area(4, 0, 1, 4), False),
        (Area(0, -1, 4, 1), False),
        (Area(2, 2, 0, 0), False),
    ],
)
def test_areas_overlap_only_if_they_share_some_room(other, expected):
    assert overlap(Area(0, 0, 4, 4), other) is expected
    assert overlap(other, Area(0, 0, 4, 4)) is expected
