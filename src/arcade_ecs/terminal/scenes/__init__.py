"""What the application shows.

play     a running game
replay   a recording, played back
home     the menu's first page
listing  a list to choose from by keyboard or mouse, which every page of the menu is
forms    the pages that set options
field    a line of text that is being typed
history  the pages of unfinished games, replays and scores
"""
