"""The keys, and which of them are offered at each moment as hints and as buttons."""

from collections.abc import Mapping, Sequence

from arcade_cards.blackjack.components import Count, Countdown, Drill, Quiz, Table
from arcade_cards.blackjack.events import AskForTip, ChangeBet, Choose, Deal, Flip, HideCount, Type
from arcade_cards.blackjack.options import QUIZZES
from arcade_cards.blackjack.rules.betting import CENTS
from arcade_cards.blackjack.rules.count_drills import PACES
from arcade_cards.blackjack.rules.legality import legal_plays
from arcade_ecs import Button, Control, World

CONTROLS = (
    Control("deal", "enter", Deal(), repeats=False),
    Control("flip", "space", Flip(), "next card", repeats=False, gives_way=True),
    Control("raise", "up", ChangeBet(1), "bet"),
    Control("lower", "down", ChangeBet(-1), "bet"),
    Control("one-less", "left", ChangeBet(-1, by_one=True), "bet by 1"),
    Control("one-more", "right", ChangeBet(1, by_one=True), "bet by 1"),
    Control("hit", "h", Choose("hit"), repeats=False),
    Control("stand", "s", Choose("stand"), repeats=False),
    Control("double", "d", Choose("double"), repeats=False),
    Control("split", "x", Choose("split"), repeats=False),
    Control("surrender", "u", Choose("surrender"), repeats=False),
    Control("insure", "y", Choose("insure"), repeats=False),
    Control("decline", "n", Choose("decline"), repeats=False),
    Control("tip", "t", AskForTip(), repeats=False),
    Control("chart", "c", None, gives_way=True),
    Control("count", "k", HideCount(), "count on/off", repeats=False, gives_way=True),
    Control("lesson", "e", None, repeats=False, gives_way=True),
    *(Control(f"type-{key}", key, Type(key), "type", gives_way=True) for key in "0123456789"),
    Control("minus", "-", Type("-"), "type", gives_way=True),
    Control("erase", "backspace", Type("erase"), gives_way=True),
)


def can_bet(world: World) -> bool:
    """Whether the table is waiting for a bet, and the player has the money for one."""
    table = world.one(Table)
    count_is_asked = world.one(Count).typed is not None
    if count_is_asked or world.options.drills:
        return False
    return table.phase == "betting" and table.bankroll >= CENTS


def hints(world: World) -> Sequence[str]:
    """The controls to name under the table. The plays have buttons instead."""
    if world.one(Drill).name in QUIZZES:
        return ["flip"] if world.one(Quiz).stage == "counting" else []
    always = ["chart", "count"] if world.options.counts else ["chart"]
    if can_bet(world):
        return ["raise", "lower", *always]
    if legal_plays(world):
        return ["tip", *always]
    return always


def buttons(world: World, keys: Mapping[str, str]) -> list[Button]:
    if world.one(Drill).name in QUIZZES:
        return _quiz_buttons(world, keys)
    return _table_buttons(world, keys)


def _table_buttons(world: World, keys: Mapping[str, str]) -> list[Button]:
    table = world.one(Table)
    if table.phase != "betting":
        legal = legal_plays(world)
        plays = [control.name for control in CONTROLS if control.name in legal]
        return [Button(keys[play], play) for play in plays]
    if world.options.drills:
        return [Button(keys["deal"], "next hand")]
    typed = world.one(Count).typed
    if typed is not None:
        return stepper(keys, f"It is {typed}_", "answer")
    if table.bankroll < CENTS:
        return [Button(keys["deal"], "new bankroll")]
    return stepper(keys, f"Your bet is {table.bet // CENTS}", "deal")


def _quiz_buttons(world: World, keys: Mapping[str, str]) -> list[Button]:
    quiz = world.one(Quiz)
    deck = world.one(Countdown)
    if quiz.stage == "counting":
        return [Button(keys["deal"], "next card" if PACES[deck.pace].step == 1 else "next pair")]
    if quiz.stage == "asking":
        return stepper(keys, f"It is {quiz.typed}_", "answer")
    if world.one(Drill).name == "deck":
        return stepper(keys, PACES[deck.chosen].name.center(8), "start")
    return [Button(keys["deal"], "start" if quiz.stage == "primer" else "next")]


def stepper(keys: Mapping[str, str], value: str, accept: str) -> list[Button]:
    """A value between the buttons that step it, and a last button that accepts it."""
    return [
        Button(keys["lower"], "▾", shows_key=False),
        Button("", value),
        Button(keys["raise"], "▴", shows_key=False),
        Button(keys["deal"], accept),
    ]
