"""What joins a game to the arcade. No game lives here.

contract    `Game`, and what it may declare
catalogue   finds installed games
flags       makes click options from declared ones
simulation  lets a bot play many games
"""
