"""The mouse as the classic game has it, and the second try."""

from dataclasses import astuple

import pytest

from arcade_ecs import Game, Mouse, System, View
from arcade_mines.components import Board, Clicks, Cursor, Flagged, Mine, faces, indexes_with
from arcade_mines.files import read_board
from arcade_mines.screen.panel import face_box
from inside import play
from support import help_text

BOARD = "S..*.\n...**\n...**\n"
CHORD_BOARD = "S*..\n....\n...*\n"


def place(pilot, x, y):
    scene = pilot.app.scene
    (left, top), corner = scene._view._layout.place(x, y), scene._stage._corner
    return left + corner[0] + 1, top + corner[1]


async def mouse(pilot, *steps):
    """Each step is (what, x, y) at a cell: `+left` presses, `-left` releases, `move` moves."""
    for what, *cell in steps:
        at = place(pilot, *cell)
        up = what.startswith("-")
        await (pilot.mouse_up if up else pilot.mouse)(Mouse(*at, what.lstrip("+-")))


def pushed_in(pilot):
    return sorted(pilot.app.scene._view._buttons.pressed())


async def test_a_cell_looks_pressed_follows_a_drag_and_opens_on_release():
    async with play("mines", board=BOARD, ascii=True) as pilot:
        before = pilot.text
        await mouse(pilot, ("+left", 3, 0))
        on_the_mine = pilot.text
        assert ":o" in on_the_mine
        await mouse(pilot, ("move", 4, 0))
        assert len({before, on_the_mine, pilot.text}) == 3
        assert (pushed_in(pilot), pilot.world.one(Board).opened) == ([(4, 0)], 0)
        await mouse(pilot, ("-left", 4, 0))
        assert faces(pilot.world).startswith("HHHH3")


async def test_a_slip_off_the_board_cancels():
    async with play("mines", board=BOARD) as pilot:
        await mouse(pilot, ("+left", 3, 0), ("move", -1, 0))
        assert pushed_in(pilot) == []
        await mouse(pilot, ("-left", -1, 0), ("-left", 3, 0))
        assert (pilot.world.over, pilot.world.one(Clicks).total) == (False, 0)


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(
    ("downs", "ups"),
    [
        (["left", "right"], ["left", "right"]),
        (["right", "left"], ["left", "right"]),
        (["right", "left"], ["right", "left"]),
        (["left", "right"], ["", ""]),
        (["middle"], ["middle"]),
    ],
)
async def test_a_chord_shows_its_cells_and_is_one_click(downs, ups):
    async with play("mines", board=CHORD_BOARD) as pilot:
        await pilot.press("space", "right", "f")
        await mouse(pilot, *((f"+{button}", 0, 0) for button in downs))
        assert pushed_in(pilot) == [(0, 1), (1, 1)]
        await mouse(pilot, *((f"-{button}", 0, 0) for button in ups))
        assert faces(pilot.world)[4:6] == "11"
        assert pilot.world.one(Clicks) == Clicks(left=1, right=1, chord=1, flags_placed=1)


async def test_a_flag_goes_on_as_the_button_goes_down_and_can_lead_into_a_chord():
    async with play("mines", board=CHORD_BOARD) as pilot:
        await pilot.press("space")
        await mouse(pilot, ("+right", 1, 0))
        assert indexes_with(pilot.world, Flagged) == [1]
        await mouse(pilot, ("+left", 1, 0), ("move", 0, 0), ("-right", 0, 0), ("-left", 0, 0))
        assert (faces(pilot.world)[4:6], pilot.world.one(Clicks).total) == ("11", 3)


async def test_the_right_button_dragged_off_a_number_plants_no_flag():
    async with play("mines", board=CHORD_BOARD) as pilot:
        await pilot.press("space")
        await mouse(pilot, ("+right", 0, 0), ("move", 0, 1), ("-right", 0, 1))
        assert indexes_with(pilot.world, Flagged) == []


