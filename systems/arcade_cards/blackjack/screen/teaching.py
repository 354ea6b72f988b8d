"""What the coach says."""

from arcade_cards.art.palette import CHALK, GOLD
from arcade_cards.blackjack.components import (
    Coach,
    Count,
    Lesson,
    active_hand,
    up_card,
)
from arcade_cards.blackjack.events import Play, Pose
from arcade_cards.blackjack.house import INSURANCE, Rules
from arcade_cards.blackjack.mistakes import Case, case_name
from arcade_cards.blackjack.options import money
from arcade_cards.blackjack.rules.counting import reading
from arcade_cards.blackjack.rules.legality import legal_plays
from arcade_cards.blackjack.screen.wording import signed
from arcade_cards.blackjack.solver.chart import Chart, instead_of_a_double, row_of
from arcade_cards.blackjack.solver.coach import Advice
from arcade_cards.blackjack.solver.indexes import Indexes, ruling
from arcade_cards.cards import ACE
from arcade_ecs import Text, World, text_width

_DOING = {
    "hit": "Hitting",
    "stand": "Standing",
    "double": "Doubling",
    "split": "Splitting",
    "surrender": "Surrendering",
    "insure": "Insuring",
    "decline": "Declining",
}
_REASONS_BY_TENS = {
    1: "The shoe is now rich in tens",
    0: "The cards seen changed the odds",
    -1: "The shoe is now short of tens",
}


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def tip(advice: Advice, bet: int, width: int) -> list[Text]:
    """The best play, and what every play gains or loses. No figure is parted from its play."""
    heading = f"On average, a bet of {bet // 100} wins or loses:"
    lines: list[Text] = [[(f"Tip: {advice.best}. ", f"{GOLD} bold"), (heading, "")]]
    estimate_mark = "~" if len(advice.estimated) > 1 else "about "
    line: list[tuple[str, str]] = []
    for play in sorted(advice.gains, key=advice.gains.__getitem__, reverse=True):
        figure = money(round(advice.gains[play] * bet), "+")
        if play in advice.estimated:
            figure = estimate_mark + figure
        entry = [(f"{play} ", CHALK), (figure, "bold" if play == advice.best else "")]
        longer = [*line, ("  ", ""), *entry] if line else entry
        if text_width(longer) > width:
            lines.append(line)
            line = entry
        else:
            line = longer
    return [*lines, line]


def other_right_play(book: Play, best: Play) -> list[Text]:
    """A line for a tip that differs from the indexes, lest a counter think one wrong."""
    words = f"By the count, {book}: both are right."
    return [] if book == best else [[(words, CHALK)]]


def lesson_to_show(world: World) -> Lesson:
    """The latest lesson, or when the round is over its costliest mistake, if it had one."""
    lessons = world.one(Coach).lessons
    if world.result:
        return max(reversed(lessons), key=lambda lesson: lesson.grade.cost_cents)
    return lessons[-1]


def index_rule(index: tuple[Play, int, Play], play: Play | None) -> str:
    """The half of an index that gives a play, such as `hit below a true count of +2`."""
    above, true, _ = index
    return f"{play} {'from' if play == above else 'below'} a true count of {signed(true)}"


def _play_for_case(case: Case, play: str) -> str:
    """A hand with its play, such as `Hard 12 against 3: stand`."""
    row, _up = case
    if row.kind == "insurance" and play in INSURANCE:
        return "Take insurance" if play == "insure" else "Decline insurance"
    return f"{_capital(case_name(case))}: {play}"


def whole_rule(index: tuple[Play, int, Play]) -> str:
    """An index in words, such as `stand from +2 up, hit below that`."""
    above, true, below = index
    return f"{above} from {signed(true)} up, {below} below that"


def posed_note(posed: Pose, rules: Rules) -> Text:
    """Why the play that a chart would give first is not on offer."""
    is_strong_card = posed.up == ACE or posed.up >= 8
    might_surrender = posed.kind == "hard" and posed.number >= 14 and is_strong_card
    if rules.surrender and might_surrender and "surrender" not in posed.index:
        return [("Here you cannot surrender.", CHALK)]
    return ""


