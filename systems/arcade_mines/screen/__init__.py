"""What Minesweeper shows. Each module imports only those before it in this list.

palette   the colours
sprites   pixel digits, flags, mines and faces
layout    the size of a tile, and where the board, the panel and the words lie
tiles     what each cell shows, whatever its size
stamps    one large tile as lines of text
board     draws the tiles, the cursor, the case and the scroll bars
panel     draws the counter, the face and the clock
teaching  a tip in words, page by page
words     the lines under the board
ending    those lines once the game is over
commentary  what to ask the solver, and what then goes on the board and under it
"""
