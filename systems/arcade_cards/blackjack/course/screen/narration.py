"""The page for the moment that the player is at, where none of the table's drills shows."""

from collections.abc import Mapping
from typing import NamedTuple

from arcade_cards.blackjack.components import Hand, Quiz
from arcade_cards.blackjack.course.components import Course, Exercise
from arcade_cards.blackjack.course.pages import PAGES, Group, Page, decision
from arcade_cards.blackjack.events import Play
from arcade_cards.cards import ACE, LIMIT, RANK_NAMES, Card
from arcade_course.screen import Paragraph
from arcade_ecs import Outcome, World


class Narration(NamedTuple):
    page: Page
    """What lies on the felt."""
    paragraphs: tuple[Paragraph, ...]
    offers: Mapping[str, str] = {}
    """What to press next: captions by the names of their controls."""


class _Situation(NamedTuple):
    """A hand that calls for one of the plays."""

    dealer: str
    hand: str
    total: int
    deed: str
    """What the play does, to follow `You want to`."""


_SITUATIONS: Mapping[Play, _Situation] = {
    "hit": _Situation("9♥", "4♠ 3♦", 7, "take a card, and perhaps more after it"),
    "stand": _Situation("8♠", "K♥ 9♦", 19, "keep your cards, and end your turn"),
    "double": _Situation("5♦", "6♣ 4♥", 10, "bet twice as much, for just one more card"),
    "split": _Situation("7♣", "8♦ 8♠", 16, "make two hands of your two cards"),
    "surrender": _Situation("K♠", "9♣ 7♥", 16, "give up, and get half of your bet back"),
}
_OFFER_OF_A_TABLE = {"play": "play with the coach"}


def offers_after_passing(course: Course) -> dict[str, str]:
    if next_lesson := course.next_lesson():
        return {"deal": f"next: {next_lesson.title}"}
    return {**_OFFER_OF_A_TABLE, "deal": "practise more"}


def words_for_passing(course: Course) -> str:
    return "Lesson passed." if course.next_lesson() else "You have passed every lesson."


def example(course: Course, keys: Mapping[str, str]) -> Narration:
    pages = PAGES[course.lesson]
    page = pages[course.page]
    caption = "next"
    if page is pages[-1]:
        caption = "finish" if course.lesson == "earnings" else "let me try"
    return Narration(page, ((page.words.format_map(keys), ""),), {"deal": caption})


def task(world: World) -> Narration:
    """A task of one of the lessons for which the table has no drill."""
    course = world.one(Course)
    if course.lesson == "cards":
        return _total_task(world)
    if course.lesson == "plays":
        return _play_task(world)
    paragraphs = (
        (words_for_passing(course), "green bold"),
        ("Try it all at the table, for play money.", ""),
    )
    offers = {**_OFFER_OF_A_TABLE, **offers_after_passing(course)}
    return Narration(PAGES[course.lesson][-1], paragraphs, offers)


def _total_task(world: World) -> Narration:
    quiz = world.one(Quiz)
    hand = world.one(Exercise).hand
    cards = [world.get(entity, Card) for entity in hand.cards]
    names = " ".join(RANK_NAMES[card.rank] + card.suit for card in cards)
    if quiz.stage == "asking":
        question = "What does this hand count? Type the total, or use the arrows."
        return Narration(Page("", ((Group(names),),)), ((question, ""),))
    page = Page("", ((Group(names, _sum_in_figures(hand), stands_out=True),),))
    return _marked(world, page, f"No: it is {hand.total}, not {quiz.typed}.", _why_this_total(hand))


def _sum_in_figures(hand: Hand) -> str:
    counts = [11 if value == ACE and hand.soft else value for value in hand.values]
    return f"{' + '.join(map(str, counts))} = {hand.total}"


def _why_this_total(hand: Hand) -> str:
    if hand.soft:
        return "The ace counts 11, since that stays within 21."
    if ACE in hand.values:
        return "The ace counts 1, since 11 would take you over 21."
    if hand.total > LIMIT:
        return "J, Q and K count 10. This hand is over 21, so it is a bust."
    if max(hand.values) == 10:
        return "J, Q and K count 10."
    return "Each card counts its number."


def _play_task(world: World) -> Narration:
    exercise = world.one(Exercise)
    wanted = _SITUATIONS[exercise.wanted]
    page = Page("", decision(wanted.dealer, wanted.hand, f"You: {wanted.total}"))
    if world.one(Quiz).stage == "asking":
        return Narration(page, ((f"You want to {wanted.deed}. Which play is that?", ""),))
    fault = f"No: to {exercise.chosen} is to {_SITUATIONS[exercise.chosen].deed}."
    return _marked(world, page, fault, f"To {exercise.wanted} is to {wanted.deed}.")


def _marked(world: World, page: Page, fault: str, reason: str) -> Narration:
    course = world.one(Course)
    verdict = ("Right!", "green bold")
    offers = {"deal": "next hand"}
    if course.has_just_passed:
        verdict = (f"Right! {words_for_passing(course)}", "green bold")
        offers = offers_after_passing(course)
    elif world.result and world.result.outcome is Outcome.LOST:
        verdict = (fault, "orange bold")
        offers = {"deal": "try another"}
    return Narration(page, (verdict, (reason, "cyan")), offers)
