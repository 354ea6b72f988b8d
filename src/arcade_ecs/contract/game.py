"""The contract between a game and the arcade."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, product
from typing import Any

import click

from arcade_ecs.authoring import validation as mistakes
from arcade_ecs.contract.bots import Bots
from arcade_ecs.contract.results import SHORT_SEEDS, Medal, Review, Sharing, Statistics
from arcade_ecs.contract.serving import Seats, SharedLists
from arcade_ecs.contract.simulation import Simulation
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action
from arcade_ecs.engine.options import Choice, Number, Option, Options, Switch
from arcade_ecs.engine.streams import SEEDS, fresh_seed
from arcade_ecs.engine.system import System
from arcade_ecs.engine.world import World
from arcade_ecs.view.view import View


class Seed(Option[int | None]):
    metavar = "N"

    def parse(self, raw: object) -> int | None:
        return None if raw is None else Number(0, SEEDS[0], SEEDS[-1]).parse(raw)

    def show(self, value: int | None) -> str:
        return "" if value is None else str(value)


class StartOptions(Options):
    """What can be set for every game, beside its own options."""

    seed = Seed(None, "The same seed gives the same game.", practice=True)
    autopilot = Switch("Watch a bot play.", practice=True)


@dataclass(frozen=True, eq=False, repr=False)
class Kept:
    """A value that lasts from one game to the next, such as a bankroll.

    Practice games leave it alone. If it has an option's name, giving that option starts it afresh.
    """

    name: str
    value: Callable[[World], Any]
    """Its present value, as plain data."""
    to_options: Callable[[Any, Mapping[str, object]], Mapping[str, object]] | None = None
    """Turns it and the options so far into options to change. By default it is the option."""
    adds: bool = False
    """For a whole number: store each change, so that games open at the same time all count."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Game:
    """Register one of these under the entry-point group `arcade_ecs.games`."""

    title: str
    summary: str
    systems: Sequence[type[System[Any]]]
    """The rules. Steps that fall due together, and handlers of one event, run in this order."""
    view: type[View[Any]]
    options: type[Options] = Options
    menu_place: int = 100
    """The menu lists games by this, and then by name."""
    autopilot: type[System[Any]] | None = None
    """A system that runs last, only looks at the world, and plays through actions."""
    bots: Bots | None = None
    """Lets other people's bots play it."""
    simulation: Simulation = Simulation()
    rounds: bool = False
    """Whether it goes on round after round. A round must end before a new game can start."""
    timed: bool | None = None
    """Whether it stays paused after a resume or a suspend. By default, all but games of rounds."""
    revision: int = 1
    """Raise it when the rules change. `world.revision` is the one that a game was begun under."""
    facts: Callable[[World], object] | None = None
    """What a player could see, as plain data. Recordings check this, and not the components."""
    details: Callable[[World], Mapping[str, object]] | None = None
    """The game's own figures, as plain data, to store with a result that has just come."""
    is_move: Callable[[Action], bool] = lambda action: True
    """Which actions a replay stops at when it steps by move."""
    give_up: Action | None = None
    """Sent when the player starts a new game in place of one with something at stake."""
    statistics: type[Statistics] | None = None
    """The game's own figures for its pages of scores."""
    medals: Sequence[Medal] = ()
    """The easiest first, since the end screen names the first that is still to be earned."""
    sharing: Sharing | None = None
    """Gives it a daily game and challenge codes."""
    review: type[Review[Any]] | None = None
    """Judges the moves of a recorded game."""
    keeps: Sequence[Kept] = ()
    remembers: Sequence[str] = ()
    """The options that the menu offers again as they were last played."""
    asks: Sequence[str] = ()
    """The options that the menu asks for before it starts the game."""
    menu_options: Mapping[str, object] = field(default_factory=dict)
    """What the menu offers in place of the defaults, unless the settings say otherwise."""
    demo_options: Mapping[str, object] = field(default_factory=dict)
    """The options with which the autopilot shows the game in the menu."""
    seats: Seats | None = None
    """For a game that several people can play on a server, each at their own terminal."""
    shared_lists: SharedLists | None = None
    """By default, a server has a list for each level that the ranked choices alone can make."""
    server_check: Callable[[Any], None] = lambda options: None
    """Raises BadInput for options that would take too much of a server."""
    commands: Sequence[click.Command] = ()
    """Further subcommands, such as `analyze`."""
    subgames: Mapping[str, str] = field(default_factory=dict)
    """Other installed games, each by the word that starts it after this game's name."""
    argument: str = ""
    """The option whose value may also be given as a bare word."""

    def __post_init__(self) -> None:
        mistakes.check_systems(self.systems, self.autopilot)
        mistakes.check_view(self.view)
        kept = [item.name for item in self.keeps if not item.to_options]
        named = (*self.remembers, *self.asks, *self.menu_options, *self.demo_options, *kept)
        mistakes.check_options(self.options, named)
        mistakes.check_defaults(self.options)

    @property
    def needs_pause(self) -> bool:
        return not self.rounds if self.timed is None else self.timed

    @property
    def is_action(self) -> bool:
        """Whether things happen in it by themselves, while the player watches and aims."""
        return self.needs_pause and not self.view.hides_in_pause

    @property
    def lists(self) -> SharedLists:
        if self.shared_lists:
            return self.shared_lists
        choices = [o for o in self.options.settable() if isinstance(o, Choice) and o.ranked]
        levels: dict[str, None] = {}
        for words in islice(product(*(choice.choices for choice in choices)), 100):
            with suppress(BadInput):
                given = {choice.name: word for choice, word in zip(choices, words, strict=True)}
                levels[self.options(**given).category()] = None
        return SharedLists(room_levels=(*levels,)) if self.seats else SharedLists((*levels,))

    def facts_of(self, world: World) -> object:
        return self.facts(world) if self.facts else world.components()

    def details_of(self, world: World) -> dict[str, object]:
        return dict(self.details(world)) if self.details else {}

    def with_kept(
        self, values: Mapping[str, object], options: Mapping[str, object]
    ) -> dict[str, object]:
        """Those options, as these kept values change them."""
        options = dict(options)
        for item in (item for item in self.keeps if item.name in values):
            value = values[item.name]
            options |= item.to_options(value, options) if item.to_options else {item.name: value}
        return options

    def start(self, *, seed: int | None = None, autopilot: bool = False, **options: Any) -> World:
        """A new world with these options, at game time zero."""
        return self.new_world(self.options(**options), seed, autopilot)

    def new_world(
        self, options: Options, seed: int | None, autopilot: bool = False, seats: int = 1
    ) -> World:
        systems = list(self.systems)
        if autopilot:
            if self.autopilot is None:
                raise BadInput(f"{self.title} has no autopilot")
            systems.append(self.autopilot)
        if seed is None:
            seed = fresh_seed() % SHORT_SEEDS if self.sharing else fresh_seed()
        return World(systems, options, seed, self.revision, seats)
