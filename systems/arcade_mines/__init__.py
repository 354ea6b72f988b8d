"""Minesweeper, with boards that need no guess and a tutor that knows the exact odds.

options     what can be set
components  the state of a game
events      what a player can do, what slow work answers, and what happens
rules       the systems, one file to a subject
solver      exact odds, proofs, guesses and no-guess boards
autopilot   a bot that sees only the open numbers
seen        what another bot sees, and the moves that it may make
screen      the view, its art and its words
files       reads and writes boards and positions
commands    `analyze` and `generate`
results     medals, the daily board, challenges and statistics
course      `mines learn`, which is a game of its own
"""

from arcade_ecs import Game, SharedLists, Simulation
from arcade_mines import components
from arcade_mines.autopilot import Autopilot
from arcade_mines.commands import analyze, generate
from arcade_mines.events import Chord, Flag, GiveUp, Open
from arcade_mines.options import LEVELS, MineOptions, check_for_server
from arcade_mines.results import MEDALS, SHARING, MineStatistics
from arcade_mines.rules import clearing, dealing, tips
from arcade_mines.rules.figures import figures
from arcade_mines.screen.hindsight import COURSE
from arcade_mines.screen.review import MineReview
from arcade_mines.screen.view import MineView
from arcade_mines.seen import BOTS

GAME = Game(
    title="Minesweeper",
    summary="Open every cell that has no mine.",
    menu_place=3,
    options=MineOptions,
    systems=(
        dealing.LayMines,
        clearing.MoveCursor,
        clearing.PressCells,
        clearing.OpenCells,
        clearing.KeepTime,
        tips.GiveTips,
    ),
    medals=MEDALS,
    sharing=SHARING,
    view=MineView,
    autopilot=Autopilot,
    bots=BOTS,
    simulation=Simulation(count=1000),
    revision=2,  # In revision 1, asking for a tip or the odds was help even if nothing showed.
    facts=components.facts,
    details=figures,
    statistics=MineStatistics,
    review=MineReview,
    is_move=lambda action: isinstance(action, Open | Chord | Flag),
    give_up=GiveUp(),
    main_options=("level", "no_guess"),
    remembers=("level", "width", "height", "mines", "first_click", "no_guess"),
    demo_options={"width": 18, "height": 10, "mines": (28, 28)},
    shared_lists=SharedLists([level + kind for level in LEVELS for kind in ("", " no-guess")]),
    server_check=check_for_server,
    commands=(analyze, generate),
    subgames={"learn": COURSE},
)
