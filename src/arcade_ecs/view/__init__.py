"""What a game draws, binds and sounds with. Nothing here touches a terminal.

view            the class that a game's screen extends
canvas          the drawing calls
pixels          half-block pixels and braille dots over a canvas
shapes          which cells a disc, a sprite or a line covers
signs           centred lines, and headlines in pixel capitals
scenery         a sky, sparks and fireworks
buttons         a row of buttons that take clicks
frame           one picture in layers, what differs from the last one, and animations
cells           what a cell holds, and how it combines with the one below
text            styled text, its width and its wrapping
glyphs          what may reach the screen, and the stand-ins for poorer terminals
colours         a game's own colours
themes          the colour that each theme gives to each word
styles          turns the words of a style into a terminal's colours and effects
look_and_sound  the player's options for both, how one screen is drawn, and the common tunes
controls        keys, the mouse and the actions that they stand for
keymap          controls by key, after the player's own bindings
"""
