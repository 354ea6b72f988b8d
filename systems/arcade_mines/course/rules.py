"""The systems: they set positions, mark answers, and lead from lesson to lesson."""

from functools import partial

from arcade_course.rules import LeadThroughLessons, Missed, Solved, WentOn
from arcade_ecs import Action, Event, Question, Stream, System, on
from arcade_mines.components import Board, Cell, Cursor, Flagged, Mine
from arcade_mines.course.components import Attempt, Cleared, Course, Note, done_cells
from arcade_mines.course.events import Pose
from arcade_mines.course.options import CourseOptions
from arcade_mines.events import AskForTip, Chord, Flag, Open
from arcade_mines.rules.clearing import MoveCursor, chosen_cells
from arcade_mines.solver import exercises
from arcade_mines.solver.exercises import HEIGHT, WIDTH
from arcade_mines.solver.grid import cells_of
from arcade_mines.solver.ideas import Idea
from arcade_mines.solver.odds import solve


def pose(idea: Idea, seed: int, dealt: int) -> list[Action]:
    """Find an exercise, and return it as the action that puts it on the board."""
    exercise, mines = exercises.deal(idea, Stream(seed, f"exercise {dealt}"))
    solutions = exercises.solutions(idea, exercise)
    last_steps = [solution[-1] for solution in solutions]
    odds = solve(exercise.position)
    listed = exercise.position.grid.in_reading_order
    posed = Pose(
        dealt=dealt,
        mines=listed(mines),
        opened=listed(exercise.position.clues),
        flags=listed(exercise.flags),
        certain=listed(odds.safe | odds.mines),
        answers=tuple(listed(cells_of(step.mines | step.safe)) for step in last_steps),
        steps=len(solutions[0]),
    )
    return [posed]


def _fits(posed: Pose, board: Board) -> bool:
    """Whether a position makes sense. It may come from a recording, which can hold anything."""
    mines = set(posed.mines)
    cells = mines.union(posed.opened, posed.certain, *posed.answers)
    return (
        bool(posed.opened and posed.answers)
        and mines.issuperset(posed.flags)
        and mines.isdisjoint(posed.opened)
        and cells.issubset(range(len(board.cells)))
    )


