"""How both tables look. Nothing here knows the rules of either game.

palette  the colours
sprites  suits, court figures and chips, as pixels
table    the felt and its rail, rounded shapes and badges
card     one card, in every size
hands    where the cards of a hand lie, and how they slide there
chips    piles of chips
"""

DEAL_TUNE = "G4:15 D5:20"
SMALLEST = (54, 16)


def whole_window(columns: int, lines: int) -> tuple[int, int]:
    """The size of a table that fills the window, less a line for the hints."""
    return max(columns, SMALLEST[0]), max(lines - 1, SMALLEST[1])
