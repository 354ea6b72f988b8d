"""The course's screen: its layout, the keys and the mouse, and the order of drawing."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from arcade_ecs import NIGHT, Action, Area, Canvas, Control, Mouse, NewGame, Reply, Text, View, wrap
from arcade_mines.components import Board, Cursor, Flagged
from arcade_mines.course.components import TO_PASS, Course
from arcade_mines.course.events import LessonPassed, Missed, Solved, TurnLesson
from arcade_mines.course.options import CourseOptions, has_passed
from arcade_mines.course.screen.lessons import LESSONS
from arcade_mines.course.screen.narration import Narration, narrate
from arcade_mines.events import AskForTip, Flag, Open
from arcade_mines.screen import words
from arcade_mines.screen.board import draw_case, draw_cursor, draw_tiles
from arcade_mines.screen.controls import ARROWS, FLAG_MODE, flag_mode_button
from arcade_mines.screen.layout import LARGEST_TILE, NOWHERE, Layout
from arcade_mines.screen.mouse import Pointer
from arcade_mines.screen.tiles import tiles_of
from arcade_mines.solver.exercises import HEIGHT, WIDTH
from arcade_mines.solver.ideas import IDEAS, Idea

SMALLEST = (40, 18)
LIST_COLUMNS = 24
_LIST_FROM = 76
_WORD_LINES, _WORD_COLUMNS = 10, 72
"""With the line of figures above the words, and that of the buttons below."""


class Desk(NamedTuple):
    layout: Layout = Layout()
    lessons: Area = NOWHERE
    """It is left out of a narrow window."""


def arrange(width: int, height: int, lessons: int) -> Desk:
    side = LIST_COLUMNS if width >= _LIST_FROM else 0
    fits = min((width - side - 4) // (2 * WIDTH), (height - _WORD_LINES - 2) // HEIGHT)
    size = max(min(fits, LARGEST_TILE), 1)
    across, down = 2 * size * WIDTH + (size == 1), size * HEIGHT
    main = min(max(across + 4, _WORD_COLUMNS), width - side)
    left, top = (width - side - main) // 2, max(height - down - 2 - _WORD_LINES, 0) // 2
    case = Area(left + side + (main - across - 4) // 2, top, across + 4, down + 2)
    board = Area(case.x + 2, top + 1, across, down)
    words = Area(left + side + 1, case.bottom, main - 2, height - case.bottom)
    layout = Layout(size, range(WIDTH), range(HEIGHT), board, case, message=words)
    return Desk(layout, Area(left, top + 1, side, lessons) if side else NOWHERE)


_FIRST_BOARD = NewGame({"level": "beginner", "no_guess": True}, game="mines")


class CourseView(View[CourseOptions]):
    controls = (
        Control("open", "space enter", Open(), repeats=False),
        Control("flag", "f", Flag(), repeats=False),
        Control("tip", "t", AskForTip(), repeats=False),
        *ARROWS,
        Control("example", "e", TurnLesson(0), repeats=False),
        Control("next-lesson", "n pagedown", TurnLesson(1), "next lesson"),
        Control("previous-lesson", "b pageup", TurnLesson(-1), "back"),
        FLAG_MODE,
        Control("play", "x", _FIRST_BOARD, "real board"),
    )
    help = (
        "Each lesson shows an idea, and then gives you new boards that need it. Three right "
        "answers in a row pass it. An answer after a tip does not count.\n\n"
        "A lucky guess is wrong here: open or flag a cell only when you are certain.\n\n"
        "Take the lessons in any order. Your progress is kept."
    )
    picture = (
        [
            ("■ ", "tile"),
            ("● ", "red bold"),
            ("✓ ", "green bold"),
            ("● ", "red bold"),
            ("■", "tile"),
        ],
        [
            ("· ", "faint"),
            ("1 ", "blue bold"),
            ("2 ", "green bold"),
            ("1 ", "blue bold"),
            ("·", "faint"),
        ],
        "",
        [(f"{len(IDEAS)} lessons, from what a number means", "dim")],
        [("to the best guess", "dim")],
    )
    window_colour = NIGHT
    tunes = {
        Solved: "E5:60 A5:90",
        Missed: "A3:160",
        LessonPassed: "C5:80 E5:80 G5:80 C6:200",
    }

    _desk = Desk()

    @cached_property
    def _pointer(self) -> Pointer:
        return Pointer(self.world)

    def at_stake(self) -> bool:
        return False

    def hints(self) -> Sequence[str]:
        lessons = ("next-lesson", "previous-lesson")
        if self.world.one(Course).stage != "task":
            return (*lessons, "play")
        return ("open", "flag", *(arrow.name for arrow in ARROWS), "example", *lessons)

    def command(self, name: str) -> Sequence[Reply]:
        self._pointer.hand.flags = not self._pointer.hand.flags
        return ()

    def mouse(self, mouse: Mouse) -> Sequence[Action]:
        at, lessons = self._desk.layout.cell_in_view(mouse.x, mouse.y), self._desk.lessons
        course, cursor = self.world.one(Course), self.world.one(Cursor)
        if mouse.button == "move":  # Each position places the cursor anew, and no slip is fatal.
            return self._pointer.move(at, [(cursor.x, cursor.y)]) if course.stage == "task" else ()
        if at and course.stage == "task" and not mouse.button.startswith("wheel"):
            return self._pointer.press(mouse.button, at)
        if mouse.button != "left":
            return ()
        if lessons.x <= mouse.x < lessons.right and lessons.y <= mouse.y < lessons.bottom:
            return [TurnLesson(mouse.y - lessons.y - IDEAS.index(course.idea))]
        return [Open()] if at else ()

    def mouse_up(self, mouse: Mouse) -> Sequence[Reply]:
        if not self._pointer.hand.busy:
            return ()
        return self._pointer.release(mouse.button, self._desk.layout.cell_in_view(mouse.x, mouse.y))

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        size = max(columns, SMALLEST[0]), max(lines - 1, SMALLEST[1])
        self._desk = arrange(*size, len(IDEAS))
        return size

    def status(self, width: int) -> Text:
        idea = self.world.one(Course).idea
        number = f"{IDEAS.index(idea) + 1} of {len(IDEAS)}: "
        return [("Lesson " * (width >= 48) + number, "dim"), (LESSONS[idea].title, "bold")]

    def draw(self, canvas: Canvas) -> None:
        world, (layout, lessons) = self.world, self._desk
        course, cursor, told = world.one(Course), world.one(Cursor), narrate(world, self.keys)
        canvas.region(*lessons).cached(_draw_lessons, course.idea, course.passed)
        rows = tiles_of(world, layout.columns, layout.rows, told.notes, 0.0)
        canvas.cached(draw_case, layout)
        draw_tiles(canvas, layout, rows)
        if course.stage in ("task", "wrong"):
            draw_cursor(canvas, layout, cursor.x, cursor.y, rows[cursor.y][cursor.x])
        below = canvas.region(*layout.message)
        below.centre(0, self._figures(below.width))
        self._draw_words(below, told)

    def _figures(self, width: int) -> Text:
        course = self.world.one(Course)
        left = self.world.one(Board).mines - len(self.world.query(Flagged))
        line: list[tuple[str, str]] = [("Mines left ", "dim"), (str(left), "red bold")]
        if not course.wants_example:
            line += [("  Right in a row ", "dim"), (f"{course.streak}/{TO_PASS}", "green bold")]
            line += [("  ", ""), flag_mode_button(self, self._pointer.hand, width >= 48)]
        return line

    def _draw_words(self, canvas: Canvas, told: Narration) -> None:
        lines: list[Text] = [
            line for paragraph in told.paragraphs for line in wrap([paragraph], canvas.width)
        ]
        offers = {self.keys[name]: caption for name, caption in told.offers.items()}
        buttons = [] if self.bot_plays else wrap(words.buttons(offers, "yellow bold"), canvas.width)
        gap = int(len(lines) + len(buttons) + 3 <= canvas.height)
        for y, line in enumerate([*lines, *[""] * gap, *buttons], 1 + gap):
            canvas.put(0, y, line)


def _draw_lessons(canvas: Canvas, current: Idea, passed: int) -> None:
    for y, idea in enumerate(IDEAS):
        mark = ("✓", "green bold") if has_passed(passed, idea) else ("·", "faint")
        title = LESSONS[idea].title
        name = (f"▸{title} ", "ink bold on-focus") if idea is current else (f" {title}", "dim")
        canvas.put(1, y, [mark, " ", name])
