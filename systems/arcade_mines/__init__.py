"""Minesweeper, with boards that need no guess and a tutor that knows the exact odds.

options, components, events   what can be set, the state of a game, and what can happen
systems, dealing              the rules, and laying the mines
solver                        exact odds, proofs, guesses and no-guess boards
tips, tutor, autopilot        the system that gives tips, what they point at, and the bot
figures, statistics           3BV and efficiency, and what the scores show of them
verdict, judging, review      why a game was lost, how good each move was, and the review's screen
files, exports, commands      reading and writing boards and positions; `analyze` and `generate`
screen                        layout, drawing and words
view, hand, second_try        the keys, the mouse, and playing a board again
"""

from arcade_ecs import Game, Simulation
from arcade_mines import components, systems
from arcade_mines.autopilot import Autopilot
from arcade_mines.commands import analyze, generate
from arcade_mines.events import Chord, Flag, Open
from arcade_mines.figures import figures
from arcade_mines.options import MineOptions, check_for_server
from arcade_mines.review import MineReview
from arcade_mines.statistics import MineStatistics
from arcade_mines.tips import GiveTips
from arcade_mines.view import MineView

GAME = Game(
    title="Minesweeper",
    summary="Open every cell that has no mine.",
    menu_place=3,
    options=MineOptions,
    systems=(
        systems.LayMines,
        systems.MoveCursor,
        systems.PressCells,
        systems.OpenCells,
        systems.KeepTime,
        GiveTips,
    ),
    view=MineView,
    autopilot=Autopilot,
    simulation=Simulation(count=1000),
    facts=components.facts,
    details=figures,
    statistics=MineStatistics,
    review=MineReview,
    is_move=lambda action: isinstance(action, Open | Chord | Flag),
    remembers=("level", "width", "height", "mines", "first_click", "no_guess"),
    demo_options={"width": 18, "height": 10, "mines": (28, 28)},
    server_check=check_for_server,
    commands=(analyze, generate),
)
