"""What can be set, and how hard each wave is. benchmarks/siege_difficulty.py measures that."""

from collections.abc import Mapping

from arcade_ecs import BadInput, Choice, Number, Option, Options, Speed, Switch

WARHEADS = (12, 15, 18, 12, 16, 14, 17, 10, 13, 16, 19, 12, 14, 16, 18, 14, 17, 19, 22, 22)
SMART_BOMBS = (0, 0, 0, 0, 0, 1, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 7, 7, 7, 7)
"""With `WARHEADS`, each wave's numbers in revision 1. `attack_plan` has those of revision 2."""
LAST_WAVE = len(WARHEADS)
_FALL_PERCENT = {
    1: (100, 68, 48, 37, 30, 29, 29, 28, 28, 27, 27, 26, 26, 25, 25, 24, 24, 23, 23, 22),
    2: (100, 70, 54, 44, 38, 33, 30, 27, 25, 23, 21, 19, 17, 16, 15, 13, 12, 11, 11, 10),
}
"""How long a fall takes, by revision and then by wave, as a percentage of wave 1."""

DIFFICULTIES: Mapping[str, Mapping[str, int]] = {
    "easy": {"missile_speed": 175, "shot_speed": 9, "burst_ms": 1500, "catch_up_percent": 17},
    "normal": {},
    "hard": {"missile_speed": 95, "shot_speed": 16, "burst_ms": 800},
}


class Names(Option[tuple[str, ...]]):
    """The names of a room's two players, which the server gives."""

    def parse(self, raw: object) -> tuple[str, ...]:
        if not (isinstance(raw, list | tuple) and len(raw) in (0, 2)):
            raise BadInput("it takes two names, or none")
        return tuple(map(str, raw))


class SiegeOptions(Options):
    difficulty = Choice(
        "normal", tuple(DIFFICULTIES), "How fast the attack is, and how good your shots."
    )
    wave = Number(1, 1, LAST_WAVE, "The wave to begin with.", caption="First wave")
    two = Switch(
        "Play together: one of you has the keys, and the other the mouse.",
        ranked=True,
        caption="Two players",
    )
    sight_speed = Speed(6, "Time for a gliding sight to move one step. Less is faster.")
    shot_speed = Speed(14, "Time for your shots to fly one step. Less is faster.")
    missile_speed = Speed(130, "Time for the first missiles to fall one step. Less is faster.")

    names = Names((), ranked=True)
    burst_ms = Speed(1100)
    catch_up_percent = Number(0, 0, 90)
    """How much more a fall has shortened by wave 20, so that a gentle start ends in a fight."""
    burst_radius = Number(12, 1, 100)
    salvo_gap_units = Number(26, 1, 1000)
    most_in_the_sky = Number(8, 1, 100)
    split_percent = Number(25, 0, 100)
    points_for_a_city = Number(10_000, 1, 10**9)

    def preset(self) -> Mapping[str, object]:
        return DIFFICULTIES[self.difficulty]

    def category(self) -> str:
        """Results of revision 1 are filed under the difficulty alone."""
        return f"{self.difficulty} {'pair' if self.two else 'solo'}"

    def player_count(self) -> int:
        return 2 if self.two else 1

    def fall_ms(self, wave: int, units: int, revision: int = 2) -> int:
        """How long a warhead takes to come down that far."""
        waves_passed = min(wave, LAST_WAVE) - 1
        fall_ms = units * self.missile_speed * _FALL_PERCENT[revision][waves_passed] // 100
        if revision > 1:
            caught_up_percent = self.catch_up_percent * waves_passed // (LAST_WAVE - 1)
            fall_ms = fall_ms * (100 - caught_up_percent) // 100
        if wave > LAST_WAVE:
            fall_ms = fall_ms * LAST_WAVE // wave
        return max(fall_ms, 1)
