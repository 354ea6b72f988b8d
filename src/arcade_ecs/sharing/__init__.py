"""Daily games and challenge codes.

The core calls this folder only through its `Policy` and `Features`. But the core stores and shows
three fields of a header that only these games set: `daily`, `first_try` and `challenge`. And
`storage/ranking` reads `first_try`, to decide on medals and on a server's lists.

policy        such a game's header and marks, giving it up, and the replays that unrank it
additions     what the screen of such a game says and asks
shared_games  starts these games, and reads a player's day
days          dates, seeds, first tries and streaks
codes         writes and reads challenge codes
sharing_text  the few lines about a result that a player pastes for friends
copying       copies those lines, and prints them on quitting
pages         the menu's pages of daily games and of challenges
ready         the way into these games, and the page that waits before a first try
day_timer     wakes a screen that names the day, as the day turns
"""
