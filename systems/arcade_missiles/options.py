"""What can be set. benchmarks/difficulty.py measures the three difficulties."""

from collections.abc import Mapping

from arcade_ecs import Choice, Number, Options, Speed, Switch

DIFFICULTIES: Mapping[str, Mapping[str, int]] = {
    "easy": {
        "missile_speed": 1300,
        "speed_up_percent": 93,
        "first_gap_steps": 5,
        "last_gap_steps": 4,
    },
    "normal": {},
    "hard": {"missile_speed": 800, "launches_per_gap": 16},
}


class MissileOptions(Options):
    difficulty = Choice("normal", tuple(DIFFICULTIES), "How fast the missiles fall, and how often.")
    endless = Switch("Play on past 50 missiles, until one lands.", ranked=True)
    cannon_speed = Speed(35, "Time for the cannon to move one column. Less is faster.")
    sight_speed = Speed(50, "Time for the sight to move one row. Less is faster.")
    bullet_speed = Speed(25, "Time for a bullet to climb one row. Less is faster.")
    missile_speed = Speed(1000, "Time for the first missiles to fall one row. Less is faster.")
    reload = Speed(250, "Time between two shots.", caption="Reload time")

    blast_ms = Speed(400)
    speed_up_percent = Number(90, 1, 100)
    first_gap_steps = Number(4, 1, 30)
    last_gap_steps = Number(2, 1, 30)
    launches_per_gap = Number(20, 1, 100)
    """After this many launches, the gap between two is a step shorter."""
    launches_per_slot = Number(4, 1, 100)
    """After this many launches, one more missile may be in the sky at once."""
    kill_points = Number(100, 0, 10_000)
    streak_points = Number(10, 0, 10_000)

    def preset(self) -> Mapping[str, object]:
        return DIFFICULTIES[self.difficulty]

    def category(self) -> str:
        return f"{self.difficulty} endless" if self.endless else self.difficulty


LEVELS = tuple(
    MissileOptions(difficulty=difficulty, endless=endless).category()
    for endless in (False, True)
    for difficulty in DIFFICULTIES
)
