"""Plays Siege with models of a player, and prints the waves that they reach.

python benchmarks/siege_difficulty.py [GAMES]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import median, quantiles

from arcade_ecs import Nudge, Outcome
from arcade_siege import GAME
from arcade_siege.autopilot import Autopilot, Gunner
from arcade_siege.components import Bonus, Threat, Wave, sight
from arcade_siege.events import Fire, FireAt
from arcade_siege.field import HEIGHT, TICK_MS, WIDTH
from arcade_siege.rules.gunnery import STRIDE

CELL = (WIDTH / 80, HEIGHT / 22)
"""The units in a cell of an 80×24 window."""
LEAD_ERROR = 0.3
"""The standard deviation of how far it leads a target, as a share of the right distance."""


class Person(Gunner):
    """Shoots at the most pressing threat, whatever that is falling on."""

    def start(self):
        super().start()
        self.chance = Random(self.world.seed)

    def choose(self, delay_ms):
        """Where it will fire after the delay, with an error of one cell and a misjudged lead."""
        for track in self.tracks():
            if plans := self.plans(track, delay_ms(track)):
                self.cover(plans[0], track)
                seen, slip = track.flight.point_at(self.world.now), self.chance.gauss(0, LEAD_ERROR)
                return tuple(
                    round(right + (right - now) * slip + self.chance.gauss(0, cell))
                    for right, now, cell in zip(plans[0].point, seen, CELL, strict=True)
                )
        return None


class WithMouse(Person):
    SHOT_MS = 450

    def start(self):
        self.goal = None
        super().start()

    def period(self):
        return self.SHOT_MS if self.goal else 100

    def process(self):
        if self.goal:
            self.world.act(FireAt(*self.goal))
        self.goal = self.choose(lambda track: self.SHOT_MS)


class WithArrows(Person):
    """Taps or holds one plain arrow at a time, whichever is quicker, and then presses Space."""

    REACTION_MS, TAP_MS, REPEAT_DELAY_MS, REPEAT_MS = 300, 130, 400, 35

    def start(self):
        self.script = []
        super().start()

    def period(self):
        return self.script[0][0] if self.script else 100

    def presses(self, goal):
        """(wait, action) for each key on the way to firing there."""
        script = []
        for here, there, ways in zip(
            sight(self.world), goal, ("left right", "up down"), strict=True
        ):
            count, key = round(abs(there - here) / STRIDE), Nudge(ways.split()[there > here])
            repeat_ms = max(self.REPEAT_MS, STRIDE * self.options.sight_speed)
            held = [self.TAP_MS, self.REPEAT_DELAY_MS, *[repeat_ms] * count][:count]
            script += [(wait, key) for wait in min(held, [self.TAP_MS] * count, key=sum)]
        return [(self.REACTION_MS, None), *script, (self.TAP_MS, Fire())]

    def travel_ms(self, track):
        delay_ms = 0
        for _ in range(3):
            goal = track.flight.point_at(self.world.now + delay_ms + 500)
            delay_ms = sum(wait for wait, _ in self.presses(goal))
        return delay_ms

    def tracks(self):
        """The nearest in time first, since the sight is slow."""
        return sorted(super().tracks(), key=lambda t: t.flight.ends_ms + 2 * self.travel_ms(t))

    def process(self):
        if self.script and (action := self.script.pop(0)[1]):
            self.world.act(action)
        if not self.script and (goal := self.choose(self.travel_ms)):
            self.script = self.presses(goal)


def play(player, options, seed):
    """The wave reached, whether it won, and the longest time with nothing to shoot or count."""
    with GAME.start(seed=seed, **options) as world:
        world.add(player)
        busy_ms = dullest_ms = 0
        while not world.over:
            world.run(3 * TICK_MS)
            dullest_ms = max(dullest_ms, world.now - busy_ms)
            if world.query(Threat) or world.query(Bonus):
                busy_ms = world.now
        return world.one(Wave).number, world.result.outcome is Outcome.WON, dullest_ms


def main(games):
    print("| player | difficulty | median wave | middle half | won | longest lull |")
    print("| --- | --- | --- | --- | --- | --- |")
    rows = [("mouse", WithMouse, level) for level in ("easy", "normal", "hard")]
    rows += [("arrows", WithArrows, "easy"), ("arrows", WithArrows, "normal")]
    with ProcessPoolExecutor() as pool:
        for name, player, level in [*rows, ("autopilot", Autopilot, "normal")]:
            run = partial(play, player, {"difficulty": level})
            waves, wins, lulls = zip(*pool.map(run, range(games)), strict=True)
            low, _, high = quantiles(waves)
            figures = f"{median(waves):g} | {low:.0f} to {high:.0f} | {sum(wins) / games:.0%}"
            print(f"| {name} | {level} | {figures} | {max(lulls) / 1000:.1f} s |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
