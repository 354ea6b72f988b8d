"""The scenes of a server. The arcade reaches them through its routes alone.

routes         adds the server's pages to the menu
solo           one player's game, under the server's rules of fair play
lobby          who is here, and where players meet
seated         waiting in a room, and playing from one of its seats
spectating     somebody else's game, as it is played
identity       a player's name and keys, under Settings
shared_scores  the top tens of all players
"""
