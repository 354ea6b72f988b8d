import re

import pytest
from msgspec.structs import replace

from arcade_ecs import Mouse
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.look_and_sound import RICHEST
from arcade_ecs.view.styles import appearance_of
from arcade_mines import GAME
from arcade_mines.components import Board, Cell, Mine, indexes_with, position
from arcade_mines.events import AskForTip, Open, Point, ToggleOdds
from arcade_mines.options import LEVELS
from arcade_mines.screen import palette
from arcade_mines.screen.layout import arrange, canvas_size
from arcade_mines.screen.tiles import Notes, tiles_of
from arcade_mines.solver.odds import solve
from inside import play
from support import ASCII, MONOCHROME, PLAIN, frame_of, picture, sampled

LOOKS = [RICHEST, replace(RICHEST, depth=8), replace(PLAIN, depth=4), ASCII, MONOCHROME]


def layout_at(columns, lines, across, down):
    return arrange(*canvas_size(columns, lines - 1, across, down, 3), across, down, 3)


def lose(world):
    world.act(Point(*world.one(Board).point(indexes_with(world, Mine)[0])))
    world.act(Open())


def drawn(view, size, previous=None, look=RICHEST, method="draw"):
    frame = Frame(*size, look, previous)
    getattr(view, method)(Canvas.over(frame).region(0, 0, *view.fit(*size)))
    return frame


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize(
    "shape", [(1, 1), (8, 8), (9, 9), (16, 16), (30, 16), (3, 255), (255, 255)]
)
def test_at_every_size_the_parts_lie_on_the_canvas_and_apart(shape):
    for columns in range(24, 251):
        for lines in range(12, 71):
            layout = layout_at(columns, lines, *shape)
            board, case, panel, message = layout.board, layout.case, layout.panel, layout.message
            assert 0 <= case.x <= board.x < board.right <= case.right <= columns
            assert 0 <= case.y <= board.y < board.bottom <= case.bottom <= message.y
            assert message.height >= 2
            assert layout.size == 1 or (case.x < board.x and case.y < board.y)
            assert panel.bottom <= board.y or board.right < panel.x < panel.right <= case.right


@pytest.mark.sampled(every=6)
@pytest.mark.parametrize("look", sampled(LOOKS, every=2))
@pytest.mark.parametrize("level", ["pocket", "expert"])
def test_every_look_draws_play_and_a_loss_at_every_tile_size(start, look, level):
    world = start("mines", level=level)
    for action in (Open(), ToggleOdds()):
        world.act(action)
    for words in ("mine", "GAME OVER"):
        for size in ((24, 12), (54, 18), (80, 24), (100, 30), (120, 36), (150, 46), (250, 70)):
            frame = frame_of("mines", world, *size, look)
            assert words in frame.text()
            for style in {style for _, style in frame.cells().values()}:
                appearance_of(style, look)
        if not world.over:
            lose(world)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_fills_a_large_window(level):
    layout = layout_at(200, 56, *LEVELS[level][:2])
    assert layout.board.height >= 45
    assert layout.case.width >= 130


@pytest.mark.parametrize("size", [(24, 11), (80, 23), (120, 35), (200, 55)])
def test_a_click_finds_the_cell_that_is_drawn_there(start, size):
    view = GAME.view(start("mines"))
    layout = arrange(*view.fit(*size), 8, 8, 3)
    for x, y in ((0, 0), (3, 5), (7, 7)):
        column, line = layout.place(x, y)
        assert not view.mouse(Mouse(column + 1, line, "left"))
        assert view.mouse_up(Mouse(column + 1, line, "left")) == [Point(x, y), Open()]


@pytest.mark.parametrize("look", [ASCII, MONOCHROME])
@pytest.mark.parametrize("size", [(24, 12), (80, 24), (200, 56)])
def test_without_colour_the_cursor_is_in_brackets_and_reversed(start, look, size):
    cells = frame_of("mines", start("mines"), *size, look).cells().values()
    styles = {style for glyph, style in cells if glyph in "[]"}
    assert [appearance_of(style, MONOCHROME).effects for style in styles] == [("bold", "reverse")]


def test_odds_are_figures_where_they_fit(start):
    world = start("mines", board="S.*\n...")
    for action in (Open(), ToggleOdds()):
        world.act(action)
    screen = picture("mines", world)
    assert len(re.findall("(?<!to )50%", screen)) == 2
    assert "to 25%" in screen


@pytest.mark.parametrize("look", [RICHEST, MONOCHROME])
def test_a_concealed_board_is_the_same_whatever_was_opened(start, look):
    fresh, played = start("mines"), start("mines")
    for action in (Open(), ToggleOdds(), AskForTip()):
        played.act(action)
    played.run(0)
    first, second = (
        drawn(GAME.view(world), (80, 23), None, look, "draw_concealed") for world in (fresh, played)
    )
    assert first.cells() == second.cells() != {}
    assert "risk" not in str(GAME.view(played).status(80))


