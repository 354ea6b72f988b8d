"""The prompt_toolkit application, which owns no process, so many can share one event loop.

app        hands input to its scenes, and paints what they draw
scene      the base of everything that the application shows
stack      pushes, pops and replaces scenes
jobs       a scene's timers and background work
routes     the way from one scene to another, and the hook for features
stage      lays out a view with its status line and hints
input      turns what a terminal sends into key and mouse events
display    paints frames through prompt_toolkit
fastpath   sends only the changed cells between full paints
host       what the application needs from whoever runs it
hosts      runs it in this process's terminal, or with none
abilities  what a terminal can show
modes      switches a terminal's extra reports on and off
columns    lines text up in tables
printed    keeps what a game prints off the screen
"""
