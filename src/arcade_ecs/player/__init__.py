"""One player's arcade. Nothing here knows of a terminal.

arcade       starts, resumes and forks sessions
request      what the player asks for
choices      which options hold, from flags, the last game and the settings
session      one game: it owns its world, its clock and its saving, and screens watch it
restoring    brings a recorded game back, from a snapshot or from before any damage
reopening    an unfinished recording that this arcade has claimed
tables       what a game takes from the one before it
bookkeeper   keeps the database in step with the recordings, off the event loop
news         troubles that the player has not been told of yet
judging      gathers a game's remarks on the moves of a recording
score_pages  reads a level's scores, with the game's own statistics
score_table  standings, top tens and trends as text
columns      lines such text up
"""
