"""The way from one wave to the next, and to the end."""

from arcade_ecs import Event, Outcome, on
from arcade_siege.components import (
    Bonus,
    Burst,
    City,
    Deadly,
    Flight,
    Ruined,
    Score,
    Shot,
    Target,
    Threat,
    Wave,
    shots_left,
    standing_cities,
)
from arcade_siege.events import (
    BonusCounted,
    GiveUp,
    Improved,
    OfferEarned,
    Retire,
    WaveBegan,
    WaveEnded,
)
from arcade_siege.options import LAST_WAVE, SMART_BOMBS, WARHEADS
from arcade_siege.rules.attack import HURRY
from arcade_siege.rules.offers import open_offer, withdraw_offer
from arcade_siege.rules.timers import SlowTicking

FIRST_SALVO_MS = 900
FIRST_PLANE_MS = 1200
LAST_BLOW_MS = 700
"""A wave ends no sooner than this after a hit, so that the player sees the hit."""


class RunWaves(SlowTicking):
    """A wave is fought, its bonus is counted, an improvement is chosen, and the next begins."""

    def start(self) -> None:
        self.world.spawn(self.new_wave(self.options.wave))

    def new_wave(self, number: int) -> Wave:
        """The counts and times are those of revision 1. `LaunchAttack` replaces the counts."""
        now_ms = self.world.now
        index = min(number, LAST_WAVE) - 1
        self.world.emit(WaveBegan())
        return Wave(
            number,
            began_ms=now_ms,
            warheads=WARHEADS[index],
            smart_bombs=SMART_BOMBS[index],
            next_salvo_ms=now_ms + FIRST_SALVO_MS,
            next_plane_ms=now_ms + FIRST_PLANE_MS,
        )

    def process(self) -> None:
        """End the wave once the sky is clear, or hurry it once the player can change nothing."""
        world = self.world
        if world.query(Bonus):
            return
        [(entity, wave)] = world.query(Wave)
        all_are_ruined = len(world.query(City, Ruined)) == len(world.query(City))
        is_lost = all_are_ruined and not world.one(Score).spare_cities
        if is_lost:
            wave.warheads = 0
            wave.smart_bombs = 0
        if not wave.to_come and self.sky_is_clear() and not self.last_blow_shows():
            world.attach(entity, Bonus())
            world.emit(WaveEnded())
        elif not wave.hurried and (is_lost or not self.is_armed()):
            self.hurry(wave)

    def sky_is_clear(self) -> bool:
        return not self.world.query(Target) and not self.world.query(Threat)

    def is_armed(self) -> bool:
        """Whether a shot is left in a base, is in flight, or is still bursting."""
        world = self.world
        return bool(world.query(Shot)) or bool(world.query(Deadly)) or shots_left(world) > 0

    def last_blow_shows(self) -> bool:
        """Whether something was hit a moment ago. Shots that hit nothing are not waited for."""
        world = self.world
        for entity, burst in world.query(Burst):
            is_recent = world.now - burst.began_ms < LAST_BLOW_MS
            is_on_the_ground = not world.has(entity, Deadly)
            if is_recent and (burst.points or is_on_the_ground):
                return True
        return False

    def hurry(self, wave: Wave) -> None:
        """Speed up every flight, from the place that it has reached."""
        wave.hurried = True
        now_ms = self.world.now
        for _, (_, flight) in self.world.query(Threat, Flight):
            flight.began_ms = now_ms - (now_ms - flight.began_ms) // HURRY
            flight.lasts_ms = max(flight.lasts_ms // HURRY, 1)

    def rebuild_cities(self) -> None:
        score = self.world.one(Score)
        for city, _ruin in self.world.query(City, Ruined)[: score.spare_cities]:
            self.world.remove(city, Ruined)
            score.spare_cities -= 1

    @on(BonusCounted)
    def close_wave(self, _: Event) -> None:
        world = self.world
        score = self.world.one(Score)
        [(entity, wave)] = world.query(Wave)
        self.rebuild_cities()
        world.remove(entity, Bonus)
        survived = bool(standing_cities(world))
        if survived and wave.number == LAST_WAVE:
            score.champion = True
        if not survived or (score.champion and world.revision == 1):
            world.finish(*self.verdict())
        elif world.revision == 1:
            world.attach(entity, self.new_wave(wave.number + 1))
        else:
            if score.champion:
                world.secure(*self.verdict())
            for leftover, _component in (*world.query(Shot), *world.query(Burst)):
                world.despawn(leftover)
            world.emit(OfferEarned())

    @on(Improved)
    def begin_next_wave(self, _: Event) -> None:
        [(entity, wave)] = self.world.query(Wave)
        self.rebuild_cities()
        self.world.attach(entity, self.new_wave(wave.number + 1))

    @on(Retire)
    def retire(self, _: Event) -> None:
        world = self.world
        if world.one(Score).champion and open_offer(world):
            withdraw_offer(world)
            world.finish(*self.verdict())

    @on(GiveUp)
    def give_up(self, _: Event) -> None:
        self.world.one(Score).given_up = True
        self.world.finish(*self.verdict())

    def verdict(self) -> tuple[list[Outcome], int, str]:
        """Each seat's outcome, the score and its label. Both of a pair get the same."""
        score = self.world.one(Score)
        wave = self.world.one(Wave).number
        label = f"{score.points:,}"
        if score.champion:
            label += ", champion"
        if wave > LAST_WAVE or not score.champion:
            label += f", wave {wave}"
        outcome = Outcome.WON if score.champion else Outcome.LOST
        return [outcome] * self.world.seats, score.points, label
