"""The prompt_toolkit application. It owns no process, so many can share one event loop.

app        hands input to its scenes, and paints what they draw
stack      pushes, pops and replaces them
routes     the way to every scene, and the hook for features
host       what the application needs from whoever runs it
abilities  what a terminal can show
modes      switches a terminal's extra reports on and off
input      turns what it sends into key and mouse events
jobs       a scene's timers and background work
scene      the base of everything that the application shows
scenes     a game, a replay, the menu and its pages
stage      lays out a view with its status line and hints
panels     draws the boxes that stand over a scene
columns    lines text up, as `score_table` does with standings, top tens and trends
printed    keeps what a game prints off the screen
display    paints frames through prompt_toolkit
fastpath   sends only the changed cells between full paints
"""
