"""The menu and its pages.

What every page is made of, here and in other packages:

listing       the base of all pages: a boxed list to choose from
text_field    a line that is being typed, and a page that asks for one
scenery       the town behind the pages, and the neon signs over them

The first page:

home          the games, and the way to everything else
home_page     the layout of that page, with the card beside the list
preview       the game that plays itself on the card
inset         shows that game in a part of the screen
state         what the menu remembers while its pages come and go, such as options

Options and keys:

forms         the base of the pages that set options, and the page of settings
game_forms    the pages that set a game's options, and start it
key_page      the page that rebinds keys

Past games:

history       the pages of unfinished games and of replays
scores        the pages of scores
medals        the page of medals
score_table   scores in words and figures, which the command line prints too
chart         recent results as bars
"""
