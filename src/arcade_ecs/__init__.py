"""A small async game engine for the terminal. Its public API is these names, `testing` and `gym`.

The core, from the bottom up. Each part imports only those before it.

    engine     worlds, systems, events, options and time; no terminal and no files
    view       what a game draws, binds and sounds with; still no terminal
    contract   `Game`, which joins a game's rules to its view, and how games are found
    storage    recordings, scores and settings
    session    opening a game, its recorder, and playback
    terminal   the prompt_toolkit application, input and painting; no one screen
    screens    the screens of play and of a replay, and the menu

The features, of which the core imports none:

    sharing    daily games and challenge codes
    export     a replay as a GIF or an asciicast
    authoring  files as games and bots, validation, simulation and `run --watch`
    server     players, rooms and lists, over SSH
    web        the host in a browser, and the build of a site

`assembly` puts these together for the ways in: `cli`, `testing` for tests and `gym` for learners.
`command_words` reads a stranger's words, for a server and for a link.
"""

from arcade_ecs.contract.bots import Bots, Feature
from arcade_ecs.contract.catalogue import load_game
from arcade_ecs.contract.commands import command
from arcade_ecs.contract.game import Game, Kept
from arcade_ecs.contract.results import Medal, Played, Remark, Review, Sharing, Statistics
from arcade_ecs.contract.serving import Seats, SharedLists
from arcade_ecs.contract.simulation import Simulation, Tally
from arcade_ecs.engine.clock import Clock
from arcade_ecs.engine.errors import BadInput, quoted
from arcade_ecs.engine.events import Action, DetailsChanged, Event, Finished, Outcome, Result
from arcade_ecs.engine.options import Choice, File, Number, Option, Options, Speed, Switch, Traits
from arcade_ecs.engine.overlap import Rectangle, overlap
from arcade_ecs.engine.results import Labels, Outcomes, Scores
from arcade_ecs.engine.steering import Direction, Glide, Hold, Nudge, Release, Slider, Steer
from arcade_ecs.engine.streams import Stream
from arcade_ecs.engine.system import Handler, OptionsT, Question, System, on
from arcade_ecs.engine.world import World
from arcade_ecs.view.buttons import Button, draw_buttons
from arcade_ecs.view.canvas import Area, Canvas
from arcade_ecs.view.colours import colour, gradient, mix
from arcade_ecs.view.controls import STEERING, Afterwards, Control, Mouse, NewGame, Reply, Save
from arcade_ecs.view.pixels import Dots, Pixels
from arcade_ecs.view.scenery import draw_fireworks, draw_sky, draw_sparks
from arcade_ecs.view.signs import draw_headline, draw_lines, lettering
from arcade_ecs.view.text import Span, Text, clock_text, percent, text_width, wrap
from arcade_ecs.view.themes import NIGHT
from arcade_ecs.view.view import View

__all__ = [  # noqa: RUF022 (grouped as in the reference, and not sorted)
    # What every game uses
    "Game",
    "System",
    "on",
    "Action",
    "Event",
    "World",
    "Stream",
    "Outcome",
    "Result",
    "Finished",
    "Options",
    "Choice",
    "Number",
    "Speed",
    "Switch",
    "BadInput",
    "View",
    "Control",
    "Mouse",
    "Canvas",
    "Text",
    # Types in their signatures
    "Handler",
    "Labels",
    "Outcomes",
    "Scores",
    "Span",
    # More kinds of option
    "File",
    "Option",
    "Traits",
    "OptionsT",
    "quoted",
    # Steering
    "Slider",
    "Steer",
    "Direction",
    "Nudge",
    "Glide",
    "Hold",
    "Release",
    "STEERING",
    # More drawing
    "colour",
    "mix",
    "gradient",
    "NIGHT",
    "Pixels",
    "Dots",
    "lettering",
    "text_width",
    "wrap",
    "clock_text",
    "percent",
    "overlap",
    "Rectangle",
    "Area",
    "Button",
    "draw_buttons",
    "draw_lines",
    "draw_headline",
    "draw_sky",
    "draw_fireworks",
    "draw_sparks",
    # Replies
    "NewGame",
    "Save",
    "Afterwards",
    "Reply",
    # Slow work
    "Question",
    # Real time
    "Clock",
    # Values that last between games
    "Kept",
    # Statistics and reviews
    "Statistics",
    "DetailsChanged",
    "Played",
    "Review",
    "Remark",
    # Medals
    "Medal",
    # Daily games and challenges
    "Sharing",
    # Autopilots
    "Simulation",
    "Tally",
    # Bots
    "Bots",
    "Feature",
    # Commands
    "load_game",
    "command",
    # Servers
    "Seats",
    "SharedLists",
]
