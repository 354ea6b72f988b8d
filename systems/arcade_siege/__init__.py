"""Siege: six cities, thirty shots and twenty waves.

To learn the engine, read these in order.

field       the measures that every window shares
options     what can be set, and how fast each wave is
tables      the kinds of threat, and the improvements that can be chosen
attack_plan a wave's attack, from the seed
components  the state: every thing in the game is an entity with a few of these
events      what a player can do, and what happens
rules       the systems, one file to a subject
autopilot   a bot, which plays through the same actions
seen        what another bot sees, and the moves that it may make
screen      the view and its art
results     statistics, medals, and the words of a challenge
"""

from arcade_ecs import Game, Seats, SharedLists
from arcade_siege import components
from arcade_siege.autopilot import Autopilot
from arcade_siege.events import Choose, ChooseMarked, Fire, FireAt, GiveUp
from arcade_siege.options import DIFFICULTIES, SiegeOptions
from arcade_siege.results import MEDALS, SHARING, SiegeStatistics
from arcade_siege.rules import (
    aiming,
    attack,
    bursts,
    first_attack,
    flight,
    gunnery,
    offers,
    score,
    waves,
)
from arcade_siege.screen.view import SiegeView
from arcade_siege.seen import BOTS

GAME = Game(
    title="Siege",
    summary="Six cities, thirty shots and twenty waves.",
    menu_place=2,
    options=SiegeOptions,
    systems=(
        aiming.SteerAcross,
        aiming.SteerUpAndDown,
        gunnery.FireShots,
        flight.Fly,
        flight.Strike,
        bursts.GrowBursts,
        bursts.FireFlak,
        first_attack.LaunchWarheads,
        first_attack.SplitWarheads,
        first_attack.FlyPlanes,
        attack.LaunchAttack,
        attack.ReleaseLoads,
        attack.SteerBombs,
        aiming.FollowThreats,
        score.KeepScore,
        waves.RunWaves,
        score.CountBonus,
        offers.OfferImprovements,
    ),
    statistics=SiegeStatistics,
    medals=MEDALS,
    sharing=SHARING,
    view=SiegeView,
    autopilot=Autopilot,
    bots=BOTS,
    revision=2,
    facts=components.facts,
    details=components.details,
    is_move=lambda action: isinstance(action, Fire | FireAt | Choose | ChooseMarked),
    give_up=GiveUp(),
    main_options=("difficulty", "two"),
    remembers=("difficulty",),
    demo_options={"wave": 7},
    seats=Seats(
        count=2,
        options=lambda names: {"two": True, "names": tuple(names)},
        may_act=offers.may_act,
        at_one_terminal=lambda options: options.two,
    ),
    shared_lists=SharedLists(
        # The bare difficulties are the levels of revision 1.
        levels=[*(f"{difficulty} solo" for difficulty in DIFFICULTIES), *DIFFICULTIES],
        room_levels=[f"{difficulty} pair" for difficulty in DIFFICULTIES],
        team=lambda details: details.get("names", ()),
    ),
)
