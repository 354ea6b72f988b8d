"""One player's arcade. Nothing here knows of a terminal.

arcade       opens games and replays
request      what the player asks for, and which options then hold
menu_choices the options with which the menu starts each game
rounds       whether a saved game of rounds goes on, or a new one begins
launcher     makes a session, and joins a saver to it

session      one game in play: a world, its clock and its watchers
saver        the watcher that writes its recording
playback     runs a recording through a game's rules, and checks it
saved_game   brings an unfinished game back

shared_games starts daily games and challenges
days         the daily games' seeds, the first tries and the streak
codes        packs a game and its result into a challenge code
sharing_text the lines about a result that a player pastes
spoilers     whether a replay or a fork would unrank a game

score_store  results and kept values, by named methods
score_pages  what it reads for a level's page, with the game's own statistics
worker       the thread on which the disk is waited for
news         what the player has not been told yet
"""
