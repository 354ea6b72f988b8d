"""How often a model of a human player wins missile defence at each difficulty.

python benchmarks/difficulty.py [GAMES]
"""

import sys
from collections.abc import Iterator
from math import cos, log, sqrt, tau
from multiprocessing import Pool

from arcade_ecs import Nudge, Outcome, World
from arcade_missiles import GAME
from arcade_missiles.autopilot import LOOK_MS, Gunner, Shot
from arcade_missiles.components import MOST_MISSILES, Cannon, Missile, Sight
from arcade_missiles.events import Fire, MissileLaunched

REACTION_MS = 700
REPEAT_DELAY_MS = 400
NEXT_KEY_MS = 60
URGENCY_MS = 200  # The detour that a missile is worth for being one row lower.
AIM_ERROR_CELLS = 1.0  # The standard deviation, on each axis.


class Person(Gunner):
    """The autopilot's eye with a person's hands: one plain arrow at a time, held down."""

    repeat_ms = 35

    def start(self) -> None:
        super().start()
        self.script, self.wait_ms = self.play(), 0

    def period(self) -> int:
        return self.wait_ms

    def process(self) -> None:
        self.wait_ms = next(self.script)

    def play(self) -> Iterator[int]:
        """Acts, and yields the time until its next move."""
        world = self.world
        while True:
            if not self.tracks():
                yield LOOK_MS
                continue
            yield REACTION_MS
            if shot := self.choose():
                columns = shot.column + self.error() - world.one(Cannon).cell
                rows = shot.row + self.error() - world.one(Sight).cell
                yield from self.hold("right" if columns > 0 else "left", abs(columns), Cannon)
                yield from self.hold("down" if rows > 0 else "up", abs(rows), Sight)
                if shot.fire_ms > world.now:
                    yield shot.fire_ms - world.now
                world.act(Fire())
                late_ms = max(world.now - shot.fire_ms, 0)
                self.cover(shot._replace(burst_ms=shot.burst_ms + late_ms))

    def choose(self) -> Shot | None:
        """Weighs how soon a missile can be met against how low it is."""
        shots = filter(None, (self.lead(track, self.travel_ms) for track in self.tracks()))
        return min(shots, key=lambda shot: shot.fire_ms - URGENCY_MS * shot.row, default=None)

    def error(self) -> int:
        random = self.world.stream("hands").random
        return round(AIM_ERROR_CELLS * sqrt(-2 * log(1 - random())) * cos(tau * random()))

    def hold(self, direction: str, cells: int, kind: type[Cannon | Sight]) -> Iterator[int]:
        """Hold an arrow until its slider is bound for the cell that far away."""
        slider = self.world.one(kind)
        sign = 1 if direction in ("right", "down") else -1
        goal, wait_ms = min(max(slider.cell + sign * cells, 0), slider.last), REPEAT_DELAY_MS
        while slider.goal != goal:
            self.world.act(Nudge(direction))
            yield NEXT_KEY_MS if slider.goal == goal else wait_ms
            wait_ms = self.repeat_ms

    def travel_ms(self, rows: int, columns: int) -> int:
        axes = ((abs(rows), self.options.sight_speed), (abs(columns), self.options.cannon_speed))
        return sum(
            NEXT_KEY_MS + (cells > 1) * (REPEAT_DELAY_MS + (cells - 2) * max(step, self.repeat_ms))
            for cells, step in axes
            if cells
        )


class SlowRepeat(Person):
    repeat_ms = 85


def play(player: type[Person], options: dict[str, object], seed: int) -> tuple[bool, bool, int]:
    """Whether it won, whether it met nine missiles at once, and how long the game took."""
    crowds = []
    with World([*GAME.systems, player], GAME.options(**options), seed) as world:
        world.listen(MissileLaunched, lambda _: crowds.append(len(world.query(Missile))))
        world.run(results=1)
        return world.results[0].outcome is Outcome.WON, MOST_MISSILES in crowds, world.now


def measure(player: type[Person], games: int, **options: object) -> str:
    with Pool() as pool:
        played = pool.starmap(play, [(player, options, seed) for seed in range(games)])
    wins = [(crowded, time_ms) for won, crowded, time_ms in played if won]
    line = f"won {len(wins) / games:6.1%}"
    if wins:
        line += f"   nine at once in {sum(crowded for crowded, _ in wins) / len(wins):4.0%} of wins"
        line += f"   a win takes {sum(time_ms for _, time_ms in wins) / len(wins) / 1000:.0f} s"
    return line


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 1000
    for name, model in (
        ("easy", SlowRepeat),
        ("easy", Person),
        ("normal", Person),
        ("hard", Person),
    ):
        print(f"{name:7} {model.repeat_ms} ms repeat   {measure(model, count, difficulty=name)}")
