"""Minesweeper, with boards that need no guess and a tutor that knows the exact odds."""

from arcade_ecs import Game, Simulation
from arcade_mines import components, review, systems
from arcade_mines.autopilot import Autopilot
from arcade_mines.commands import analyze, generate
from arcade_mines.events import Chord, Flag, Open
from arcade_mines.options import MineOptions
from arcade_mines.view import MineView

GAME = Game(
    title="Minesweeper",
    summary="Open every cell that has no mine.",
    menu_place=2,
    options=MineOptions,
    systems=(
        systems.LayMines,
        systems.MoveCursor,
        systems.PressCells,
        systems.OpenCells,
        systems.KeepTime,
        systems.GiveTips,
    ),
    view=MineView,
    autopilot=Autopilot,
    simulation=Simulation(count=1000),
    facts=components.facts,
    details=review.figures,
    is_move=lambda action: isinstance(action, Open | Chord | Flag),
    remembers=("level", "width", "height", "mines", "first_click", "no_guess"),
    commands=(analyze, generate),
)
