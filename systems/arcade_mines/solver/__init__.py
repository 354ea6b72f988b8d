"""Minesweeper mathematics in plain Python. It knows nothing of worlds or screens.

Three words recur. A clue is an open cell's number. The frontier is the unknown cells that touch a
clue, and the interior is the other unknown cells. A layout is one way to place all the mines.

grid       sets of cells as the bits of one integer
position   what a player sees
parts      counts the layouts of one connected part of the frontier
odds       exact probabilities, from the parts and the mine count
proof      the fewest numbers that show a cell to be safe
reasoning  one small deduction at a time, as a person makes it
reasons    the simplest reason for a tip, in steps
ideas      what the course teaches, and which idea a reason needs
exercises  small positions that need exactly one idea
guess      the best cell when none is safe
tutor      what a tip points at, and on what grounds
endgame    perfect play when few layouts are left
generator  boards that need no guess; like exercises, it knows where the mines are
"""
