"""The systems that the course adds to the table's drills."""

from arcade_cards.blackjack.components import Drill, Hand, Quiz, Table
from arcade_cards.blackjack.course.components import Course, Exercise
from arcade_cards.blackjack.course.options import CourseOptions
from arcade_cards.blackjack.course.pages import PAGES
from arcade_cards.blackjack.events import ChangeBet, Choose, Deal, Type
from arcade_cards.blackjack.house import PLAYS
from arcade_cards.blackjack.lessons import (
    SYLLABUS,
    answers_in,
    drill_of_lesson,
    is_passed,
    note_answer,
    streaks_from_text,
)
from arcade_cards.blackjack.results import details_of
from arcade_cards.blackjack.rules.count_drills import mark_quiz
from arcade_cards.blackjack.rules.counting import edited, number_in
from arcade_cards.blackjack.rules.drill import DrillSystem, start_drill, stop_drill
from arcade_cards.cards import VALUE_OF, Card, CardDealt
from arcade_course.rules import LeadThroughLessons, Missed, Solved, WentOn
from arcade_ecs import Event, Finished, Outcome, World, on

OWN_DRILLS = ("cards", "plays", "earnings")
"""The lessons for which the table has no drill."""
_MONEY_DETAILS = ("staked", "gain", "bankroll")
_FIRST_GUESS = "15"
"""Where the arrows start, so that any total is a few steps away."""

_NUMBER = range(2, 10)
_PICTURE = range(11, 14)
_ACE = range(1, 2)
_KINDS_OF_HAND = (
    (_NUMBER, _NUMBER),
    (_PICTURE, _NUMBER),
    (_ACE, _NUMBER),
    (_NUMBER, _PICTURE, _NUMBER),
    (_ACE, _NUMBER, _PICTURE),
)
"""The ranks that each card of a hand may have. Five hands in a row use every rule."""


def answer_details(world: World) -> dict[str, object]:
    """What is stored with an answer: the same as in the table's drills, without the money."""
    drill = world.one(Drill).name
    if drill in OWN_DRILLS:
        return {"drill": drill}
    return {name: value for name, value in details_of(world).items() if name not in _MONEY_DETAILS}


class AskTotals(DrillSystem):
    """The drill of what a hand counts."""

    drills = ("cards",)

    def start(self) -> None:
        self.world.spawn(Exercise())

    @on(Type, ChangeBet)
    def take_key(self, action: Type | ChangeBet) -> None:
        quiz = self.world.one(Quiz)
        if not self.is_running or quiz.stage != "asking":
            return
        if isinstance(action, ChangeBet) and not quiz.typed:
            quiz.typed = _FIRST_GUESS
        else:
            quiz.typed = edited(quiz.typed, action)

    @on(Deal)
    def go_on(self, _: Event) -> None:
        if not self.is_running:
            return
        quiz = self.world.one(Quiz)
        answer = number_in(quiz.typed)
        if quiz.stage != "asking":
            self.ask(quiz)
        elif answer is not None:
            mark_quiz(self.world, right=answer == self.world.one(Exercise).hand.total)

    def ask(self, quiz: Quiz) -> None:
        """The hands get harder as the streak grows."""
        world = self.world
        world.begin_round()
        hand = Hand()
        for ranks in _KINDS_OF_HAND[world.one(Course).streak % len(_KINDS_OF_HAND)]:
            fitting = [
                (entity, card)
                for entity, card in world.query(Card)
                if card.rank in ranks and entity not in hand.cards
            ]
            entity, card = world.stream("drill").choice(fitting)
            hand.take(entity, VALUE_OF[card.rank])
        world.one(Exercise).hand = hand
        quiz.stage = "asking"
        quiz.typed = ""
        world.emit(CardDealt())


class AskPlays(DrillSystem):
    """The drill of which play does what. Any five questions in a row have all five plays."""

    drills = ("plays",)

    @on(Deal)
    def ask(self, _: Event) -> None:
        quiz = self.world.one(Quiz)
        if not self.is_running or quiz.stage == "asking":
            return
        self.world.begin_round()
        exercise = self.world.one(Exercise)
        if not exercise.plays:
            exercise.plays = self.world.stream("drill").sample(PLAYS, len(PLAYS))
        exercise.wanted = exercise.plays[self.world.result_count % len(PLAYS)]
        quiz.stage = "asking"
        self.world.emit(CardDealt())

    @on(Choose)
    def mark(self, action: Choose) -> None:
        if self.is_running and self.world.one(Quiz).stage == "asking" and action.play in PLAYS:
            exercise = self.world.one(Exercise)
            exercise.chosen = action.play
            mark_quiz(self.world, right=exercise.chosen == exercise.wanted)


class LeadCourse(LeadThroughLessons[CourseOptions]):
    """Turns a lesson's pages, and then runs its drill until the lesson is passed."""

    kind = Course

    def start(self) -> None:
        streaks = streaks_from_text(self.options.streaks)
        course = Course(self.options.lesson, passed=0, streaks=streaks)
        course.streak = course.first_streak()
        self.world.spawn(course)
        self.tick_lessons(course)
        self.world.one(Drill).is_running = False

    def tick_lessons(self, course: Course) -> None:
        for lesson in SYLLABUS.names:
            if is_passed(course.streaks, lesson):
                course.passed = SYLLABUS.with_passed(course.passed, lesson)

    @on(Deal)
    def read_on(self, _: Event) -> None:
        """While a drill runs, this key is the drill's."""
        if not self.world.one(Drill).is_running:
            self.world.emit(WentOn())

    @on(Finished)
    def count_answer(self, event: Finished) -> None:
        """An answer with help neither counts nor breaks the streak."""
        course = self.world.one(Course)
        if not event.result.assisted:
            won = event.result.outcome is Outcome.WON
            for lesson, right in answers_in(answer_details(self.world), won=won):
                note_answer(course.streaks, lesson, right=right)
                if lesson == course.lesson:
                    self.count_in_present_lesson(course, right=right)
            self.tick_lessons(course)
        if course.stage == "waiting":
            self.world.emit(WentOn())

    def count_in_present_lesson(self, course: Course, *, right: bool) -> None:
        if not right:
            self.world.emit(Missed())
            return
        self.world.emit(Solved())
        self.count_right_answer()
        if course.has_just_passed:
            stop_drill(self.world)

    def show_example(self) -> None:
        course = self.world.one(Course)
        course.stage = "example"
        course.page = 0
        stop_drill(self.world)

    def turn_page(self) -> bool:
        course = self.world.one(Course)
        if course.stage != "example" or course.page == len(PAGES[course.lesson]) - 1:
            return False
        course.page += 1
        return True

    def set_task(self) -> None:
        world = self.world
        course = world.one(Course)
        if world.one(Table).phase == "grading":
            course.stage = "waiting"
            return
        course.stage = "task"
        start_drill(world, drill_of_lesson(course.lesson))
        if course.lesson == "earnings":  # Reading this lesson passes it.
            world.begin_round()
            world.finish_round(Outcome.WON)
