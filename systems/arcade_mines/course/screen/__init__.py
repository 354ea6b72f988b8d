"""The view. It reads the world, and never changes it.

view       the layout, the keys, the mouse and the order of drawing
lessons    what each lesson says about its idea
worked     the solver's reasons for the position on the board, as pages
narration  the page for the moment that the player is at
"""
