"""Gymnasium environments. Importing this registers one for each installed game that takes bots.

env        the adapter
spaces     its spaces and observations
screen     what `render` shows
recording  what `save` writes
"""

import gymnasium

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.gym.env import ArcadeEnv

__all__ = ["ArcadeEnv"]

for _name, _game in Catalogue().working().items():
    if _game.bots and _game.bots.features:
        _id = f"arcade_ecs/{_name.title().replace('-', '')}-v0"
        gymnasium.register(_id, f"{__name__}:ArcadeEnv", kwargs={"game": _name})
