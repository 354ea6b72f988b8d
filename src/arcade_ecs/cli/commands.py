"""The names that no game can have on the command line."""

COMMANDS = {
    "run": "run",
    "resume": "resume",
    "daily": "daily",
    "challenge": "daily",
    "replay": "replay",
    "scores": "scores",
    "serve": "serve",
    "admin": "admin",
    "web": "web",
    "config": "config",
    "help": "help",
}
"""The arcade's own commands, each with the module that defines it under the same name."""
