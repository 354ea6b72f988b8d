"""The view and its art. It reads the world, and never changes it.

view         the status line, and the keys that have no action
felt         which screen shows, here and in the course
controls     the keys, the hints and the buttons
lesson_link  the lesson that goes with a mistake
progress     the chart and the indexes, as far as they are worked out

layout       where things stand on a table of any size
table        draws a round: the hands, the chips and the words
furniture    the felt, its print, the shoe and the discard tray
chart_card   draws the chart
index_card   draws the index plays
chart_panel  where those two show
primer       the first screen of a counting drill
quizzes      the drills that deal no hand

messages     chooses what is said under the hands
wording      what the table says
teaching     what the coach says
counting     what is said about the count and a counter's bets
"""
