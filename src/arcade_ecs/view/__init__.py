"""What a game draws, binds and sounds with. Nothing here touches a terminal.

view         the class that a game's screen extends
canvas       cells in layers, and the drawing calls
text         styled text, its width and its wrapping
glyphs       what may reach the screen, and the ASCII stand-ins
themes       what the words of a style look like
controls     keys, the mouse and the actions that they stand for
keymap       controls by key, after the player's own bindings
tunes        the sounds that every game gets
look_and_sound  the options that all games share
"""
