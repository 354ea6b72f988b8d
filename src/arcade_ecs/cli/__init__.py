"""The command line, with one module for each command.

root      the top command, which loads a game only when it is named
play      the command that every game gets
simulate  `GAME simulate`
export    `replay --export`
daily     `daily` and `challenge`
signals   lets a command tidy up when a signal ends it
launch    the flags and the start-up that all commands with a screen share

`admin`, `config`, `help`, `replay`, `resume`, `run`, `scores`, `serve` and `web` are the commands
of those names.
"""

from arcade_ecs.cli.root import main

__all__ = ["main"]
