"""The list of lessons, the words under the picture, and the keys of every course."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from arcade_course.rules import CourseOptionsT, LessonPassed, Missed, Progress, Solved, TurnLesson
from arcade_ecs import NIGHT, Action, Area, Canvas, Control, Mouse, Text, View, wrap

EXAMPLE = Control("example", "e", TurnLesson(0), repeats=False)
NEXT_LESSON = Control("next-lesson", "n pagedown", TurnLesson(1), "next lesson")
PREVIOUS_LESSON = Control("previous-lesson", "b pageup", TurnLesson(-1), "back")
_ROOMY_STATUS = 48
"""The least width of status line that has the word `Lesson`."""

Paragraph = tuple[str, str]
"""A paragraph's text and style."""


class LessonView(View[CourseOptionsT]):
    """The part of a view that every course has. A subclass's `fit` places `lesson_list`."""

    kind: ClassVar[type[Progress]]
    lesson_list = Area(0, 0, 0, 0)
    window_colour = NIGHT
    tunes = {
        Solved: "E5:60 A5:90",
        Missed: "A3:160",
        LessonPassed: "C5:80 E5:80 G5:80 C6:200",
    }

    def at_stake(self) -> bool:
        return False

    def status(self, width: int) -> Text:
        syllabus = self.kind.syllabus
        name = self.world.one(self.kind).lesson
        number = f"{syllabus.place(name) + 1} of {len(syllabus.lessons)}: "
        if width >= _ROOMY_STATUS:
            number = f"Lesson {number}"
        return [(number, "dim"), (syllabus.lesson(name).title, "bold")]

    def click_on_list(self, mouse: Mouse) -> list[Action]:
        """The turn to the lesson that was clicked, or nothing for a click elsewhere."""
        area = self.lesson_list
        is_inside = area.x <= mouse.x < area.right and area.y <= mouse.y < area.bottom
        if mouse.button != "left" or not is_inside:
            return []
        present = self.kind.syllabus.place(self.world.one(self.kind).lesson)
        return [TurnLesson(by=mouse.y - area.y - present)]

    def streak_text(self) -> list[tuple[str, str]]:
        progress = self.world.one(self.kind)
        return [("Right in a row ", "dim"), (f"{progress.streak}/{progress.to_pass}", "green bold")]

    def draw_lesson_list(self, canvas: Canvas) -> None:
        progress = self.world.one(self.kind)
        lines: list[Text] = []
        for name, title, _to_pass in progress.syllabus.lessons:
            label = (f" {title}", "dim")
            if name == progress.lesson:
                label = (f"▸{title} ", "ink bold on-focus cursor")
            lines.append([_mark(progress, name), " ", label])
        canvas.region(*self.lesson_list).cached(_draw_list, lines)

    def offer_lines(self, offers: Mapping[str, str], width: int) -> list[Text]:
        """The buttons for what to press next, from captions by the names of their controls."""
        line: list[tuple[str, str]] = []
        for name, caption in offers.items():
            key = self.keys[name]
            if not key or self.bot_plays:
                continue
            if line:
                line.append((" ", ""))
            line.append((f"[{key}: {caption}]", f"yellow bold @{key}"))
        return [*wrap(line, width)] if line else []

    def draw_words(
        self, canvas: Canvas, paragraphs: Sequence[Paragraph], offers: Mapping[str, str]
    ) -> None:
        """Draw the words and under them the buttons, spaced out if there is room."""
        lines: list[Text] = []
        for paragraph in paragraphs:
            lines += wrap([paragraph], canvas.width)
        buttons = self.offer_lines(offers, canvas.width)
        top = 0
        if len(lines) + len(buttons) + 2 <= canvas.height:
            top = 1
            lines.append("")
        for y, line in enumerate(lines + buttons, top):
            canvas.put(0, y, line)
        if not self.lesson_list.width:
            canvas.put(0, top, "", "cursor")


def _mark(progress: Progress, lesson: str) -> tuple[str, str]:
    if progress.has_passed(lesson):
        return "✓", "green bold"
    if progress.has_begun(lesson):
        return "•", "yellow"
    return "·", "faint"


def _draw_list(canvas: Canvas, lines: Sequence[Text]) -> None:
    for y, line in enumerate(lines):
        canvas.put(1, y, line)
