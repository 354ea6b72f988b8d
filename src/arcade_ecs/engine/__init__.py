"""The engine proper, which knows no game, no terminal and no file.

world         one running game: its systems, its event queue and its time
entities      the part of a world that keeps entities and components, in esper
query         the answer to one query, kept up to date
results       the part of a world that keeps results, seats and help
system        a rule with its own timer
events        events, actions and results
options       a game's one declaration of what can be set
streams       seeded randomness
overlap       whether two rectangles overlap
steering      arrow keys for a sight or a paddle
clock         runs a world on a scheduler's timers
scheduler     asyncio's timers and threads, for one owner
pickled_jobs  a solver's job as bytes, for another interpreter
virtual_time  a scheduler, on time that passes only when told to
copying       a world's state, and a copy of a world
snapshot      that state as bytes
guard         makes a game's `exit()` or endless loop an ordinary error
watchdog      the timer signal by which a guard notices such a loop
errors        the one error that users see
"""
