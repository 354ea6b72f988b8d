"""A plug-in whose option `--loop` says where it goes into a loop that never ends."""

import time
from contextlib import suppress
from dataclasses import dataclass

from arcade_ecs import (
    Action,
    Choice,
    Control,
    Game,
    Medal,
    Options,
    Outcome,
    SharedLists,
    System,
    View,
    on,
)

PLACES = ["nowhere", "check", "start", "handler", "timer", "draw", "at-stake", "facts", "medal"]
PLACES += ["sleep", "swallow"]


def loop_for_ever():
    while True:
        pass


class Settings(Options):
    loop = Choice("nowhere", PLACES, "Where it loops.", ranked=True)

    def check(self):
        if self.loop == "check":
            loop_for_ever()


@dataclass
class Tally:
    presses: int = 0
    is_tripped: bool = False


class Press(Action, frozen=True):
    pass


class Trip(Action, frozen=True):
    pass


def loop_if_tripped(world, place):
    if world.options.loop == place and world.one(Tally).is_tripped:
        loop_for_ever()


class Count(System[Settings]):
    def start(self):
        self.world.spawn(Tally())
        if self.options.loop == "start":
            loop_for_ever()

    def period(self):
        return 10

    def process(self):
        self.park()
        loop_if_tripped(self.world, "timer")

    @on(Press)
    def press(self, _):
        self.world.one(Tally).presses += 1

    @on(Trip)
    def trip(self, _):
        self.world.one(Tally).is_tripped = True
        self.wake()
        loop_if_tripped(self.world, "handler")
        while self.options.loop == "sleep":
            time.sleep(0.01)
        while self.options.loop == "swallow":
            with suppress(Exception):
                loop_for_ever()
        if self.options.loop in ("facts", "medal"):
            self.world.finish(Outcome.WON)


class Screen(View[Settings]):
    controls = [Control("press", "a", Press()), Control("trip", "b", Trip())]

    def draw(self, canvas):
        loop_if_tripped(self.world, "draw")
        canvas.put(0, 0, f"Presses: {self.world.one(Tally).presses}")

    def at_stake(self):
        loop_if_tripped(self.world, "at-stake")
        return True


def facts(world):
    loop_if_tripped(world, "facts")
    return world.one(Tally).presses


def never_decided(played):
    if played.level == "medal":
        loop_for_ever()
    return False


GAME = Game(
    title="Looping",
    summary="It has a bug.",
    systems=[Count],
    view=Screen,
    options=Settings,
    facts=facts,
    shared_lists=SharedLists(("nowhere",)),
    medals=[Medal("Patient", "wait for ever", never_decided)],
)
