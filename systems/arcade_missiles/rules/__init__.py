"""The systems, which change components and emit events, and know nothing of the screen.

gunnery  the cannon, the sight and the gun
bullets  bullets climb and explode, and their blasts fade
attack   missiles are launched, fall, and are destroyed
score    the points, the streak and the win
"""
