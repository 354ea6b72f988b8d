"""Missile defence: shoot down fifty missiles before one lands.

options     what can be set
components  the state of a game, and the arena's measures
events      what a player can do, and what happens
rules       the systems, one file to a subject
autopilot   a bot, which plays through the same actions
seen        what another bot sees, and the moves that it may make
screen      the view and its art
results     statistics, medals, and the words of a challenge
"""

from arcade_ecs import Action, Game, SharedLists
from arcade_missiles import components
from arcade_missiles.autopilot import Autopilot
from arcade_missiles.events import Aim, Fire, GiveUp
from arcade_missiles.options import LEVELS, MissileOptions
from arcade_missiles.results import MEDALS, SHARING, MissileStatistics
from arcade_missiles.rules import attack, bullets, gunnery, score
from arcade_missiles.screen.view import MissileView
from arcade_missiles.seen import BOTS


def _is_shot(action: Action) -> bool:
    return isinstance(action, Fire) or (isinstance(action, Aim) and action.fire)


GAME = Game(
    title="Missile Defence",
    summary="Shoot down fifty missiles before one lands.",
    menu_place=1,
    options=MissileOptions,
    systems=(
        gunnery.MoveCannon,
        gunnery.MoveSight,
        gunnery.FireGun,
        bullets.FadeBlasts,
        bullets.MoveBullets,
        attack.MoveMissiles,
        attack.LaunchMissiles,
        attack.DestroyMissiles,
        score.KeepScore,
    ),
    statistics=MissileStatistics,
    medals=MEDALS,
    sharing=SHARING,
    view=MissileView,
    autopilot=Autopilot,
    bots=BOTS,
    facts=components.facts,
    details=components.details,
    is_move=_is_shot,
    give_up=GiveUp(),
    shared_lists=SharedLists(LEVELS),
    main_options=("difficulty", "endless"),
    remembers=("difficulty", "endless"),
    demo_options={"missile_speed": 260, "first_gap_steps": 2, "launches_per_slot": 1},
)
