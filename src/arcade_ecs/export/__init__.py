"""Turns frames into pictures, with Pillow. Nothing imports it until a picture is wanted.

font        the shape of each character, from the fonts in `fonts` or drawn here
photograph  a frame's cells as a terminal would colour them, and a still picture of those
gif         an animated picture, written one frame at a time
"""
