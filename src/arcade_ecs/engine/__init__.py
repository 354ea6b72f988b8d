"""The engine proper. It knows no game, no terminal and no file.

world         one running game: its event queue, its time and its results
entities      its entities and components, kept by esper
system        a rule with its own timer
events        events, actions and results
options       a game's one declaration of what can be set
steering      arrow keys for a sight or a paddle
streams       seeded randomness
clock         runs a world on a scheduler's timers
scheduler     asyncio's timers and threads, for one owner
watchdog      turns a loop that never ends into an error
virtual_time  a scheduler, on time that passes only when told to
snapshot      a world as bytes
process_guard keeps a game's `exit()` and `input()` from the process
errors        the one error that users see
"""
