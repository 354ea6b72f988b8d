"""The steady steps, which stop while the game waits for a choice, so that waiting costs nothing."""

from typing import ClassVar

from arcade_ecs import Event, System, on
from arcade_siege.components import Wave
from arcade_siege.events import OfferMade, WaveBegan
from arcade_siege.field import TICK_MS
from arcade_siege.options import SiegeOptions


class Ticking(System[SiegeOptions]):
    """A system that steps at every tick of a wave."""

    revisions: ClassVar[tuple[int, ...]] = (1, 2)
    """The revisions of the rules in which this system runs."""

    @property
    def applies(self) -> bool:
        return self.world.revision in self.revisions

    def period(self) -> int:
        return TICK_MS

    @on(WaveBegan)
    def begin(self, _: Event) -> None:
        if self.applies:
            self.wake()

    def wake_at_next_tick(self) -> None:
        """For a system that has parked during a wave: rejoin the others' steps."""
        wave_ms = self.world.now - self.world.one(Wave).began_ms
        self.wake(self.period() - wave_ms % self.period())

    @on(OfferMade)
    def rest(self, _: Event) -> None:
        self.park()


class SlowTicking(Ticking):
    """A system for which about ten steps a second are enough."""

    def period(self) -> int:
        return 3 * TICK_MS
