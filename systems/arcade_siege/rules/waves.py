"""The way from one wave to the next, and to the end."""

from arcade_ecs import Event, Outcome, on
from arcade_siege.components import (
    Bonus,
    Burst,
    City,
    Deadly,
    Flight,
    Offer,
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
from arcade_siege.rules.offers import open_offer
from arcade_siege.rules.timers import Watchful

FIRST_SALVO_MS, LAST_BLOW_MS = 900, 700


class RunWaves(Watchful):
    def start(self) -> None:
        self.world.spawn(self.new_wave(self.options.wave))

    def new_wave(self, number: int) -> Wave:
        """Its numbers and times are those of revision 1, until `LaunchAttack` has its plan."""
        now_ms, index = self.world.now, min(number, LAST_WAVE) - 1
        self.world.emit(WaveBegan())
        salvo_ms = now_ms + FIRST_SALVO_MS
        return Wave(number, now_ms, WARHEADS[index], SMART_BOMBS[index], salvo_ms, salvo_ms + 300)

    def process(self) -> None:
        world = self.world
        ((entity, wave),) = world.query(Wave)
        if world.has(entity, Bonus):
            return
        lost = not (standing_cities(world) or world.one(Score).spare_cities)
        if lost:
            wave.warheads = wave.smart_bombs = 0
        spent = not (wave.to_come or world.query(Target))
        unarmed = not (shots_left(world) or len(world.query(Shot)) + len(world.query(Deadly)))
        if spent and not world.query(Threat) and not self.last_blow_shows():
            world.attach(entity, Bonus())
            world.emit(WaveEnded())
        elif (unarmed or lost) and not wave.hurried:
            self.hurry(wave)

    def last_blow_shows(self) -> bool:
        """Whether something was hit a moment ago. Shots that hit nothing are not waited for."""
        world = self.world
        recent = [(e, b) for e, b in world.query(Burst) if world.now - b.began_ms < LAST_BLOW_MS]
        return any(burst.points or not world.has(entity, Deadly) for entity, burst in recent)

    def hurry(self, wave: Wave) -> None:
        wave.hurried, now_ms = True, self.world.now
        for _, (_, flight) in self.world.query(Threat, Flight):
            flight.began_ms = now_ms - (now_ms - flight.began_ms) // HURRY
            flight.lasts_ms = max(flight.lasts_ms // HURRY, 1)

    def rebuild(self) -> None:
        score = self.world.one(Score)
        for city, _ruin in self.world.query(City, Ruined)[: score.spare_cities]:
            self.world.remove(city, Ruined)
            score.spare_cities -= 1

    @on(BonusCounted)
    def close_wave(self, _: Event) -> None:
        world, score = self.world, self.world.one(Score)
        ((entity, wave),) = world.query(Wave)
        self.rebuild()
        world.remove(entity, Bonus)
        stands = bool(standing_cities(world))
        score.champion |= stands and wave.number == LAST_WAVE
        if not stands or (score.champion and world.revision == 1):
            world.finish(*self.verdict())
        elif world.revision == 1:
            world.attach(entity, self.new_wave(wave.number + 1))
        else:
            if score.champion:
                world.secure(*self.verdict())
            for leftover, _part in (*world.query(Shot), *world.query(Burst)):
                world.despawn(leftover)
            world.emit(OfferEarned())

    @on(Improved)
    def go_on(self, _: Event) -> None:
        ((entity, wave),) = self.world.query(Wave)
        self.rebuild()
        self.world.attach(entity, self.new_wave(wave.number + 1))

    @on(Retire)
    def retire(self, _: Event) -> None:
        world = self.world
        if world.one(Score).champion and open_offer(world):
            world.remove(world.query(Offer)[0][0], Offer)
            world.finish(*self.verdict())

    @on(GiveUp)
    def give_up(self, _: Event) -> None:
        self.world.one(Score).given_up = True
        self.world.finish(*self.verdict())

    def verdict(self) -> tuple[list[Outcome], int, str]:
        """It is the same for both of a pair."""
        score, number = self.world.one(Score), self.world.one(Wave).number
        feats = ["champion"] * score.champion
        feats += [f"wave {number}"] * (number > LAST_WAVE or not score.champion)
        outcome = Outcome.WON if score.champion else Outcome.LOST
        return [outcome] * self.world.seats, score.points, ", ".join([f"{score.points:,}", *feats])
