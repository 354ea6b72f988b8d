"""The lists that all players share. They are read from the players' own scores, and not stored.

top_tens        the best players of each level
daily           the lists of the server's own daily games, and who may see those games
claims          what each player brings to a list, and the list that comes of it
shared_results  the queries of one player's scores, and strikes
places          one line of a list
fair_play       what a pause or a dropped link does to a game's place on the lists
"""
