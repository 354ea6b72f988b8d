"""Missile defence: shoot down fifty missiles before one lands."""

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
        systems.Celebrate,
    ),
    view=MissileView,
    autopilot=Autopilot,
    facts=components.facts,
    details=components.figures,
    is_move=lambda action: isinstance(action, Fire) or (isinstance(action, Aim) and action.fire),
    remembers=("difficulty",),
)
