"""Serves the arcade over SSH: one process and one event loop for everybody.

server              listens, and shuts down
keys                the server's own key, and those that it admits
connection          one connection: who is there, and what they may ask for
session             one player's terminal, with an application on it
roles               what a connection needs of its listener, and a session of its connection
command_line        what a player may give after the host
presence            looks after a game whose link has gone silent
link                stands between a socket and asyncssh, and holds either back
flow_control        how much output may be on its way to a client
asyncssh_internals  all that is used of asyncssh's private parts
"""
