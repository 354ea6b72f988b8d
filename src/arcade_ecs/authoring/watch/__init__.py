"""What `run --watch` adds to the application. Nothing that is played here counts or is kept.

workshop   watches a game's file, loads it again, and takes its errors
moves      the moves so far, and playing them again under new rules
bench      the scene of the game in play
inspector  the scene of its entities, timers and printed lines
trouble    the scene of an error
"""
