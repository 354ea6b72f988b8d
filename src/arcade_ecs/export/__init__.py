"""Turns recordings and frames into pictures. Nothing imports this until a picture is wanted.

film        a stretch of a recording, which is stepped through and drawn one picture at a time
asciicast   writes a film as terminal output with times
gif         writes a film as an animated GIF
clip        the dialog that saves the last half minute of a game as a GIF
photograph  a frame's cells as a terminal would colour them, and a still picture of those
font        the shape of each character, from the fonts in `fonts` or drawn here

`gif`, `photograph` and `font` need Pillow.
"""
