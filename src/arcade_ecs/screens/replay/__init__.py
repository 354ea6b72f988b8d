"""The scenes that play a recording back.

scene      `Replay`, with its speed and its seeking
reviewing  a replay that stops before each move, and shows what the game says of it
judging    gathers those remarks in the background
timeline   the line that shows where the marked moves are
"""
