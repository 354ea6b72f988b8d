"""The choice of an improvement. The rule that an improvement changes asks `times_taken` for it."""

from arcade_ecs import Action, Event, Nudge, Stream, System, World, on
from arcade_siege.components import (
    Arsenal,
    Offer,
    Score,
    Shield,
    Wave,
    acting_seat,
    defenders,
    standing_cities,
    times_taken,
)
from arcade_siege.events import (
    Choose,
    ChooseMarked,
    FireAt,
    Improved,
    OfferEarned,
    OfferMade,
    Retire,
)
from arcade_siege.options import SiegeOptions
from arcade_siege.tables import IMPROVEMENTS

CALM_MS = 500
"""A click this soon after a shot is taken for another shot, and chooses nothing."""
BUILT_CITIES = 2


def offered(world: World, wave: int) -> tuple[str, ...]:
    """The seed shuffles the improvements, and the first three that can be taken are offered."""
    stream = Stream(world.seed, f"offer {wave}")
    shuffled = stream.sample(list(IMPROVEMENTS.values()), len(IMPROVEMENTS))
    available = [
        improvement.name
        for improvement in shuffled
        if wave >= improvement.first_wave
        and times_taken(world, improvement.name) < improvement.most_times
    ]
    return tuple(available[:3])


def open_offer(world: World) -> Offer | None:
    for _, offer in world.query(Offer):
        if offer.open:
            return offer
    return None


def withdraw_offer(world: World) -> None:
    [(entity, _)] = world.query(Offer)
    world.remove(entity, Offer)


def may_act(world: World, seat: int, action: Action) -> bool:
    """In a pair, only the player whose turn it is answers an offer."""
    if isinstance(action, Choose | ChooseMarked | Retire):
        return any(offer.seat == seat for _, offer in world.query(Offer))
    return True


def improve(world: World, name: str) -> None:
    """Note the improvement as taken. Two of them also act at once."""
    world.one(Arsenal).taken.append(name)
    if name == "city":
        world.one(Score).spare_cities += BUILT_CITIES
    elif name == "shields":
        for city in standing_cities(world):
            world.attach(city, Shield())


class OfferImprovements(System[SiegeOptions]):
    """Makes the offer and takes the choice. The timer opens the offer once clicks have stopped."""

    def start(self) -> None:
        self.world.spawn(Arsenal())

    @on(OfferEarned)
    def offer(self, _: Event) -> None:
        world = self.world
        [(entity, wave)] = world.query(Wave)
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
        clicks = [player.clicked_ms for player in defenders(world) if player.clicked_ms is not None]
        if all(world.now - clicked_ms >= CALM_MS for clicked_ms in clicks):
            world.one(Offer).open = True
            self.park()

    @on(Nudge)
    def move_mark(self, action: Nudge) -> None:
        """In a room, only the chooser's arrows count. At one terminal there is one keyboard."""
        offer = open_offer(self.world)
        if offer is None:
            return
        is_in_a_room = bool(self.options.names)
        if is_in_a_room and acting_seat(self.world) != offer.seat:
            return
        step = 1 if action.direction in ("right", "down") else -1
        offer.marked = min(max(offer.marked + step, 0), len(offer.names) - 1)

    @on(Choose, ChooseMarked)
    def choose(self, action: Choose | ChooseMarked) -> None:
        world = self.world
        if offer := open_offer(world):
            place = action.place if isinstance(action, Choose) else offer.marked
            name = offer.names[place]
            withdraw_offer(world)
            improve(world, name)
            world.emit(Improved(name))
