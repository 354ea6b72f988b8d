"""A world as its game would show it."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.world import World
from arcade_ecs.export.photograph import photograph
from arcade_ecs.terminal.fastpath import coloured_text
from arcade_ecs.terminal.stage import Stage
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.look_and_sound import Look

SIZE = (80, 24)
"""Or the least above it in which the game fits."""


def _frame(game: Game, world: World, look: Look) -> Frame:
    (view := game.view(world)).bot_plays = True
    stage, new_frame = Stage(game.title, view), partial(Frame, look=look)
    stage.draw(Canvas.over(frame := new_frame(*SIZE)), ())
    if stage.needed:
        stage.draw(Canvas.over(frame := new_frame(*map(max, SIZE, stage.needed))), ())
    return frame


def text(game: Game, world: World) -> str:
    return coloured_text(_frame(game, world, Look(depth=8, motion=False)))


def picture(game: Game, world: World) -> NDArray[np.uint8]:
    return np.array(photograph(_frame(game, world, Look(motion=False))))
