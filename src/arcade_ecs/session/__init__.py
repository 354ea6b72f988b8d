"""One player's arcade, and the games that are opened in it. Nothing here knows of a terminal.

arcade      one player's folders, settings, recordings and scores
policy      the questions that the core leaves to a feature
request     what the player asks for, and which options then hold
opening     opens a game: `new`, `resume` and `fork`
saved_game  brings an unfinished game back, and decides whether it goes on

session     one game in play: a world, its clock and its listeners
recorder    the listener that writes the recording
playback    runs a recording through a game's rules, and checks it
spoilers    whether a replay or a fork would unrank a game

worker      the thread that waits for the disk
notices     what the player has not been told yet
"""