async def test_a_press_that_only_ends_on_the_face_keeps_the_game():
    async with play("mines", level="expert", ascii=True) as pilot:
        await pilot.press("space")
        old, (x, y) = pilot.world, pilot.find(":)")
        await pilot.mouse(Mouse(x + 9, y, "left"))
        await pilot.mouse_up(Mouse(x, y, "left"))
        assert pilot.world is old


async def test_losing_the_focus_pauses_a_game_under_way_and_cancels_a_press():
    async with play("mines", board=BOARD) as pilot:
        await pilot.blur()
        assert "PAUSED" not in pilot.text
        await pilot.press("space")
        await mouse(pilot, ("+left", 3, 0))
        await pilot.blur()
        assert "PAUSED" in pilot.text
        await pilot.press("p")
        await mouse(pilot, ("-left", 3, 0))
        assert (pilot.world.over, pushed_in(pilot)) == (False, [])


@pytest.mark.sampled(every=9)
@pytest.mark.parametrize("over", [False, True])
@pytest.mark.parametrize("size", [(24, 12), (40, 14), (80, 24), (200, 56)])
@pytest.mark.parametrize("level", ["pocket", "expert"])
async def test_the_face_starts_a_new_game(level, size, over):
    async with play("mines", level=level, size=size, seed=1, ascii=True) as pilot:
        await pilot.press("space")
        old = pilot.world
        while over and not old.over:
            await pilot.press("right", "space", "down", "space", "left", "left", "space")
        await pilot.click(*pilot.find("X(" if over else ":)"))
        assert pilot.world is not old
        assert pilot.world.one(Board).opened == 0


