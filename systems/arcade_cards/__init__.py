"""Two games of twenty-one, and what they share.

cards      the card component, and the total of a hand
art        how cards look
duel       two people and thirteen cards
blackjack  the casino game
"""
