"""Two games of twenty-one, and what they share.

cards      the card component, and the total of a hand
art        the felt, cards, chips and buttons of both tables
duel       two people and thirteen cards
blackjack  the casino game
"""
