"""Games with several seats.

room       one such game, which outlasts its players' connections
directory  all the rooms, and the one for whoever asks
clock      when a room's game runs: pauses, and the countdown
files      who has its seats, and the copies of its recording
"""
