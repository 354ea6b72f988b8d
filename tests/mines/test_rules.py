import re

import pytest

from arcade_ecs import Action, BadInput, Mouse, Outcome
from arcade_ecs.authoring.simulation import simulate
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.frame import Frame
from arcade_mines import GAME
from arcade_mines.components import Board, Cell, Clicks, Cursor, Flagged, Mine, Stopwatch, position
from arcade_mines.events import AskForTip, Chord, Deal, Flag, Move, Open, Point, ToggleOdds
from arcade_mines.rules.figures import three_bv
from arcade_mines.solver.tutor import explain
from support import ASCII, PLAIN, frame_of, picture, places

BOARD = """
S...*
.....
..*..
.....
*....
"""
COIN_TOSS = "S.*\n...\n"


@pytest.fixture
def world(start):
    return start("mines", board=BOARD)


def press(world, action, *cells):
    for cell in cells:
        world.act(Point(*cell))
        world.act(action)


def faces(world):
    board = world.one(Board)
    marks = [str(c.number) if c.open else "#F"[world.has(e, Flagged)] for e, c in world.query(Cell)]
    return ["".join(marks[y * board.width :][: board.width]) for y in range(board.height)]


def safe_cells(world):
    board = world.one(Board)
    return [
        divmod(i, board.width)[::-1] for i, e in enumerate(board.cells) if not world.has(e, Mine)
    ]


def words(world, *size):
    return " ".join(picture("mines", world, *size).replace("│", " ").split())


def test_pocket_is_8_by_8_with_8_to_12_mines_at_random_and_fits_24_by_12(start):
    worlds = [start("mines", seed) for seed in range(60)]
    assert picture("mines", worlds[0], 24, 12).count("■") == len(worlds[0].query(Cell)) == 64
    for world in worlds:
        world.act(Open())
    assert {64 - len(safe_cells(world)) for world in worlds} == {8, 9, 10, 11, 12}
    assert len({tuple(safe_cells(world)) for world in worlds}) == 60


@pytest.mark.parametrize(
    ("level", "shape"),
    {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}.items(),
)
def test_each_level_has_its_size_and_shows_whole_at_80_by_24(start, level, shape):
    world = start("mines", level=level)
    board, screen = world.one(Board), picture("mines", world, look=ASCII)
    assert (board.width, board.height, board.mines) == shape
    assert len(re.findall("#+", screen)) == len(board.cells)


def test_a_custom_size_keeps_the_levels_density_and_has_limits(start):
    assert start("mines", level="expert", width=60).one(Board).mines == 198
    for bad in ({"width": 256}, {"mines": 64}, {"mines": "9-3"}, {"board": BOARD, "width": 9}):
        with pytest.raises(BadInput):
            start("mines", **bad)


def test_start_win_and_loss_each_have_a_message(start, world):
    assert "Start!" in words(world)
    press(world, Open(), *safe_cells(world))
    assert "YOU WIN" in words(world)
    press(lost := start("mines", board=BOARD), Open(), (4, 0))
    assert "GAME OVER" in words(lost)


def test_the_cursor_starts_on_s_or_in_the_middle_and_stays_on_the_board(start, world):
    assert start("mines", level="beginner").one(Cursor) == Cursor(4, 4)
    for move in (Move(-1, 0), Move(0, -1), Move(1, 0), Move(0, 1)):
        world.act(move)
    world.act(Open())
    assert faces(world)[1] == "#1###"


def test_a_safe_cell_shows_its_count_and_a_mine_loses(world):
    press(world, Open(), (3, 1), (1, 3))
    assert faces(world)[1:4] == ["###2#", "#####", "#2###"]
    press(world, Open(), (2, 2))
    assert world.result.outcome is Outcome.LOST


def test_a_zero_opens_its_area_and_the_numbers_around_it(world):
    world.act(Open())
    assert faces(world) == ["0001#", "0112#", "01###", "12###", "#####"]


@pytest.mark.exhaustive
def test_the_largest_board_floods_with_no_recursion(start):
    world = start("mines", board="\n".join(["*" + "." * 254] + ["." * 255] * 254))
    world.act(Open())
    assert world.result.outcome is Outcome.WON


def test_opening_every_safe_cell_wins_and_flags_never_do(world):
    press(world, Flag(), (4, 0), (2, 2), (0, 4))
    assert not world.over
    press(world, Flag(), (4, 0))
    press(world, Open(), *safe_cells(world))
    assert world.result.outcome is Outcome.WON


@pytest.mark.parametrize(
    ("first_click", "mines", "seen"),
    [
        ("opening", 16, {"0"}),
        ("opening", 17, {"safe"}),
        ("safe", 12, {"safe"}),
        ("any", 12, {"safe", "mine"}),
    ],
)
def test_the_first_cell_is_protected_as_chosen(start, first_click, mines, seen):
    found = set()
    for seed in range(30):
        world = start("mines", seed, width=5, height=5, mines=mines, first_click=first_click)
        world.act(Open())
        entity, cell = world.query(Cell)[12]
        found.add("mine" if world.has(entity, Mine) else "safe" if cell.number else "0")
    assert found == seen


def test_a_flagged_cell_cannot_be_opened_even_by_a_flood(world):
    press(world, Flag(), (2, 2), (1, 0))
    press(world, Open(), (2, 2), (0, 0))
    assert faces(world)[:3] == ["0F###", "01###", "01F##"]


def test_a_chord_needs_complete_flags_and_works_on_a_zero(world):
    press(world, Flag(), (1, 0))
    press(world, Open(), (0, 0), (1, 2))
    assert faces(world)[:2] == ["0F###", "01###"]
    press(world, Flag(), (1, 0), (2, 2))
    press(world, Open(), (0, 0))
    assert faces(world)[0] == "0001#"
    press(world, Chord(), (4, 4), (1, 2))
    assert faces(world)[3:] == ["121##", "#####"]


