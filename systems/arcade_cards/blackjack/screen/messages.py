"""Chooses what the lines under the hands say: a refusal, a tip, the count or a grade."""

from collections.abc import Sequence

from arcade_cards.blackjack.components import Coach, Count, IndexDrill, Ramp, active_stake
from arcade_cards.blackjack.events import Pose
from arcade_cards.blackjack.options import BlackjackOptions
from arcade_cards.blackjack.rules.coaching import spot_at
from arcade_cards.blackjack.rules.counting import count_to_play_by
from arcade_cards.blackjack.screen import counting, teaching, wording
from arcade_cards.blackjack.screen.progress import SolverProgress
from arcade_cards.blackjack.solver.coach import advise
from arcade_cards.blackjack.solver.indexes import by_the_book
from arcade_ecs import Text, View, World, wrap


def message_lines(view: View[BlackjackOptions], solver: SolverProgress, width: int) -> list[Text]:
    """The messages as lines of that width. A prompt takes the place of the first message."""
    first, *others = _messages(view, solver, width)
    first = wording.prompt(view.world, view.keys["deal"]) or first
    return [line for text in (first, *others) if text for line in wrap(text, width)]


def _messages(view: View[BlackjackOptions], solver: SolverProgress, width: int) -> Sequence[Text]:
    world = view.world
    if posed := world.one(IndexDrill).posed:
        return _index_drill_messages(world, posed)
    if world.one(Coach).shows_tip:
        return _tip(view, width)
    count_line = counting.count_line(world) if view.options.counts else ""
    return [count_line or wording.insurance_note(world), _remark(world) or solver.message()]


def _index_drill_messages(world: World, posed: Pose) -> Sequence[Text]:
    coach = world.one(Coach)
    if world.result and coach.lessons:
        return teaching.posed_remark(coach.lessons[-1], posed)
    tip = f"Tip: {teaching.whole_rule(posed.index)}." if coach.shows_tip else ""
    return [teaching.posed_note(posed, world.options.rules), tip]


def _tip(view: View[BlackjackOptions], width: int) -> Sequence[Text]:
    world = view.world
    spot = spot_at(world)
    advice = view.think(advise, spot)
    if advice is None:
        return ["Thinking..."]
    lines = teaching.tip(advice, active_stake(world).bet, width)
    if view.options.counts:
        true = count_to_play_by(world)
        book = view.think(by_the_book, spot.rules, spot.hand, spot.up, spot.plays, true)
        if book:
            lines += teaching.other_right_play(book.play, advice.best)
    return lines


def _remark(world: World) -> Text:
    """The coach's remark: on a mistake in play, else on one in the bet, else on a right play."""
    coach = world.one(Coach)
    if coach.ungraded:
        return ""
    on_the_bet = counting.bet_remark(world)
    if not coach.lessons:
        return on_the_bet
    lesson = teaching.lesson_to_show(world)
    placed = world.one(Ramp).placed
    bet_was_wrong = placed and not placed.right
    if on_the_bet and bet_was_wrong and world.result and lesson.right:
        return on_the_bet
    return teaching.remark(lesson, drills=world.options.drills, hides_count=world.one(Count).hidden)
