"""The engine proper. It knows no game, no terminal and no file.

world    entities, the event queue and game time; also runs on virtual time
system   a rule with its own timer
clock    runs a world on asyncio's real timers
events   events, actions and results
options  a game's one declaration of what can be set
streams  seeded randomness
errors   the one error that users see
"""