def test_a_chord_on_a_wrong_flag_loses_and_the_board_shows_why(world):
    world.act(Open())
    press(world, Flag(), (2, 3))
    press(world, Open(), (1, 2))
    screen = picture("mines", world, 40, 16)
    assert [screen.count(glyph) for glyph in "✶●✗"] == [1, 2, 1]
    assert "A wrong flag caused it" in words(world)


def test_the_clock_runs_from_the_first_opening_to_the_end(world):
    world.run(5000)
    world.act(Open())
    world.run(2500)
    assert world.one(Stopwatch).seconds == 2
    press(world, Open(), *safe_cells(world))
    world.run(9000)
    assert (world.one(Stopwatch).seconds, world.result.label) == (2, "2.50 s")


@pytest.mark.exhaustive
def test_the_bot_clears_every_no_guess_board():
    assert simulate("mines", {"level": "expert", "no_guess": True}, 1, 15).outcomes == {"won": 15}


def test_a_no_guess_board_enters_as_data_and_cells_opened_meanwhile_wait(start):
    world, log = start("mines", no_guess=True, level="expert"), []
    world.listen(Action, log.append)
    press(world, Open(), (5, 5), (6, 5))
    assert world.one(Board).opened == 0
    world.run(0)
    assert isinstance(log[-1], Deal)
    assert len(log[-1].mines) == 99
    assert world.one(Board).opened >= 9


def test_it_says_so_when_there_is_no_such_board(start):
    world = start("mines", no_guess=True, width=2, height=2, mines=1)
    world.act(Open())
    world.run(0)
    assert world.one(Board).opened == 0
    assert "Found no board" in words(world)


@pytest.mark.parametrize("size", [(80, 24), (24, 12)])
def test_the_end_screen_gives_the_figures_beside_the_whole_board(start, size):
    world = start("mines", 3)
    world.act(Open())
    world.run(12_340)
    mine = next((x, y) for x in range(8) for y in range(8) if (x, y) not in safe_cells(world))
    press(world, Open(), mine)
    done, total = three_bv(world)
    time = "12.34 s" if size == (80, 24) else "X( 12.3 "  # The face and "r new" need the room.
    for part in (time, f"3BV {done}/{total}", "3BV/s 0.08", "clicks 2", "50%"):
        assert part in words(world, *size)
    assert picture("mines", world, *size).count("●") == world.one(Board).mines - 1


def test_a_loss_tells_a_forced_guess_from_a_missed_safe_cell(start, world):
    press(world, Open(), (0, 0), (2, 2))
    assert "The numbers proved each ✓ safe. Your cell was a certain mine." in words(world)
    press(forced := start("mines", board=COIN_TOSS), Open(), (0, 0), (2, 0))
    assert "The guess was forced, and your cell had a risk of 50%." in words(forced)


def test_a_tip_points_at_a_safe_cell_whatever_the_flags_say(world):
    world.act(Open())
    press(world, Flag(), (2, 3), (3, 2))
    for _ in range(3):
        world.act(AskForTip())
        world.run(0)
    cursor = world.one(Cursor)
    assert (cursor.x, cursor.y) in safe_cells(world)
    assert "Safe, despite its flag:" in words(world)
    proof = explain(position(world), (cursor.x, cursor.y)).safe.steps[-1].numbers
    cells = frame_of("mines", world, look=PLAIN).cells().values()
    marks = [cell for cell in cells if "on-flame" in cell[1]]
    assert sum(glyph.isdigit() for glyph, _ in marks) == len(proof) > 0
    assert world.assisted


def test_odds_shade_the_board_and_put_a_figure_under_small_tiles(start):
    wide = start("mines", board="S........*\n..........")
    wide.act(Open())
    press(wide, ToggleOdds(), (9, 1))
    assert "· 1 ▆ · · · · · · · · 1[▆] " in words(wide, 24, 12, PLAIN)
    assert "risk 50%" in words(wide, 24, 12)


def test_a_large_board_scrolls_and_a_cursor_move_redraws_only_the_cursor(start):
    world = start("mines", width=255, height=255)
    view, frames = GAME.view(world), [None]
    for action in (Move(0, 0), Move(1, 0), Point(254, 254)):
        world.act(action)
        frames.append(frame := Frame(80, 24, previous=frames[-1]))
        view.draw(Canvas.over(frame).region(0, 0, *view.fit(80, 23)))
        assert "[■]" in frame.text()
    assert len(frames[2].changed_places(frames[1])) <= 5
    assert places(frames[3].text(), "[■]") == [(17, 74)]


def test_a_click_at_the_edge_of_a_large_board_leaves_the_cell_under_the_pointer(start):
    world = start("mines", width=255, height=255)
    view = GAME.view(world)
    for _ in range(2):
        view.fit(80, 23)
        for action in (*view.mouse(Mouse(3, 2, "right")), *view.mouse_up(Mouse(3, 2, "right"))):
            world.act(action)
    assert (world.one(Clicks).total, len(world.query(Flagged))) == (2, 0)


def test_no_tip_hides_a_row_of_the_pocket_board(start):
    world = start("mines", 4, no_guess=True)
    for _ in range(64):
        if world.over:
            break
        for _ in range(3):
            world.act(AskForTip())
            world.run(0)
            rows = picture("mines", world, 24, 12, PLAIN).splitlines()[1:9]
            assert [len(re.findall(r"[■·0-8●◆✓?]", row)) for row in rows] == [8] * 8
        assert "Safe:" in words(world)
        world.act(Open())
        world.run(0)
    assert world.result.outcome is Outcome.WON
