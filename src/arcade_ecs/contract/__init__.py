"""What joins a game to the arcade. No game lives here.

game           `Game`, and the options that every game has
catalogue      finds installed games
without_files  the games for a host where players have no files
flags          makes click options from declared ones
commands       makes a game's own subcommands
results        what a game makes of its results: statistics, medals, a text to share, and a review
simulation     how `simulate` runs its autopilot
bots           what it shows to a bot, and takes from one
serving        its seats on a server, and which of its results are compared there
"""
