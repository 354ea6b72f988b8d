"""The command line.

root      the top command, which loads a game only when it is named
games     the commands that every game gets
simulate  the `simulate` command
kept      replay, resume, scores and config
launch    starts the terminal application
"""

from arcade_ecs.cli.root import main

__all__ = ["main"]
