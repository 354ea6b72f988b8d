"""What the coach and the count say."""

from arcade_cards.art.palette import CHALK, GOLD
from arcade_cards.blackjack.coach import Advice
from arcade_cards.blackjack.components import Count, Lesson, Shoe, Table
from arcade_cards.blackjack.counting import reading
from arcade_cards.blackjack.mistakes import Case
from arcade_cards.blackjack.options import money
from arcade_cards.blackjack.systems import cut_card_is_out
from arcade_cards.cards import ACE
from arcade_ecs import Text, World


def case_name(case: Case) -> str:
    (kind, number), up = case
    if kind == "insurance":
        return kind
    pair = "a pair of aces" if number == ACE else f"a pair of {number}s"
    return (
        f"{pair if kind == 'pairs' else f'{kind} {number}'} against {'an ace' if up == ACE else up}"
    )


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def tip(advice: Advice, bet: int) -> tuple[Text, Text]:
    """The best play, and what every play gains or loses."""
    figures = []
    for play, gain in sorted(advice.gains.items(), key=lambda entry: -entry[1]):
        about = "" if play not in advice.estimated else "~" if advice.estimated[1:] else "about "
        figure = about + money(round(gain * bet), "+")
        figures += [
            ("  ", ""),
            (f"{play} ", CHALK),
            (figure, "bold" if play == advice.best else ""),
        ]
    heading = f"On average, your bet of {bet // 100} gains:"
    return [(f"Tip: {advice.best}. ", f"{GOLD} bold"), (heading, "")], figures[1:]


def remark(lesson: Lesson, drills: bool) -> Text:
    hand, play, grade = _capital(case_name(lesson.case)), lesson.play, lesson.grade
    if lesson.right and grade.chart in (None, grade.best):
        return [(f"Right: {hand[0].lower()}{hand[1:]}, {play}.", CHALK)]
    if lesson.right:
        why = "the shoe is rich in" if grade.tens > 0 else "the shoe is short of"
        why = f"{why} tens" if grade.tens else "of the very cards that are out"
        both = f"Right: the chart says {grade.chart} and the exact cards {grade.best}, "
        return [(f"{both}because {why}.", CHALK)]
    cents = round(grade.cost_cents)
    cost = f"{'about ' if grade.estimated else ''}{money(cents)}" if cents else "under 0.01"
    better = grade.best if grade.chart in (None, grade.best) else f"{grade.best} or {grade.chart}"
    cost = (
        f"would cost {cost} of a bet of {lesson.bet // 100}"
        if drills
        else f"cost {cost} on average"
    )
    return [(f"A mistake. {hand}: {better}. To {play} {cost}.", GOLD)]


def count_status(world: World, width: int) -> list[tuple[str, str]]:
    count, now = world.one(Count), reading(world)
    if count.hidden:
        return [("   Counts right ", "dim"), (f"{count.right}/{count.asked}", "bold")]
    status = [("   Count ", "dim"), (f"{now.running:+}", "cyan bold")]
    return [*status, ("  True " if width >= 60 else " T", "dim"), (f"{now.true:+.1f}", "cyan bold")]


def count_line(world: World) -> Text:
    """Between rounds: the question, or what came of it and the bet to make."""
    count = world.one(Count)
    if world.one(Table).phase != "betting":
        return ""
    if count.typed is not None:
        return [("What is the running count? Type it, or use the arrows.", f"{GOLD} bold")]
    words = ""
    if count.answer:
        given, true = count.answer
        words = f"Yes, {true:+}. " if given == true else f"It is {true:+}, not {given:+}. "
    if cut_card_is_out(world.one(Shoe), world.options):
        words += "A shuffle comes next. "
    if count.answer or not count.hidden:
        words += f"Suggested bet {reading(world).bet}."
    return [(words, "cyan")] if words else ""