class SetExercises(System[CourseOptions]):
    """Asks the solver for a position whenever one is wanted, and lays it out."""

    def start(self) -> None:
        entities = [self.world.spawn(Cell()) for _ in range(WIDTH * HEIGHT)]
        cells = range(entities[0], entities[-1] + 1)
        self.world.spawn(Board(WIDTH, HEIGHT, mines=0, cells=cells, stage="laid"), Attempt())

    def question(self) -> Question | None:
        course = self.world.one(Course)
        if course.stage != "dealing":
            return None
        return partial(pose, course.idea, self.world.seed, course.dealt)

    @on(Pose)
    def lay_out(self, posed: Pose) -> None:
        world = self.world
        board = world.one(Board)
        course = world.one(Course)
        if course.stage != "dealing" or course.dealt != posed.dealt:
            return
        if not _fits(posed, board):
            raise ValueError("this position does not fit the board")
        mines = set(posed.mines)
        opened = set(posed.opened)
        for index, entity in enumerate(board.cells):
            number = len(mines.intersection(board.neighbours(index)))
            world.attach(entity, Cell(number, open=index in opened))
            for kind, indexes in ((Mine, mines), (Flagged, posed.flags)):
                if index in indexes:
                    world.attach(entity, kind())
                else:
                    world.remove(entity, kind)
            world.remove(entity, Cleared)
        board.mines = len(mines)
        board.opened = len(opened)
        board_entity, _ = world.query(Attempt)[0]
        world.attach(board_entity, Attempt(posed))
        course.stage = "example" if course.wants_example else "task"
        self.place_cursor(board, opened)

    def place_cursor(self, board: Board, opened: set[int]) -> None:
        """Put the cursor away from the hidden cells, where one Space too many does no harm."""

        def badness(index: int) -> tuple[bool, int]:
            x, y = board.point(index)
            touches_hidden = not opened.issuperset(board.neighbours(index))
            from_centre = abs(x - WIDTH // 2) + abs(y - HEIGHT // 2)
            return touches_hidden, from_centre

        cursor = self.world.one(Cursor)
        cursor.x, cursor.y = board.point(min(sorted(opened), key=badness))


class MoveOnExercise(MoveCursor):
    """The game's cursor, on the course's board."""

    def start(self) -> None:
        self.world.spawn(Cursor(WIDTH // 2, HEIGHT // 2))


class MarkAnswers(System[CourseOptions]):
    """Marks moves. Whatever a cell holds, a move there must be certain or the best guess."""

    @on(AskForTip)
    def give_tip(self, _: Action) -> None:
        if self.world.one(Course).stage == "task":
            attempt = self.world.one(Attempt)
            attempt.page += 1
            attempt.note = ""

    @on(Open, Chord, Flag)
    def press(self, action: Action) -> None:
        world = self.world
        if world.one(Course).stage == "task":
            cursor = world.one(Cursor)
            attempt = world.one(Attempt)
            attempt.cell = world.one(Board).index(cursor.x, cursor.y)
            attempt.note = self.mark(attempt, attempt.cell, action)
        elif not isinstance(action, Flag):
            world.emit(WentOn())

    def mark(self, attempt: Attempt, index: int, action: Action) -> Note:
        """Judge a move at the cell, carry it out if it is right, and return what to say of it."""
        world = self.world
        posed = attempt.posed
        assert posed
        if index in posed.flags:
            return "given"
        idea = world.one(Course).idea
        entities = world.one(Board).cells
        is_open = world.get(entities[index], Cell).open
        is_flag = isinstance(action, Flag)
        wants_a_chord = idea is Idea.CHORD and not is_flag
        done = done_cells(world)
        cells = {index} if is_flag and not is_open else set(chosen_cells(world, index, action))
        cells -= done
        if not cells:
            if not is_open:
                return ""
            return "no chord" if wants_a_chord else "no cell"

        if not _is_right(posed, idea, cells, is_flag=is_flag):
            attempt.answer = _nearest_answer(posed, cells, done)
            world.emit(Missed())
            return "flagged" if is_flag else "opened"
        if wants_a_chord and not is_open:
            return "use chord"

        for chosen in sorted(cells):
            world.attach(entities[chosen], Flagged() if is_flag else Cleared())
        done |= cells
        attempt.answer = _nearest_answer(posed, cells, done)
        answer = set(posed.answers[attempt.answer])
        if answer <= done:
            world.emit(Solved())
        return "more" if answer & cells else "aside"


def _is_right(posed: Pose, idea: Idea, cells: set[int], *, is_flag: bool) -> bool:
    if idea is Idea.GUESS:
        return not is_flag and any(cells == set(answer) for answer in posed.answers)
    if not cells.issubset(posed.certain):
        return False
    return cells.issubset(posed.mines) if is_flag else cells.isdisjoint(posed.mines)


def _nearest_answer(posed: Pose, cells: set[int], done: set[int]) -> int:
    """The answer that a move works on: one that has its cells, and then the fewest cells to go."""

    def distance(number: int) -> tuple[bool, int]:
        answer = set(posed.answers[number])
        return answer.isdisjoint(cells), len(answer - done)

    return min(range(len(posed.answers)), key=distance)


class LeadCourse(LeadThroughLessons[CourseOptions]):
    """Leads through the lessons, with a new position for each example and each task."""

    kind = Course

    def start(self) -> None:
        self.world.spawn(Course(self.options.lesson, self.options.passed))

    @on(Solved)
    def count_answer(self, _: Event) -> None:
        """An answer after a tip neither counts nor breaks the streak."""
        self.world.one(Course).stage = "right"
        took_a_tip = self.world.one(Attempt).page > 0
        if not took_a_tip:
            self.count_right_answer()

    @on(Missed)
    def show_fault(self, _: Event) -> None:
        self.world.one(Course).stage = "wrong"

    def turn_page(self) -> bool:
        """An example has a page for the idea, one for each step, and one for what to do."""
        course = self.world.one(Course)
        attempt = self.world.one(Attempt)
        if course.stage == "dealing" or not attempt.posed:
            return True  # The page is still to come.
        if course.stage == "example" and attempt.page <= attempt.posed.steps:
            attempt.page += 1
            return True
        return False

    def show_example(self) -> None:
        self.ask_for_position(example=True)

    def set_task(self) -> None:
        self.ask_for_position(example=False)

    def ask_for_position(self, *, example: bool) -> None:
        course = self.world.one(Course)
        course.stage = "dealing"
        course.wants_example = example
        course.dealt += 1
