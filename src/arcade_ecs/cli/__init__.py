"""The command line, with one module for each command.

entry       `main`, which starts a game at once if the command line is only its name
commands    the names of the arcade's own commands
root        the top command, which loads a game only when it is named
play        the command that every game gets
simulate    `GAME simulate`
export      `replay --export`
daily       `daily` and `challenge`
signals     lets a command tidy up when a signal ends it
parameters  the flags that several commands share
launch      the start-up that all commands with a screen share

`admin`, `config`, `help`, `replay`, `resume`, `run`, `scores`, `serve` and `web` are the commands
of those names.
"""

from arcade_ecs.cli.entry import main

__all__ = ["main"]
