"""The view and its art. It reads the world, and never changes it.

view        the keys, the status line and the order of drawing
controls    the controls that the course has too, and the commands that replay or save a board
mouse       the mouse buttons, and the cursor that follows the mouse
review      the screen of a review
layout      the size of a tile, and where the board, the panel and the words lie
palette     the colours
sprites     pixel digits, flags, mines and faces
tiles       what each cell shows, whatever its size
stamps      one large tile as lines of text
board       draws the tiles, the cursor, the case and the scroll bars
panel       draws the counter, the face and the clock
commentary  what to ask the solver, and what then goes on the board and under it
teaching    a tip in words, page by page
sentences   one step of a deduction in words
hindsight   the tip and the lesson for a move that is past
words       the lines under the board
ending      those lines once the game is over, with why it was lost
"""
