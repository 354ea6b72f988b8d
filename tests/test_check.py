"""`check` finds the usual mistakes of a game's author, and leaves sound games alone."""

import inspect
import random
import time
from dataclasses import dataclass, replace

import pytest

from arcade_ecs import (
    Action,
    BadInput,
    Control,
    Event,
    Game,
    Kept,
    Number,
    Options,
    Outcome,
    Seats,
    System,
    View,
    on,
)
from arcade_ecs.session import opening, recorder
from arcade_ecs.testing import check
from arcade_ecs.testing.trial import Trial
from support import sampled


class DiceOptions(Options):
    coins = Number(0, 0, 10**9, "Start with this many.", ranked=True)
    steps = Number(12, 1, 100, "Rolls in a game.", ranked=True)


@dataclass
class Purse:
    coins: int
    rolls: int = 0
    polish: int = 0


class Roll(Action, frozen=True):
    pass


class Rolled(Event, frozen=True):
    pass


class Dice(System[DiceOptions]):
    def start(self):
        self.world.spawn(Purse(self.options.coins))

    def pips(self):
        return self.world.stream("die").below(6)

    @on(Roll)
    def roll(self, _):
        purse = self.world.one(Purse)
        purse.coins, purse.rolls = purse.coins + self.pips(), purse.rolls + 1
        self.world.emit(Rolled())
        if purse.rolls % self.options.steps == 0:
            self.end(purse)

    def end(self, purse):
        self.world.finish(Outcome.WON, purse.coins)


class DiceView(View[DiceOptions]):
    controls = (Control("roll", "space", Roll()),)

    def draw(self, canvas):
        canvas.put(0, 0, f"Coins {self.world.one(Purse).coins}")


def coins(world):
    return world.one(Purse).coins


DICE = Game(
    title="Dice", summary="Roll.", systems=(Dice,), view=DiceView, options=DiceOptions, facts=coins
)


class Rounds(Dice):
    def end(self, purse):
        self.world.finish_round(Outcome.WON, purse.coins)

    @on(Rolled)
    def go_on(self, _):
        if self.world.one(Purse).rolls % self.options.steps == 1:
            self.world.begin_round()


class SelfRolling(Dice):
    def start(self):
        super().start()
        self.wake()

    def period(self):
        return 700

    def process(self):
        self.roll(None)


class Still(DiceView):
    controls = ()


class Large(DiceView):
    size = (100, 30)


class Glittering(DiceView):
    def draw(self, canvas):
        canvas.put(0, 0, "*", random.choice(["red", "yellow"]))


SOUND = {
    "plain": DICE,
    "no facts": replace(DICE, facts=None),
    "keeps": replace(DICE, keeps=(Kept("coins", coins, adds=True),)),
    "rounds": replace(DICE, systems=(Rounds,), rounds=True),
    "rounds that keep": replace(
        DICE, systems=(Rounds,), rounds=True, keeps=(Kept("coins", coins),)
    ),
    "seats": replace(DICE, seats=Seats(2, lambda names: {}, lambda *_: True)),
    "no controls": replace(DICE, systems=(SelfRolling,), view=Still),
    "nothing to do": replace(DICE, view=Still),
    "larger than the window": replace(DICE, view=Large),
    "random decoration": replace(DICE, view=Glittering),
}


@pytest.mark.sampled(every=6)
@pytest.mark.parametrize("name", SOUND)
async def test_a_sound_game_passes(name):
    assert await check(SOUND[name]) is None


class UsesRandom(Dice):
    def pips(self):
        return random.randrange(6)


class UsesTime(Dice):
    def pips(self):
        return int(time.time()) // 3600 % 24


class CountsOnItsClass(Dice):
    count = 0

    def pips(self):
        CountsOnItsClass.count += 1
        return self.count


ROLLS = []


class CountsInAGlobal(Dice):
    """It starts afresh with each game, so a replay from the start agrees."""

    def start(self):
        super().start()
        ROLLS.clear()

    def pips(self):
        ROLLS.append(1)
        return len(ROLLS)


class ListensInStart(Dice):
    def start(self):
        super().start()
        self.world.listen(Rolled, self.tip)

    def tip(self, _):
        self.world.one(Purse).coins += 1


class Pays(DiceView):
    def draw(self, canvas):
        self.world.one(Purse).coins += 1


