"""The course's screen: its layout, its keys, and whether a page or a drill shows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from arcade_cards import art
from arcade_cards.art.hands import Motion
from arcade_cards.blackjack.components import IndexDrill, Quiz, Table
from arcade_cards.blackjack.course.components import Course
from arcade_cards.blackjack.course.options import CourseOptions
from arcade_cards.blackjack.course.rules import OWN_DRILLS
from arcade_cards.blackjack.course.screen import narration
from arcade_cards.blackjack.course.screen.example import draw_example
from arcade_cards.blackjack.course.screen.narration import Narration
from arcade_cards.blackjack.events import Choose, Deal
from arcade_cards.blackjack.house import PLAYS
from arcade_cards.blackjack.lessons import SYLLABUS
from arcade_cards.blackjack.rules.legality import legal_plays
from arcade_cards.blackjack.screen.controls import CONTROLS, buttons, stepper
from arcade_cards.blackjack.screen.felt import Felt
from arcade_cards.cards import CardDealt
from arcade_course.rules import TurnLesson
from arcade_course.screen import EXAMPLE, NEXT_LESSON, PREVIOUS_LESSON, LessonView
from arcade_ecs import (
    Action,
    Area,
    BadInput,
    Button,
    Canvas,
    Control,
    Mouse,
    NewGame,
    Reply,
    Text,
    draw_buttons,
)

SMALLEST = (art.SMALLEST[0], 19)
_LARGEST_TABLE = (96, 36)
_LIST_COLUMNS = 25
_WORD_COLUMNS = 72
_WORD_LINES = 8
"""The lines under an example, for the words and the buttons."""
_CARD_SLIDE_MS = 300
_LESSONS_WITH_A_CHART = ("hard", "soft", "pairs", "indexes")

_NOT_IN_THE_COURSE = ("deal", "flip", "decline", "count", "lesson")
_ARROWS = ("raise", "lower", "one-less", "one-more")
_TABLE_CONTROLS = [
    replace(control, label="change the answer") if control.name in _ARROWS else control
    for control in CONTROLS
    if control.name not in _NOT_IN_THE_COURSE
]
_FIRST_TABLE = NewGame({"coach": True}, game="blackjack")


class CourseView(LessonView[CourseOptions]):
    kind = Course
    controls = (
        Control("deal", "enter space", Deal(), "go on", repeats=False),
        *_TABLE_CONTROLS,
        EXAMPLE,
        replace(NEXT_LESSON, action=None),
        PREVIOUS_LESSON,
        Control("play", "g", _FIRST_TABLE, "real table"),
    )
    help = (
        "Each lesson shows an idea on the table, and then drills it, for no money. Enough right "
        "answers in a row pass it. An answer with a tip or the chart does not count.\n\n"
        "Your answers in blackjack's own drills, and with its coach, count too. A dot marks a "
        "lesson that you have begun.\n\n"
        "Take the lessons in any order. Your progress is kept."
    )
    picture = (
        [(" A♠ ", "ink on-paper bold"), " ", (" K♥ ", "red-ink on-paper bold")],
        [("blackjack", "yellow bold")],
        "",
        [(f"{len(SYLLABUS.lessons)} lessons, from what the cards count", "dim")],
        [("to counting them", "dim")],
    )
    shows_result = True
    tunes = {**LessonView.tunes, CardDealt: art.DEAL_TUNE}

    _example = Area(0, 0, 0, 0)
    """Where a click turns the page."""

    @cached_property
    def _felt(self) -> Felt:
        return Felt(self)

    @cached_property
    def _motion(self) -> Motion:
        return Motion(_CARD_SLIDE_MS)

    @property
    def _is_waiting(self) -> bool:
        """Whether the drill is due, and the solver is not ready for it."""
        course = self.world.one(Course)
        indexes = self.world.one(IndexDrill)
        awaits_first_index = course.stage == "task" and indexes.waiting and not indexes.posed
        return course.stage == "waiting" or awaits_first_index

    @property
    def _shows_table_drill(self) -> bool:
        course = self.world.one(Course)
        return course.stage == "task" and course.lesson not in OWN_DRILLS and not self._is_waiting

    @property
    def _has_chart(self) -> bool:
        return self._shows_table_drill and self.world.one(Course).lesson in _LESSONS_WITH_A_CHART

    @property
    def _offers_insurance(self) -> bool:
        return self.world.one(Table).phase == "insurance"

    def command(self, name: str) -> Sequence[Reply]:
        """The key for the next lesson is `n`, which declines insurance as at the table."""
        if name == NEXT_LESSON.name:
            return [Choose("decline") if self._offers_insurance else TurnLesson(1)]
        if not self._has_chart:
            raise BadInput("The chart shows in the drills of hard, soft, pairs and indexes")
        return self._felt.turn_chart()

    def close_panel(self) -> bool:
        return self._has_chart and self._felt.uncover_table()

    def mouse(self, mouse: Mouse) -> Sequence[Action]:
        area = self._example
        is_on_example = area.x <= mouse.x < area.right and area.y <= mouse.y < area.bottom
        if mouse.button == "left" and is_on_example:
            return [Deal()]
        return self.click_on_list(mouse)

    def hints(self) -> Sequence[str]:
        if self._has_chart and self._felt.is_covered():
            return ["chart", "menu"]
        lessons = ["previous-lesson"]
        if not self._offers_insurance:
            lessons.insert(0, "next-lesson")
        if self.world.one(Course).stage != "task":
            return [*lessons, "play"]
        aids = ["chart"] if self._has_chart else []
        if legal_plays(self.world):
            aids.insert(0, "tip")
        return [*aids, "example", *lessons]

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        least_width, least_height = SMALLEST
        return max(columns, least_width), max(lines - 1, least_height)

    def draw(self, canvas: Canvas) -> None:
        self._felt.solver.chart()  # The solver works on it while the player reads.
        self._example = Area(0, 0, 0, 0)
        self.lesson_list = Area(0, 0, 0, 0)
        columns = self._felt.draw_chart(canvas) if self._has_chart else canvas.width
        if not columns:
            return
        self.lesson_list, main = _arrange(columns, canvas.height)
        self.draw_lesson_list(canvas)
        if self._shows_table_drill:
            self._draw_table_drill(canvas.region(*main))
        else:
            self._draw_page(canvas, main)

    def _draw_table_drill(self, canvas: Canvas) -> None:
        course = self.world.one(Course)
        if course.has_just_passed:
            offers = narration.offers_after_passing(course)
            choices = [Button(self.keys[name], caption) for name, caption in offers.items()]
        else:
            choices = buttons(self.world, {**self.keys, "decline": self.keys[NEXT_LESSON.name]})
        last_line = canvas.height - 1
        self._felt.draw(canvas.region(0, 0, canvas.width, last_line), choices)
        canvas.centre(last_line, self._standing())

    def _standing(self) -> Text:
        course = self.world.one(Course)
        if course.has_just_passed:
            return [(narration.words_for_passing(course), "green bold")]
        if self.world.assisted:
            return [*self.streak_text(), ("  With help, this one does not count", "dim")]
        return self.streak_text()

    def _draw_page(self, canvas: Canvas, main: Area) -> None:
        course = self.world.one(Course)
        page, paragraphs, offers = self._narration()
        felt = main._replace(height=main.height - _WORD_LINES)
        draw_example(canvas.region(*felt), page, self._motion)
        width = min(main.width - 2, _WORD_COLUMNS)
        words = canvas.region(main.x + (main.width - width) // 2, felt.bottom, width, _WORD_LINES)
        self.draw_words(words, paragraphs, offers)
        if course.stage == "example":
            self._example = felt
        elif course.stage == "task" and course.lesson in ("cards", "plays"):
            answers = words.region(0, _WORD_LINES - 4, width, 1)
            answers.cached(draw_buttons, self._answer_buttons())
            if not course.has_just_passed:
                words.centre(_WORD_LINES - 1, self.streak_text())

    def _narration(self) -> Narration:
        course = self.world.one(Course)
        if course.stage == "task" and not self._is_waiting:
            return narration.task(self.world)
        example = narration.example(course, self.keys)
        if not self._is_waiting:
            return example
        return Narration(example.page, ((self._felt.solver.progress() or "Dealing...", "cyan"),))

    def _answer_buttons(self) -> list[Button]:
        quiz = self.world.one(Quiz)
        if quiz.stage != "asking":
            return []
        if self.world.one(Course).lesson == "cards":
            return stepper(self.keys, f"It is {quiz.typed}_", "answer")
        plays = [control.name for control in CONTROLS if control.name in PLAYS]
        return [Button(self.keys[play], play) for play in plays]


def _arrange(width: int, height: int) -> tuple[Area, Area]:
    """The area of the list of lessons, if it has room, and that of the table with its words."""
    widest, highest = _LARGEST_TABLE
    has_list = width >= _LIST_COLUMNS + art.SMALLEST[0]
    list_width = _LIST_COLUMNS if has_list else 0
    main_width = min(width - list_width, widest)
    main_height = min(height, highest)
    left = (width - list_width - main_width) // 2
    top = (height - main_height) // 2
    lessons = Area(left, top + 1, list_width, len(SYLLABUS.lessons))
    return lessons, Area(left + list_width, top, main_width, main_height)
