"""A course in blackjack. It is a game of its own, whose answers are filed with blackjack's.

options     the lesson, and the player's stored answers
pages       each lesson's example: the cards on the table, and the words under them
components  the state of the course
rules       the systems that the course adds to the table's drills
screen      the view
"""

from arcade_cards.blackjack import GAME as TABLE
from arcade_cards.blackjack.components import mistakes
from arcade_cards.blackjack.course import components, rules
from arcade_cards.blackjack.course.components import Course
from arcade_cards.blackjack.course.options import CourseOptions
from arcade_cards.blackjack.course.screen.view import CourseView
from arcade_cards.blackjack.lessons import streaks_as_text
from arcade_course.rules import kept_lesson
from arcade_ecs import Game, Kept, SharedLists

_STREAKS = Kept(
    "streaks",
    lambda world: streaks_as_text(world.one(Course).streaks),
    from_summary=lambda summary: streaks_as_text(summary.get("streaks", {})),
)

GAME = Game(
    title="Learn Blackjack",
    summary="Blackjack in short lessons, for beginners.",
    menu_place=7,
    options=CourseOptions,
    systems=(*TABLE.systems, rules.AskTotals, rules.AskPlays, rules.LeadCourse),
    view=CourseView,
    rounds=True,
    is_lesson=lambda options: True,
    revision=TABLE.revision,  # The drills go by the table's revision.
    facts=components.facts,
    details=rules.answer_details,
    is_move=TABLE.is_move,
    keeps=(kept_lesson(Course), _STREAKS, Kept("mistakes", mistakes)),
    part_of="blackjack",
    argument="lesson",
    shared_lists=SharedLists(),
)
