"""Missile defence: shoot down fifty missiles before one lands.

The rules:

    options     what can be set
    components  the state of a game, and the arena's measures
    events      what a player can do, and what happens
    gunnery     the cannon, the sight and the gun
    systems     bullets, blasts, missiles and the score
    autopilot   the bot

The screen:

    view        the keys, the status line and the order of the layers
    layout      where each cell of the arena is in the window
    scenery     the sky, the city and the harbour
    pieces      the cannon, the sight, bullets and missiles
    blasts      explosions and their debris
    endings     defeat and victory
"""

from arcade_ecs import Game
from arcade_missiles import components, gunnery, systems
from arcade_missiles.autopilot import Autopilot
from arcade_missiles.events import Aim, Fire
from arcade_missiles.options import MissileOptions
from arcade_missiles.view import MissileView

GAME = Game(
    title="Missile Defence",
    summary="Shoot down fifty missiles before one lands.",
    menu_place=1,
    options=MissileOptions,
    systems=(
        gunnery.MoveCannon,
        gunnery.MoveSight,
        gunnery.FireGun,
        systems.FadeBlasts,
        systems.MoveBullets,
        systems.MoveMissiles,
        systems.LaunchMissiles,
        systems.DestroyMissiles,
        systems.KeepScore,
    ),
    view=MissileView,
    autopilot=Autopilot,
    facts=components.facts,
    details=components.figures,
    is_move=lambda action: isinstance(action, Fire) or (isinstance(action, Aim) and action.fire),
    remembers=("difficulty",),
    demo_options={"missile_speed": 260, "first_gap_steps": 2, "launches_per_slot": 1},
)
