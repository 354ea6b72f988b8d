"""The course's screen: its layout, the keys and the mouse, and the order of drawing."""

from collections.abc import Sequence
from functools import cached_property

from arcade_course.screen import EXAMPLE, NEXT_LESSON, PREVIOUS_LESSON, LessonView
from arcade_ecs import Action, Area, Canvas, Control, Mouse, NewGame, Reply, Text
from arcade_mines.components import Board, Cursor, Flagged
from arcade_mines.course.components import Course
from arcade_mines.course.options import CourseOptions
from arcade_mines.course.screen.narration import narrate
from arcade_mines.events import AskForTip, Flag, Open
from arcade_mines.screen import words
from arcade_mines.screen.board import draw_case, draw_cursor, draw_tiles
from arcade_mines.screen.controls import ARROWS, FLAG_MODE, flag_mode_button
from arcade_mines.screen.layout import LARGEST_TILE, NOWHERE, Layout, board_size
from arcade_mines.screen.mouse import Pointer
from arcade_mines.screen.tiles import tiles_of
from arcade_mines.solver.exercises import HEIGHT, WIDTH
from arcade_mines.solver.ideas import IDEAS

SMALLEST = (40, 18)
LIST_COLUMNS = 24
_LIST_FROM = 76
"""The least width of window that has the list of lessons."""
_WORD_COLUMNS = 72
_WORD_LINES = 10
"""The lines under the board, for the figures, the words and the buttons."""


def arrange(width: int, height: int) -> tuple[Layout, Area]:
    """The layout of the board and the words, and the area of the list of lessons."""
    list_width = LIST_COLUMNS if width >= _LIST_FROM else 0
    largest_across = (width - list_width - 4) // (2 * WIDTH)
    largest_down = (height - _WORD_LINES - 2) // HEIGHT
    size = max(min(largest_across, largest_down, LARGEST_TILE), 1)
    board_width, board_height = board_size(size, WIDTH, HEIGHT)
    case_width = board_width + 4
    case_height = board_height + 2

    # The board and the words lie in a main column, to the right of the list.
    main_width = min(max(case_width, _WORD_COLUMNS), width - list_width)
    left = (width - list_width - main_width) // 2
    main_left = left + list_width
    top = max(height - case_height - _WORD_LINES, 0) // 2
    case = Area(main_left + (main_width - case_width) // 2, top, case_width, case_height)
    board = Area(case.x + 2, top + 1, board_width, board_height)
    message = Area(main_left + 1, case.bottom, main_width - 2, height - case.bottom)
    layout = Layout(size, range(WIDTH), range(HEIGHT), board, case, message=message)
    lessons = Area(left, top + 1, list_width, len(IDEAS)) if list_width else NOWHERE
    return layout, lessons


_FIRST_BOARD = NewGame({"level": "beginner", "no_guess": True}, game="mines")


class CourseView(LessonView[CourseOptions]):
    kind = Course
    controls = (
        Control("open", "space enter", Open(), repeats=False),
        Control("flag", "f", Flag(), repeats=False),
        Control("tip", "t", AskForTip(), repeats=False),
        *ARROWS,
        EXAMPLE,
        NEXT_LESSON,
        PREVIOUS_LESSON,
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

    _layout = Layout()

    @cached_property
    def _pointer(self) -> Pointer:
        return Pointer(self.world)

    def hints(self) -> Sequence[str]:
        lessons = ("next-lesson", "previous-lesson")
        if self.world.one(Course).stage != "task":
            return (*lessons, "play")
        return ("open", "flag", *(arrow.name for arrow in ARROWS), "example", *lessons)

    def command(self, name: str) -> Sequence[Reply]:
        """Flag mode is the only control that has no action of its own."""
        buttons = self._pointer.buttons
        buttons.flag_mode = not buttons.flag_mode
        return ()

    def mouse(self, mouse: Mouse) -> Sequence[Action]:
        at = self._layout.cell_in_view(mouse.x, mouse.y)
        course = self.world.one(Course)
        if course.stage == "task":
            if mouse.button == "move":
                # The mouse may always take the cursor, since no slip is fatal here.
                cursor = self.world.one(Cursor)
                return self._pointer.move(at, given=[(cursor.x, cursor.y)])
            if at and not mouse.button.startswith("wheel"):
                return self._pointer.press(mouse.button, at)
        if mouse.button != "left":
            return ()
        if turn := self.click_on_list(mouse):
            return turn
        return [Open()] if at else ()

    def mouse_up(self, mouse: Mouse) -> Sequence[Reply]:
        if not self._pointer.buttons.any_down:
            return ()
        return self._pointer.release(mouse.button, self._layout.cell_in_view(mouse.x, mouse.y))

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        least_width, least_height = SMALLEST
        width = max(columns, least_width)
        height = max(lines - 1, least_height)
        self._layout, self.lesson_list = arrange(width, height)
        return width, height

    def draw(self, canvas: Canvas) -> None:
        world = self.world
        layout = self._layout
        course = world.one(Course)
        cursor = world.one(Cursor)
        narration = narrate(world, self.keys)
        self.draw_lesson_list(canvas)
        rows = tiles_of(world, layout.columns, layout.rows, narration.notes, ripple=0.0)
        canvas.cached(draw_case, layout)
        draw_tiles(canvas, layout, rows)
        below = canvas.region(*layout.message)
        below.centre(0, self._figures(below.width))
        under_figures = below.region(0, 1, below.width, below.height - 1)
        self.draw_words(under_figures, narration.paragraphs, narration.offers)
        if course.stage in ("task", "wrong"):
            draw_cursor(canvas, layout, cursor.x, cursor.y, rows[cursor.y][cursor.x])

    def _figures(self, width: int) -> Text:
        course = self.world.one(Course)
        left = self.world.one(Board).mines - len(self.world.query(Flagged))
        line: list[tuple[str, str]] = [("Mines left ", "dim"), (str(left), "red bold")]
        if not course.wants_example:
            line += [("  ", "dim"), *self.streak_text()]
            button = flag_mode_button(self, self._pointer.buttons, in_words=width >= words.ROOMY)
            line += [("  ", ""), button]
        return line
