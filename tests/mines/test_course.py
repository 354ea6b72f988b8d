import re

import pytest

from arcade_ecs import Stream, load_game
from arcade_ecs.testing import check
from arcade_mines.components import Board, Cursor, Flagged, indexes_with
from arcade_mines.course.components import Attempt, Course
from arcade_mines.course.options import SYLLABUS, CourseOptions
from arcade_mines.course.screen.narration import narrate
from arcade_mines.course.screen.view import SMALLEST
from arcade_mines.course.screen.worked import worked
from arcade_mines.events import Point
from arcade_mines.solver.exercises import HEIGHT, WIDTH, deal
from arcade_mines.solver.ideas import IDEAS, Idea
from inside import play
from sessions import rows
from support import quick_and_exhaustive, refusal, sampled

COURSE = "mines-learn"


async def press(pilot, *keys):
    for key in keys:
        await pilot.press(key)
        await pilot.wait(1)
    assert_all_shows(pilot)


def assert_all_shows(pilot):
    """Every word that the course has to say is on the screen."""
    if pilot.world.options.declared.get("lesson"):
        told = narrate(pilot.world, pilot.app.scene._view.keys)
        words = [text for text, _ in told.paragraphs] + [*told.offers.values()]
        assert all(word in pilot.text for word in " ".join(words).split()), pilot.text


async def at(pilot, index, key):
    pilot.app.scene.session.act(Point(*pilot.world.one(Board).point(index)))
    await press(pilot, key)


def course(pilot):
    return pilot.world.one(Course)


def posed(pilot):
    return pilot.world.one(Attempt).posed


async def to_task(pilot):
    await pilot.wait(1)
    while course(pilot).stage != "task":
        await press(pilot, "space")
    return posed(pilot)


async def solve(pilot):
    task, board = await to_task(pilot), pilot.world.one(Board)
    answer = task.answers[-1]
    if course(pilot).idea is Idea.CHORD:
        hidden = set(range(WIDTH * HEIGHT)) - {*task.opened, *task.flags}
        number = next(
            n
            for n in task.opened
            if hidden.intersection(board.neighbours(n)) == set(answer)
            and not (set(board.neighbours(n)) & set(task.mines)) - set(task.flags)
        )
        await at(pilot, number, "space")
    for cell in answer:
        if course(pilot).stage == "task":
            flags = cell in task.mines and course(pilot).idea is not Idea.GUESS
            await at(pilot, cell, "f" if flags else "space")
    assert course(pilot).stage == "right"


async def miss(pilot):
    """Open a cell that has no mine, though that could not be known."""
    while True:
        task = await to_task(pilot)
        known = {*task.opened, *task.certain, *task.mines}.union(*task.answers)
        if lucky := [cell for cell in range(WIDTH * HEIGHT) if cell not in known]:
            return await at(pilot, lucky[0], "space")
        await press(pilot, "e")


async def pass_lesson(pilot):
    for _ in range(3):
        await solve(pilot)


@pytest.mark.sampled(every=3)
@quick_and_exhaustive("lessons", IDEAS[:2], IDEAS)
@pytest.mark.parametrize("size", [(80, 24), (SMALLEST[0], SMALLEST[1] + 2)])
async def test_the_whole_course_can_be_read_and_passed_and_leads_to_a_real_board(size, lessons):
    async with play(COURSE, size=size, seed=1) as pilot:
        for idea in lessons:
            await to_task(pilot)
            assert (course(pilot).idea, SYLLABUS.lesson(idea).title in pilot.text) == (idea, True)
            for _ in range(3):
                await press(pilot, "t")
            await miss(pilot)
            assert "No:" in pilot.text
            await pass_lesson(pilot)
            assert "passed" in pilot.text
        assert ("every lesson" in pilot.text) == (lessons == IDEAS)
        assert rows(pilot.app.arcade) == []
        await pilot.press("x")
        assert pilot.world.options.category() == "beginner no-guess"


async def test_a_lucky_guess_is_wrong_and_starts_the_run_again():
    async with play(COURSE, lesson="1-1", seed=1) as pilot:
        await solve(pilot)
        assert "Right in a row 1/3" in pilot.text
        await miss(pilot)
        assert all(
            words in pilot.text for words in ("may be a mine", "Right in a row 0/3", "1-1", "✗")
        )


async def test_an_answer_after_a_tip_neither_counts_nor_breaks_the_run():
    async with play(COURSE, lesson="1-2", seed=1) as pilot:
        await solve(pilot)
        await to_task(pilot)
        await press(pilot, "t")
        assert ("Look at the marked" in pilot.text, "●" in pilot.text) == (True, False)
        await solve(pilot)
        assert all(words in pilot.text for words in ("without a tip", "Right in a row 1/3"))


@pytest.mark.exhaustive
@pytest.mark.parametrize("idea", IDEAS)
async def test_the_last_step_of_a_tip_says_what_to_do(idea):
    async with play(COURSE, lesson=idea, seed=3) as pilot:
        await to_task(pilot)
        await press(pilot, "t", "t", "t")
        assert re.search("Now (flag each ●|open each ✓|press Space|open a cell)", pilot.text)


