"""A player's progress, and the system that leads from page to task to lesson."""

from dataclasses import dataclass
from typing import ClassVar, TypeVar

from arcade_course.syllabus import Lesson, Syllabus
from arcade_ecs import Action, Event, Kept, Options, System, on

CourseOptionsT = TypeVar("CourseOptionsT", bound=Options)


class TurnLesson(Action, frozen=True):
    """Go that many lessons on, or back. With 0, see an example of this one again."""

    by: int


class WentOn(Event, frozen=True):
    """The player has read what is on the screen."""


class Solved(Event, frozen=True):
    pass


class Missed(Event, frozen=True):
    pass


class LessonPassed(Event, frozen=True):
    pass


@dataclass(slots=True)
class Progress:
    """Where the player is in a course. Each course has a subclass, which names its syllabus."""

    syllabus: ClassVar[Syllabus]
    lesson: str
    passed: int
    """The lessons that are passed, as the syllabus counts them."""
    streak: int = 0
    """Right answers in a row."""

    @property
    def to_pass(self) -> int:
        return self.syllabus.lesson(self.lesson).to_pass

    @property
    def has_just_passed(self) -> bool:
        return self.streak == self.to_pass

    def has_passed(self, lesson: str) -> bool:
        return self.syllabus.has_passed(self.passed, lesson)

    def has_begun(self, lesson: str) -> bool:
        """Whether the lesson has answers. Only a course that stores its answers can tell."""
        return False

    def first_streak(self) -> int:
        """The right answers in a row with which the present lesson begins."""
        return 0

    def next_lesson(self) -> Lesson | None:
        """The first lesson from this one on that is not passed. After the last comes the first."""
        for steps in range(len(self.syllabus.lessons)):
            lesson = self.syllabus.after(self.lesson, steps)
            if not self.has_passed(lesson.name):
                return lesson
        return None

    def lesson_to_keep(self) -> str:
        """The lesson with which the next visit begins."""
        next_lesson = self.next_lesson() if self.has_just_passed else None
        return next_lesson.name if next_lesson else self.lesson


def kept_lesson(kind: type[Progress]) -> Kept:
    """The kept value by which a course opens where the player left off."""
    return Kept("lesson", lambda world: world.one(kind).lesson_to_keep())


class LeadThroughLessons(System[CourseOptionsT]):
    """Counts right answers, and moves on through examples, tasks and lessons.

    A course's subclass spawns its `Progress`, and writes the last three methods.
    """

    kind: ClassVar[type[Progress]]

    def count_right_answer(self) -> None:
        progress = self.world.one(self.kind)
        progress.streak += 1
        if progress.has_just_passed:
            progress.passed = progress.syllabus.with_passed(progress.passed, progress.lesson)
            self.world.emit(LessonPassed())

    @on(Missed)
    def break_streak(self, _: Event) -> None:
        self.world.one(self.kind).streak = 0

    @on(WentOn)
    def go_on(self, _: Event) -> None:
        progress = self.world.one(self.kind)
        if self.turn_page():
            return
        if progress.has_just_passed:
            self.begin_lesson(progress.next_lesson() or progress.syllabus.after(progress.lesson, 1))
        else:
            self.set_task()

    @on(TurnLesson)
    def turn_lesson(self, turn: TurnLesson) -> None:
        progress = self.world.one(self.kind)
        if turn.by or progress.has_just_passed:
            self.begin_lesson(progress.syllabus.after(progress.lesson, turn.by))
        else:
            self.show_example()

    def begin_lesson(self, lesson: Lesson) -> None:
        progress = self.world.one(self.kind)
        progress.lesson = lesson.name
        progress.streak = progress.first_streak()
        self.show_example()

    def show_example(self) -> None:
        """Show the first page of the present lesson's example."""
        raise NotImplementedError

    def turn_page(self) -> bool:
        """Show the example's next page. Returns False if none shows, or its last page does."""
        raise NotImplementedError

    def set_task(self) -> None:
        raise NotImplementedError