def posed_remark(lesson: Lesson, posed: Pose) -> list[Text]:
    """The answer to a question of the drill of the indexes."""
    verdict = f"At a true count of {signed(posed.true)}, {lesson.grade.chart}."
    rule = f"{_capital(case_name(lesson.case))}: {whole_rule(posed.index)}."
    return [[(verdict, CHALK if lesson.right else GOLD)], [(rule, "bold")]]


def remark(lesson: Lesson, *, drills: bool, hides_count: bool) -> Text:
    """The coach's remark on a graded decision."""
    afterword = _afterword(lesson, drills=drills, hides_count=hides_count)
    if lesson.right:
        return [(_praise(lesson, afterword), CHALK)]
    return [(_correction(lesson, drills=drills) + afterword, GOLD)]


def _afterword(lesson: Lesson, *, drills: bool, hides_count: bool) -> str:
    """The index behind a grade, or in a drill, what to play where no double is allowed."""
    grade = lesson.grade
    if grade.index:
        words = f" The index says {index_rule(grade.index, grade.chart)}."
        if lesson.true is not None and not hides_count:
            words += f" Yours was {lesson.true:+.1f}."
        return words
    if drills and grade.otherwise:
        return f" If you cannot double, {grade.otherwise}."
    return ""


def _praise(lesson: Lesson, afterword: str) -> str:
    """The words for a right play. Where the book and the exact cards differ, they say why."""
    grade = lesson.grade
    played = _play_for_case(lesson.case, lesson.play)
    followed_index = grade.index and lesson.play == grade.chart
    if followed_index or not lesson.disputed:
        return f"Right. {played}.{afterword}"
    if grade.index:
        rule = index_rule(grade.index, grade.chart)
        return f"Right, for these exact cards. {played}. Usually you would {rule}."
    why = "The chart goes by totals alone" if grade.own_cards else _REASONS_BY_TENS[grade.tens]
    both = f"the chart says {grade.chart}, the exact cards {grade.best}"
    return f"Right. {_capital(case_name(lesson.case))}: {both}. {why}."


def _correction(lesson: Lesson, *, drills: bool) -> str:
    """The words for a mistake: the better play, and what the mistake cost."""
    grade = lesson.grade
    cents = round(grade.cost_cents)
    if cents == 0:
        cost = "under 0.01"
    elif grade.estimated:
        cost = f"about {money(cents)}"
    else:
        cost = money(cents)
    better = f"{grade.best} or {grade.chart}" if lesson.disputed else grade.best
    doing = _DOING[lesson.play]
    if drills:
        hand = _capital(case_name(lesson.case))
        return f"{hand}: {better}. {doing} costs {cost} on a bet of {lesson.bet // 100}."
    return f"A mistake. {_play_for_case(lesson.case, better)}. {doing} cost {cost} on average."


def chart_note(world: World, chart: Chart, indexes: Indexes | None) -> str:
    """The play for the decision at hand, which may be the chart's second choice, or an index's.

    Where the count is hidden or is the question, the note gives the index and not the play.
    """
    legal = legal_plays(world)
    if not legal:
        return ""
    values = active_hand(world).values
    up = up_card(world)
    if "insure" in legal:
        hand = "Insurance"
        plays = list(INSURANCE)
        bearing = [indexes.insurance] if indexes else []
    else:
        hand = _capital(case_name((row_of(values), up)))
        plays = chart.plays(values, up)
        bearing = indexes.bearing_on(values, up) if indexes else []
    usable = [index for index in bearing if index.play in legal and index.below in legal]
    count_is_secret = world.one(Count).hidden or world.options.drills
    if count_is_secret and usable:
        rules = [f"{index.play} from {signed(index.true)}" for index in reversed(usable)]
        return f"{hand}: {', '.join(rules)}, else {usable[0].below}."
    order = [play for play in plays if play in legal]
    play, deciding = ruling(order, bearing, reading(world).true)
    if deciding:
        return f"{hand}: {play}. The index says {index_rule(deciding.rule, play)}."
    if play != plays[0]:
        return f"{hand}: {play}, as you cannot {plays[0]}."
    if otherwise := instead_of_a_double(plays):
        return f"{hand}: {play}, else {otherwise}."
    return f"{hand}: {play}."
