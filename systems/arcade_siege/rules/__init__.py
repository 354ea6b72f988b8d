"""The systems. They change components and emit events, and know nothing of the screen.

gunnery  the sight, the bases and their shots
flight   moves all that flies, and lands what reaches the ground
bursts   grows and shrinks them, and destroys what they touch
attack   warheads, planes and smart bombs
waves    the score, the bonus and the way from one wave to the next
"""
