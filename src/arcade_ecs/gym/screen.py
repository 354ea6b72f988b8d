"""A world as its game would show it."""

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
from arcade_ecs.view.view import ViewContext

SIZE = (80, 24)
"""The size of the screen, unless the game needs more."""


def _frame(game: Game, world: World, look: Look) -> Frame:
    stage = Stage.of(game, world, ViewContext(bot_plays=True))
    frame = Frame(*SIZE, look=look)
    stage.draw(Canvas.over(frame), ())
    if stage.size_to_ask_for:
        columns, lines = map(max, SIZE, stage.size_to_ask_for)
        frame = Frame(columns, lines, look=look)
        stage.draw(Canvas.over(frame), ())
    return frame


def text(game: Game, world: World) -> str:
    return coloured_text(_frame(game, world, Look(depth=8, motion=False)))


def picture(game: Game, world: World) -> NDArray[np.uint8]:
    return np.array(photograph(_frame(game, world, Look(motion=False))))
