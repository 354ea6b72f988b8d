"""Shares one event loop out among the players, so that nobody can delay another's key.

load       measures how busy the loop is, which sets each player's share
budget     each player's processor time, and the timers that wait for it
frames     the queue of frames, and when a window joins it
key_queue  holds a player's input to its rate
garbage    when garbage is collected
"""
