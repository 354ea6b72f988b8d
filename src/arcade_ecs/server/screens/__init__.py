"""The scenes of a server. They stand on `terminal` and on `server`, and neither knows of them.

routes         adds the server's pages to the menu
solo           one player's game, under the server's rules of fair play
lobby          who is here, and where players meet
seated         waiting in a room, and playing from one of its seats
watching       somebody else's game, as it is played
identity       a player's name and keys, under Settings
shared_scores  the top tens of all players
"""