@pytest.mark.parametrize("key", ["space", "f"])
async def test_a_key_on_an_open_cell_says_why_nothing_happens(key):
    async with play(COURSE, seed=1) as pilot:
        await to_task(pilot)
        await press(pilot, key)
        assert "That cell is already open." in pilot.text


@pytest.mark.exhaustive
@pytest.mark.parametrize("seeds", [40])
def test_the_estimate_that_the_last_lesson_teaches_is_near_the_exact_risk(seeds):
    kinds = set()
    for seed in range(seeds):
        exercise, _ = deal(Idea.GUESS, Stream(seed, "estimate"))
        for one in worked(Idea.GUESS, exercise):
            sentence = one.steps[-1].sentence
            rough, exact = map(int, re.findall("([0-9]+)%", sentence))
            assert abs(rough - exact) <= 11, sentence
            kinds.add("mines left" in sentence)
    assert kinds == {True, False}


async def test_the_lesson_on_chording_asks_for_a_chord_and_given_flags_stay():
    async with play(COURSE, lesson="chording", seed=1) as pilot:
        task = await to_task(pilot)
        await at(pilot, task.answers[0][0], "space")
        assert "try a chord" in pilot.text
        await at(pilot, task.flags[0], "f")
        assert indexes_with(pilot.world, Flagged) == list(task.flags)
        assert course(pilot).stage == "task"


@pytest.mark.exhaustive
async def test_progress_is_kept_and_a_named_lesson_comes_whatever_was_left(tmp_path):
    async with play(COURSE, folder=tmp_path) as pilot:
        await pass_lesson(pilot)
        await solve(pilot)
    async with play(COURSE, folder=tmp_path) as pilot:
        assert (course(pilot).idea, course(pilot).streak) == (Idea.SAFE, 1)
        assert "✓  What a number means" in pilot.text
    for _ in range(2):
        async with play(COURSE, folder=tmp_path, lesson="1-2-1") as pilot:
            assert course(pilot).idea is Idea.ONE_TWO_ONE
            await pass_lesson(pilot)
    for path in (tmp_path / "recordings").iterdir():
        path.unlink()
    async with play(COURSE, folder=tmp_path) as pilot:
        assert course(pilot).idea is Idea.ONE_TWO_TWO_ONE
        assert pilot.text.count("✓") == 2


@pytest.mark.exhaustive
async def test_lessons_passed_in_two_windows_all_count(tmp_path):
    async with (
        play(COURSE, folder=tmp_path, lesson="1-1") as first,
        play(COURSE, folder=tmp_path, lesson="1-1") as second,
    ):
        for pilot in (first, second, second):
            await pass_lesson(pilot)
    async with play(COURSE, folder=tmp_path) as pilot:
        passed = [idea for idea in IDEAS if course(pilot).has_passed(idea)]
        assert passed == [Idea.ONE_ONE, Idea.ONE_TWO]


async def test_one_finger_chooses_the_course_and_a_lesson_and_flags():
    async with play() as pilot:
        await pilot.click(*pilot.find("Learn Mines"))
        await pilot.wait(1)
        for words in ("The 1-2 pattern", "What a number", "show me", ": next]", "let me try"):
            await pilot.click(*pilot.find(words))
            await pilot.wait(1)
        await pilot.click(*pilot.find("flag mode off"))
        scene = pilot.app.scene
        for cell in posed(pilot).answers[0]:
            x, y = scene._view._layout.place(*pilot.world.one(Board).point(cell))
            place = x + scene._stage._corner[0], y + scene._stage._corner[1]
            await pilot.click(*place)
        assert "Right!" in pilot.text


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("idea", sampled(IDEAS, every=4))
async def test_one_space_too_many_is_no_answer(idea):
    async with play(COURSE, lesson=idea, seed=2) as pilot:
        await to_task(pilot)
        cursor = pilot.world.one(Cursor)
        await press(pilot, "space")
        assert (course(pilot).stage, pilot.world.one(Cursor)) == ("task", cursor)


@pytest.mark.parametrize(
    ("typed", "lesson"),
    [("121", "1-2-1"), ("1–2–2–1", "1-2-2-1"), ("Mine count", "count"), ("CHORD", "chording")],
)
def test_a_lesson_is_named_as_people_write_it(typed, lesson):
    assert CourseOptions(lesson=typed).lesson == lesson


def test_an_unknown_lesson_is_refused_with_the_names():
    assert "1-2-2-1, subtraction" in refusal("mines", "learn", "1-3")


def test_the_course_has_no_shared_list():
    assert not load_game(COURSE).lists.levels


@pytest.mark.exhaustive
@pytest.mark.parametrize("steps", [200])
async def test_random_play_finds_no_fault_from_within_a_task(steps):
    await check(COURSE, lesson="1-2-1", steps=steps, run=3)
