"""What the application shows.

play       a running game, whose hints `play_page` gives
ending     the lines under a game that is over
controller what its keys may do to the session
kept_values notices when another window has changed a bankroll or the like
dialogs    help and questions, over any other scene
replay     a recording, played back
reviewing  a replay that stops at each move, over a `timeline` of those that `judging` marks
film       a recording with no keys and no timers, for export
filming    writes one as an animated GIF
clip       does that for the last half minute, with a bar of progress
home       the menu's first page, which `home_page` lays out
preview    the game that plays itself there, which `inset` crops to its room
listing    a list to choose from by keyboard or mouse, which every page of the menu is
scenery    the town and the signs behind those pages
forms      the pages that set options
game_forms those that also start a game
key_page   the page that rebinds keys
field      a line of text that is being typed
asking     a page with one such line
daily      the pages of daily games and of challenges
day_timer  wakes a screen that names the day, as that turns
medals     the page of medals
history    the pages of unfinished games and of replays
scores     the pages of scores, for which `chart` draws the trend
"""