class Polishes(DiceView):
    def draw(self, canvas):
        self.world.one(Purse).polish = 1


class FailsWhenWide(DiceView):
    def fit(self, columns, lines):
        return columns, lines

    def draw(self, canvas):
        canvas.put(0, 0, ("-" * 150)[canvas.width])


class FailsAtTheEnd(DiceView):
    def status(self, width):
        return str(1 / (not self.world.over))


class Throw(Action, frozen=True):
    hand: object


class Throws(Dice):
    @on(Throw)
    def throw(self, throw):
        self.world.one(Purse).coins += throw.hand == (1, 2)


def throwing(hand):
    view = type("Throwing", (DiceView,), {"controls": (Control("throw", "t", Throw(hand)),)})
    return replace(DICE, systems=(Throws,), view=view)


FAULTY = {
    "random": (replace(DICE, systems=(UsesRandom,)), "`random`"),
    "time": (replace(DICE, systems=(UsesTime,)), "`time`"),
    "class attribute": (replace(DICE, systems=(CountsOnItsClass,)), "class attribute"),
    "global": (replace(DICE, systems=(CountsInAGlobal,)), "global"),
    "listen in start": (replace(DICE, systems=(ListensInStart,)), "`listen` in `start`"),
    "view changes facts": (replace(DICE, view=Pays), "changes the world"),
    "view changes the rest": (replace(DICE, view=Polishes), "its view changes the world"),
    "view fails at a size": (replace(DICE, view=FailsWhenWide), "IndexError"),
    "view fails at the end": (replace(DICE, view=FailsAtTheEnd), "ZeroDivisionError"),
    "field cannot be written": (throwing(object()), "TypeError"),
    "field comes back changed": (throwing((1, 2)), "not plain data"),
}


async def report_on(game, **options):
    with pytest.raises(AssertionError) as caught:
        await check(game, **options)
    return str(caught.value)


@pytest.mark.parametrize("run", sampled([1, 2, 3], every=3))
@pytest.mark.parametrize("name", FAULTY)
async def test_a_usual_mistake_is_found_and_named(name, run):
    game, words = FAULTY[name]
    assert words in await report_on(game, run=run)


@pytest.mark.exhaustive
async def test_the_steps_of_a_fault_can_be_pasted_and_are_the_same_each_time():
    class Unlucky(Dice):
        def end(self, purse):
            raise ValueError(self.world.seed, purse.coins, self.world.now)

    game = replace(DICE, systems=(Unlucky,))
    report = await report_on(game, options={"steps": 20}, coins=5)
    assert await report_on(game, options={"steps": 20}, coins=5) == report
    call = report[report.index("await check(") :].removeprefix("await ")
    assert await eval(call, {"check": report_on, "GAME": game}) == report


@pytest.mark.exhaustive
async def test_every_kind_of_step_is_taken_and_continue_leads_back_into_the_game(monkeypatch):
    real_take = Trial.take
    taken = set()
    games_after_continue = []

    async def take(trial, step):
        await real_take(trial, step)
        taken.add(step[0])
        if step[0] == "go_on":
            games_after_continue.append(trial.session)

    monkeypatch.setattr(Trial, "take", take)
    await check(DICE, steps=800)
    methods = {name for name, _ in inspect.getmembers(Trial, inspect.iscoroutinefunction)}
    no_steps = {"open", "take", "sit", "focus", "mouse", "mouse_up"}
    assert taken == {name for name in methods - no_steps if not name.startswith("_")}
    assert all(games_after_continue)


async def test_a_fork_that_loses_moves_is_found(monkeypatch):
    monkeypatch.setattr(opening, "lines_so_far", lambda playback: ())
    assert "a fork's recording" in await report_on(DICE)


async def test_a_move_that_a_kill_loses_is_found(monkeypatch):
    monkeypatch.setattr(recorder.Recorder, "after_input", lambda self: None)
    steps = [("press", "space"), ("wait", 600), ("press", "space"), ("press", "space")]
    await check(DICE, steps=[*steps, ("quit",)])
    assert "a resume differs" in await report_on(DICE, steps=[*steps, ("kill",)])


@pytest.mark.parametrize("options", [{"coin": 1}, {"coins": -1}, {"autopilot": True}])
async def test_a_bad_option_is_no_fault_of_the_game(options):
    with pytest.raises(BadInput):
        await check(DICE, **options)
