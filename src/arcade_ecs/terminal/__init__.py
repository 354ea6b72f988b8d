"""The prompt_toolkit application.

app       owns the terminal, and gives it back whatever happens
scene     what the app shows: one at a time
play      the scene of a running game
replay    the scene that plays a recording back
menus     the menu and its pages
stage     lays out a view with its frame, status line and hints
dialogs   pause, help and the other panels over a stage
display   paints frames through prompt_toolkit
fastpath  sends only the changed cells between full paints
abilities what a terminal can show
modes     switches its extra reports on and off
output    writes to it
decoder   cuts its input into sequences
keys      what each sequence means
keyboard  takes that input before prompt_toolkit's key bindings
held      keys that act for as long as they are down
sound     tunes through the system's player, or the bell
"""
