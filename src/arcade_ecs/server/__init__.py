"""An arcade that many players share, in one process and on one event loop.

server     admits players, and knows who is here
limits     how much each may take, and the games as a server offers them
broadcast  a player's or a room's game, as spectators can see it
log        the log, with results and the load
players/   who plays here: names, keys, and who is online
rooms/     games with several seats
lists/     the top tens and the daily lists
admin/     what an operator can do
throttle/  shares the event loop out among the players
solvers/   solver work, in processes of its own
screens/   the scenes that a server adds to the arcade
ssh/       the way in, and the only part that knows SSH
"""
