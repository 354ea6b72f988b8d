"""The lessons of Learn Blackjack, and how the answers at any table count towards them."""

import re
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any

from arcade_course.syllabus import Lesson, Syllabus
from arcade_ecs import BadInput, Option

COURSE = "blackjack-learn"
SYLLABUS = Syllabus(
    Lesson("cards", "What the cards count", to_pass=5),
    Lesson("plays", "The five plays", to_pass=5),
    Lesson("hard", "Hard totals", to_pass=10),
    Lesson("soft", "Soft totals", to_pass=10),
    Lesson("pairs", "Pairs", to_pass=10),
    Lesson("count", "The count", to_pass=2),
    Lesson("true-count", "The true count", to_pass=5),
    Lesson("indexes", "The indexes", to_pass=6),
    Lesson("earnings", "What counting earns", to_pass=1),
)


def drill_of_lesson(lesson: str) -> str:
    return "deck" if lesson == "count" else lesson


def lesson_of_drill(drill: str) -> str:
    return "count" if drill == "deck" else drill


def answers_in(details: Mapping[str, Any], *, won: bool) -> Iterator[tuple[str, bool]]:
    """From a round's stored details, each answer's lesson and whether the answer was right."""
    decisions = details.get("decisions", ())
    by_index = details.get("by_index", [False] * len(decisions))
    for decision, went_by_index in zip(decisions, by_index, strict=True):
        kind, _number, _up, _best, right, _cost = decision
        lesson = "indexes" if went_by_index else kind
        if lesson in SYLLABUS.names:
            yield lesson, right
    if "count_right" in details:
        yield "count", details["count_right"]
    lesson = lesson_of_drill(details.get("drill", ""))
    if lesson in SYLLABUS.names:
        yield lesson, won


def is_passed(streaks: Mapping[str, int], lesson: str) -> bool:
    return streaks.get(lesson, 0) >= SYLLABUS.lesson(lesson).to_pass


def note_answer(streaks: MutableMapping[str, int], lesson: str, *, right: bool) -> None:
    """Count right answers in a row. A streak that has passed its lesson stays for good."""
    if not is_passed(streaks, lesson):
        streaks[lesson] = streaks.get(lesson, 0) + 1 if right else 0


def streaks_as_text(streaks: Mapping[str, int]) -> str:
    return ",".join(f"{name}={streaks[name]}" for name in SYLLABUS.names if name in streaks)


def streaks_from_text(text: str) -> dict[str, int]:
    return {name: int(streak) for name, streak in re.findall(r"([a-z-]+)=([0-9]{1,2})", text)}


class Streaks(Option[str]):
    """The hidden option that brings the player's stored answers into the course."""

    def parse(self, raw: object) -> str:
        if not isinstance(raw, str) or len(raw) > 1000:
            raise BadInput("the record of answers is damaged")
        return streaks_as_text(streaks_from_text(raw))
