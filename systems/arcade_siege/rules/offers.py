"""The choice of an improvement. One that lasts is read, as its `level`, by the rule it changes."""

from arcade_ecs import Action, Event, Stream, System, World, on
from arcade_siege.components import (
    Arsenal,
    Offer,
    Score,
    Shield,
    Wave,
    acting_seat,
    defenders,
    level,
    standing_cities,
)
from arcade_siege.events import Choose, FireAt, Improved, OfferEarned, OfferMade, Retire
from arcade_siege.options import SiegeOptions
from arcade_siege.tables import IMPROVEMENTS

CALM_MS = 500
"""A click this soon after a shot is taken for another shot, and chooses nothing."""
BUILT_CITIES = 2


def offered(world: World, wave: int) -> tuple[str, ...]:
    """The seed puts all in an order, and the first three that can still be taken are offered."""
    order = Stream(world.seed, f"offer {wave}").sample([*IMPROVEMENTS.values()], len(IMPROVEMENTS))
    open_ones = (o.name for o in order if wave >= o.first_wave and level(world, o.name) < o.most)
    return tuple(open_ones)[:3]


def open_offer(world: World) -> Offer | None:
    return next((offer for _, offer in world.query(Offer) if offer.open), None)


def may_act(world: World, seat: int, action: Action) -> bool:
    if isinstance(action, Choose | Retire):
        return any(offer.seat == seat for _, offer in world.query(Offer))
    return True


def improve(world: World, name: str) -> None:
    world.one(Arsenal).taken.append(name)
    if name == "city":
        world.one(Score).spare_cities += BUILT_CITIES
    elif name == "shields":
        for city in standing_cities(world):
            world.attach(city, Shield())


class OfferImprovements(System[SiegeOptions]):
    def start(self) -> None:
        self.world.spawn(Arsenal())

    @on(OfferEarned)
    def offer(self, _: Event) -> None:
        world = self.world
        ((entity, wave),) = world.query(Wave)
        seat = len(world.one(Arsenal).taken) % len(defenders(world))
        world.attach(entity, Offer(offered(world, wave.number), seat))
        world.emit(OfferMade())
        self.wake(0)

    @on(FireAt)
    def note_click(self, _: Event) -> None:
        defenders(self.world)[acting_seat(self.world)].clicked_ms = self.world.now

    def period(self) -> int:
        return CALM_MS // 5

    def process(self) -> None:
        world = self.world
        clicks = (one.clicked_ms for one in defenders(world) if one.clicked_ms is not None)
        if all(world.now - clicked_ms >= CALM_MS for clicked_ms in clicks):
            world.one(Offer).open = True
            self.park()

    @on(Choose)
    def choose(self, action: Choose) -> None:
        world = self.world
        if offer := open_offer(world):
            world.remove(world.query(Offer)[0][0], Offer)
            improve(world, offer.names[action.place])
            world.emit(Improved(offer.names[action.place]))
