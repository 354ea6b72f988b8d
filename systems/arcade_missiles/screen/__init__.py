"""The view and its art, which read the world and never change it.

view     the keys, the status line and the order of the layers
layout   where each cell of the arena is in the window
scenery  the sky, the city and the harbour
pieces   the cannon, the sight, bullets and missiles
blasts   explosions and their debris
endings  defeat and victory, loaded only when a game ends
"""
