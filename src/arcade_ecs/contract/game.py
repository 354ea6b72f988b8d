"""The contract between a game and the arcade."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, product
from typing import TYPE_CHECKING, Any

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
from arcade_ecs.view.look_and_sound import LookAndSound
from arcade_ecs.view.view import View

if TYPE_CHECKING:
    import click

_ARCADES_OWN_OPTIONS = {*LookAndSound.declared, "scenery", "mouse", "force", "bot"}
_MOST_STANDARD_LEVELS = 100


class Seed(Option[int | None]):
    """The value of `--seed`. None asks for a fresh one."""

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
    """Reads the present value from the world, as plain data."""
    to_options: Callable[[Any, Mapping[str, object]], Mapping[str, object]] | None = None
    """From the value and the options so far, gives options to change. By default, its namesake."""
    adds: bool = False
    """For a whole number: store each change, so that games open at the same time all count."""
    from_summary: Callable[[Mapping[str, Any]], Any] | None = None
    """Works the value out from the `Statistics.summary` of all levels, in place of storing it."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Game:
    """Register one of these under the entry-point group `arcade_ecs.games`.

    Only the first four fields are needed. Each later group belongs to one optional feature.
    """

    # What every game has

    title: str
    summary: str
    systems: Sequence[type[System[Any]]]
    """The rules. Steps that fall due together, and handlers of one event, run in this order."""
    view: type[View[Any]]
    options: type[Options] = Options

    # Scores

    lower_is_better: bool = False
    """For a score such as moves or time. Only a win then has a score."""

    # Rounds, pauses and giving up

    rounds: bool = False
    """Whether play goes on round after round. A round must end before a new game can start."""
    timed: bool | None = None
    """Whether play stays paused after a resume or a suspend. By default, unless it has rounds."""
    give_up: Action | None = None
    """Sent when the player starts a new game in place of one with something at stake."""

    # Lessons

    is_lesson: Callable[[Any], bool] = lambda options: False
    """Whether these options make a lesson or a drill, whose screens say nothing of ranking."""

    # Recordings

    facts: Callable[[World], object] | None = None
    """What a player could see, as plain data. Recordings check this, and not the components."""
    revision: int = 1
    """Raise it when the rules change. `world.revision` is the one that a game was begun under."""
    is_move: Callable[[Action], bool] = lambda action: True
    """Which actions a replay stops at when it steps by move."""

    # Values that last between games

    keeps: Sequence[Kept] = ()

    # The menu

    menu_place: int = 100
    """The menu lists games by this, and then by name."""
    main_options: Sequence[str] = ()
    """The options that the game's form shows before More. By default, the first four."""
    remembers: Sequence[str] = ()
    """The options that the menu offers again as they were last played."""
    asks: Sequence[str] = ()
    """The options that the menu asks for before it starts the game."""
    menu_options: Mapping[str, object] = field(default_factory=dict)
    """What the menu offers in place of the defaults, unless the settings say otherwise."""
    demo_options: Mapping[str, object] = field(default_factory=dict)
    """The options with which the autopilot shows the game in the menu."""

    # Statistics and reviews

    details: Callable[[World], Mapping[str, object]] | None = None
    """The game's own figures, as plain data, to store with a result that has just come."""
    statistics: type[Statistics] | None = None
    """The game's own figures for its pages of scores."""
    review: type[Review[Any]] | None = None
    """Judges the moves of a recorded game."""

    # Medals

    medals: Sequence[Medal] = ()
    """The easiest first, since the end screen names the first that is still to be earned."""

    # Daily games and challenges

    sharing: Sharing | None = None

    # Autopilots

    autopilot: type[System[Any]] | None = None
    """A system that runs last, only looks at the world, and plays through actions."""
    simulation: Simulation = Simulation()  # noqa: RUF009 (it is frozen)

    # Bots

    bots: Bots | None = None
    """Lets other people's bots play the game."""

    # Commands

    commands: Sequence[click.Command] = ()
    """Further subcommands, such as `analyze`."""
    subgames: Mapping[str, str] = field(default_factory=dict)
    """Other installed games, each by the word that starts it after this game's name."""
    part_of: str = ""
    """Another installed game, under whose name this one's results and kept values are filed."""
    argument: str = ""
    """The option whose value may also be given as a bare word."""

    # Servers

    seats: Seats | None = None
    """For a game that several people can play on a server, each at their own terminal."""
    shared_lists: SharedLists | None = None
    """By default, a server has a list for each level that the ranked choices alone can make."""
    server_check: Callable[[Any], None] = lambda options: None
    """Raises BadInput for options that would take too much of a server."""

    def __post_init__(self) -> None:
        """Refuse an option whose flag would hide one of the arcade's own, and an unfair list.

        An author's other slips are found by `check`, `play` and `run`.
        """
        declared = getattr(self.options, "declared", {})  # The field itself may be a slip.
        for name in sorted(_ARCADES_OWN_OPTIONS & declared.keys()):
            if declared[name].help:
                raise ValueError(f"the arcade has its own option {name!r}; give yours another name")
        if self.lower_is_better and getattr(self.shared_lists, "total", None):
            raise ValueError("with lower_is_better, a list by `total` would reward playing less")

    @cached_property
    def needs_pause(self) -> bool:
        """`timed`, with its default worked out."""
        if self.timed is None:
            return not self.rounds
        return self.timed

    @cached_property
    def is_action(self) -> bool:
        """Whether things happen in the game by themselves, while the player watches and aims."""
        return self.needs_pause and not self.view.hides_in_pause

    @property
    def lists(self) -> SharedLists:
        """`shared_lists`, with its default worked out."""
        if self.shared_lists:
            return self.shared_lists
        levels = levels_of_choices(self.options)
        if self.seats:
            return SharedLists(room_levels=levels)
        return SharedLists(levels=levels)

    @property
    def stored_keeps(self) -> list[Kept]:
        """The kept values that are stored as they change."""
        return [kept for kept in self.keeps if not kept.from_summary]

    def facts_of(self, world: World) -> object:
        return self.facts(world) if self.facts else world.components()

    def details_of(self, world: World) -> dict[str, object]:
        return dict(self.details(world)) if self.details else {}

    def with_kept(
        self, values: Mapping[str, object], options: Mapping[str, object]
    ) -> dict[str, object]:
        """The options, as these kept values change them."""
        options = dict(options)
        for kept in self.keeps:
            if kept.name not in values:
                continue
            if kept.to_options:
                options.update(kept.to_options(values[kept.name], options))
            else:
                options[kept.name] = values[kept.name]
        return options

    def start(self, *, seed: int | None = None, autopilot: bool = False, **options: Any) -> World:
        """A new world with these options, at game time zero."""
        return self.new_world(self.options(**options), seed, autopilot=autopilot)

    def new_world(
        self, options: Options, seed: int | None, *, autopilot: bool = False, seats: int = 1
    ) -> World:
        systems = list(self.systems)
        if autopilot:
            if self.autopilot is None:
                raise BadInput(f"{self.title} has no autopilot")
            systems.append(self.autopilot)
        if seed is None:
            seed = fresh_seed() % SHORT_SEEDS if self.sharing else fresh_seed()
        return World(
            systems, options, seed, self.revision, seats, lower_is_better=self.lower_is_better
        )


def levels_of_choices(options: type[Options]) -> tuple[str, ...]:
    """The levels that the ranked choices alone can make, each once."""
    choices = [option for option in options.settable() if isinstance(option, Choice)]
    ranked = {choice.name: choice.choices for choice in choices if choice.ranked}
    levels = []
    for words in islice(product(*ranked.values()), _MOST_STANDARD_LEVELS):
        with suppress(BadInput):  # Not every combination is allowed.
            levels.append(options(**dict(zip(ranked, words, strict=True))).category())
    return tuple(dict.fromkeys(levels))
