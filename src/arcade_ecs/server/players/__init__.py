"""Who plays here.

registry  the players whom the server knows, with their profiles and keys
online    one window of a player who is here now
names     what is safe to show, and which names look alike
linking   the codes that link a further key, and the daily games that such a key has seen
upkeep    the limits on idle time and on the size of a player's folder
"""