async def test_the_face_in_pixels_starts_a_new_game():
    async with play("mines", size=(200, 56)) as pilot:
        old, scene = pilot.world, pilot.app.scene
        box, (left, top) = face_box(scene._view._layout), scene._stage._corner
        await pilot.click(left + box.x + box.width // 2, top + box.y + box.height // 2)
        assert pilot.world is not old


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(("size", "shown"), [((80, 30), "0:02.3"), ((200, 56), " 2.3 ")])
async def test_the_clock_shows_tenths_at_the_end(size, shown):
    async with play("mines", level="expert", seed=1, size=size, ascii=True) as pilot:
        await pilot.press("space")
        await pilot.wait(2350)
        await lose(pilot)
        assert shown in pilot.text


async def test_a_view_that_knows_only_mouse_gets_only_what_it_knew():
    seen = []

    class Old(View):
        def draw(self, canvas):
            pass

        def mouse(self, mouse):
            seen.append(mouse.button)
            return ()

    async with play(Game(title="Old", summary="", systems=(System,), view=Old)) as pilot:
        pilot.app.receive("\x1b[<0;40;12M\x1b[<32;41;12M\x1b[<0;41;12m\x1b[M#%'")
        await pilot.wait(0)
    assert seen == ["left", "move"]


async def lose(pilot):
    mine = pilot.world.one(Board).point(indexes_with(pilot.world, Mine)[0])
    await pilot.click(*place(pilot, *mine))
    assert "GAME OVER" in pilot.text


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("options", [{}, {"no_guess": True}, {"width": 10, "mines": "20-25"}])
async def test_b_deals_the_same_board_once_and_unranked(options):
    async with play("mines", **options) as pilot:
        await pilot.press("b")
        assert "No board has been dealt yet" in pilot.text
        await pilot.press("left", "space")
        await pilot.wait(100)
        mines, seen = indexes_with(pilot.world, Mine), faces(pilot.world)
        for _ in range(2):
            await lose(pilot)
            await pilot.press("b")
            assert (indexes_with(pilot.world, Mine), pilot.world.one(Board).opened) == (mines, 0)
            assert "unranked" in pilot.text
            assert "unranked: second try" in await help_text(pilot)
            await pilot.press("space")
            assert faces(pilot.world) == seen
        await pilot.press("r", "y")
        assert pilot.world.one(Board).stage == "blank"
        assert pilot.world.options.no_guess == ("no_guess" in options)
        assert "unranked" not in pilot.text


async def test_u_takes_back_only_a_losing_move():
    async with play("mines", level="expert") as pilot:
        await pilot.press("space", "u")
        assert "Only a losing move" in pilot.text
        seen = faces(pilot.world)
        await lose(pilot)
        await pilot.press("u")
        assert (pilot.world.over, faces(pilot.world)) == (False, seen)
        assert "unranked" in pilot.text


async def test_x_saves_the_board_and_the_position_and_says_where(tmp_path):
    async with play("mines", level="expert", folder=tmp_path) as pilot:
        await pilot.press("space", "x")
        await pilot.wait(100)
        first = sorted((tmp_path / "exports").iterdir())
        assert [path.suffix for path in first] == [".mbf", ".mine", ".txt"]
        assert all(text in pilot.text for text in ("Saved in", *(path.name for path in first)))
        cells = "".join(read_board(str(first[0])))
        assert [n for n, c in enumerate(cells) if c == "*"] == indexes_with(pilot.world, Mine)
        await pilot.press("esc")
        assert "unranked" in pilot.text
        assert "unranked: took help" in await help_text(pilot)
        await pilot.press("x")
        await pilot.wait(100)
        assert len(list((tmp_path / "exports").iterdir())) == 6


async def test_x_says_why_it_cannot_save(tmp_path):
    (tmp_path / "exports").write_text("")
    async with play("mines", board=BOARD, folder=tmp_path) as pilot:
        await pilot.press("x")
        await pilot.wait(100)
        assert "Cannot save in" in pilot.text


async def test_the_new_keys_give_way_to_the_settings(tmp_path):
    (tmp_path / "config.toml").write_text('[keys]\nmute = "v"\n[mines.keys]\nflag = "x"\n')
    async with play("mines", board=BOARD, folder=tmp_path) as pilot:
        await pilot.press("x", "?")
        assert len(pilot.world.query(Flagged)) == 1
        assert "same board" in pilot.text
        assert "review" not in pilot.text


@pytest.mark.parametrize(("size", "button"), [((80, 24), "flag mode off"), ((24, 12), "►")])
async def test_in_flag_mode_one_button_flags_and_chords(size, button):
    async with play("mines", board=CHORD_BOARD + "....\n" * 5, size=size) as pilot:
        await mouse(pilot, ("+left", 0, 0), ("-left", 0, 0))
        await pilot.click(*pilot.find(button))
        await mouse(pilot, ("+left", 1, 0), ("-left", 1, 0), ("+left", 0, 0), ("-left", 0, 0))
        assert (indexes_with(pilot.world, Flagged), faces(pilot.world)[4:6]) == ([1], "11")
        await pilot.press("tab")
        await mouse(pilot, ("+left", 2, 0), ("-left", 2, 0))
        assert faces(pilot.world)[2] == "1"


async def test_a_key_acts_on_the_cell_under_the_pointer():
    async with play("mines", board=BOARD) as pilot:
        await pilot.press("space")
        await mouse(pilot, ("move", 4, 0), ("move", 3, 1))
        await pilot.press("f")
        assert indexes_with(pilot.world, Flagged) == [8]


async def test_once_keys_have_moved_the_cursor_motion_takes_it_only_after_a_click():
    async with play("mines", board=BOARD) as pilot:
        await pilot.press("space", "down")
        await mouse(pilot, ("move", 3, 0), ("move", 3, 1))
        assert pilot.world.one(Cursor) == Cursor(0, 1)
        await mouse(pilot, ("+left", 1, 1), ("-left", 1, 1), ("move", 3, 1))
        assert pilot.world.one(Cursor) == Cursor(3, 1)


async def test_home_and_end_jump_along_the_row_and_the_page_keys_by_a_window():
    async with play("mines", width=60, height=60) as pilot:
        rows, places = len(pilot.app.scene._view._layout.rows), []
        for key in ("home", "end", "pageup", "pageup", "pagedown"):
            await pilot.press(key)
            places.append(astuple(pilot.world.one(Cursor)))
        assert places == [(0, 30), (59, 30), (59, 30 - rows), (59, 0), (59, rows)]