def test_a_change_to_one_cell_redraws_one_row(start):
    world = start("mines", level="expert")
    view = GAME.view(world)
    world.act(Open())
    before = drawn(view, (200, 55))
    board, cells = world.one(Board), world.query(Cell)
    index = next(
        index
        for index, (entity, cell) in enumerate(cells)
        if cell.number and not cell.open and not world.has(entity, Mine)
    )
    for action in (Point(*board.point(index)), Open()):
        world.act(action)
    after = drawn(view, (200, 55), before)
    redrawn = [new for new, old in zip(after.layers, before.layers, strict=True) if new is not old]
    assert sum(map(len, redrawn)) < 2 * 30 * 18


def test_only_a_board_that_scrolls_has_bars(start):
    assert all(mark in picture("mines", start("mines", width=99, height=99)) for mark in "←→↑↓")
    assert not re.search("[←→↑↓]", picture("mines", start("mines", level="expert")))


async def test_a_loss_spreads_from_the_fatal_mine_and_then_the_screen_rests():
    async with play("mines", level="expert", seed=1) as pilot:
        await pilot.press("space")
        lose(pilot.world)
        await pilot.wait(40)
        assert ">✶<" in pilot.text
        assert pilot.text.count("●") < 20
        await pilot.wait(1500)
        assert pilot.text.count("●") == 98
        assert not pilot.animating


def test_the_colour_blind_theme_sets_blue_against_orange():
    look = replace(RICHEST, theme="colour-blind")
    safe, mine = palette.SHADES[0].surface.face, palette.SHADES[-1].surface.face
    for good, bad in ((safe, mine), palette.NUMBERS[2:4]):
        red, green, blue = appearance_of(good, look).text
        assert blue > green > red
        red, green, blue = appearance_of(bad, look).text
        assert red > green > blue
    assert len({appearance_of(ink, look).text for ink in palette.NUMBERS}) == 9


def test_a_case_with_no_line_to_spare_still_has_a_bottom_edge(start):
    layout = layout_at(80, 24, 9, 9)
    cells = drawn(GAME.view(start("mines", level="beginner")), (80, 23)).cells()
    edged = [style for glyph, style in cells.values() if palette.CASE in style and glyph in "▀▄"]
    assert layout.size == 2
    assert len(edged) > 1.5 * layout.board.width


def test_large_safe_tiles_have_a_text_tick_and_the_legend_is_centred(start):
    world = start("mines", board="S.*.\n....\n....")
    for action in (Open(), ToggleOdds()):
        world.act(action)
    screen = frame_of("mines", world, 200, 56, RICHEST).text()
    legend = next(line for line in screen.split("\n") if "to 25%" in line)
    assert abs(legend.index("✓") - (200 - len(legend.rstrip()))) <= 1
    assert screen.count("✓") > 1


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(
    ("last", "time_ms", "status"),
    [
        ("right", 7_350, "GAME OVER X( 7.3s"),
        ("right", 42_350, "GAME OVER X( 42.3"),
        ("right", 142_350, "GAME OVER X( 142s"),
        ("down", 7_350, "YOU WIN B) 7.35 s"),
        ("down", 42_350, "YOU WIN B) 42.35s"),
        ("down", 142_350, "YOU WIN B) 142.3s"),
    ],
)
async def test_the_smallest_end_screen_shortens_the_time_for_the_hint(last, time_ms, status):
    async with play("mines", board="S*\n.*", size=(24, 12)) as pilot:
        await pilot.press("space", last)
        await pilot.wait(time_ms)
        await pilot.press("space")
        assert pilot.text.splitlines()[0] == f"{status}  r new"


async def test_the_hints_join_the_status_line_where_that_doubles_the_tiles():
    async with play("mines", level="intermediate", size=(120, 36)) as pilot:
        assert pilot.app.scene._stage.view._layout.size == 2
        assert all(words in pilot.text for words in ("intermediate", "f flag", "? help"))
    async with play("mines", level="beginner", seed=1) as pilot:
        await pilot.press("space")
        while not pilot.world.over:
            await pilot.press("right", "space", "down", "space", "left", "left", "space")
        await pilot.press("v")
        await pilot.wait(200)
        assert pilot.app.scene._stage.view._layout.size == 2
        assert all(words in pilot.text for words in ("step", "marks", "enter play on"))


def test_the_odds_shade_only_cells_by_a_number_and_give_one_figure_for_the_rest(start):
    world = start("mines", level="expert")
    for action in (Open(), ToggleOdds()):
        world.act(action)
    odds, screen = solve(position(world)), frame_of("mines", world).text()
    board, legend = screen.split("✓  safe")
    assert sum(map(board.count, "▁▆█")) <= len(odds.frontier) < 50
    assert f"the rest {odds.elsewhere:.0%}" in legend


def test_the_numbers_keep_their_colours_after_a_loss(start):
    def numbers():
        rows = tiles_of(world, range(30), range(16), Notes(), 1.0)
        return [tile for row in rows for tile in row if tile.glyph.isdigit()]

    world = start("mines", level="expert")
    world.act(Open())
    before = numbers()
    lose(world)
    assert numbers() == before != []
