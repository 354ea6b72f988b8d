"""Serves the arcade over SSH: one process and one event loop for everybody.

server        listens, and shuts down
keys          the server's own key, and those that it admits
login         one connection: who is there, and what they may ask for
roles         what a connection needs of its server, and a visit of its connection
pulse         asks a client whether it is still there
presence      looks after a game whose link has gone silent
backpressure  reads a connection no faster than its share allows
visit         one player's terminal, with an application on it
command_line  what a player may give after the host
keyboard      holds a player's input to its rate
receipts      how much of its output a client has really taken
load          how busy the loop is, and whose frame comes next
pacing        each player's share of the processor, and their frames
thinking      shares the workers out among the players
workers       a process that does solver work
memory        when garbage is collected
log           the log, which never holds the loop up
"""
